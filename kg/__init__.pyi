from .citations import Citation
from .graph import build_graph
from .resolver import resolve

__all__ = ["Citation", "build_graph", "resolve"]
