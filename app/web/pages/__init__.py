"""The table of pages. Each module here has ``page()``, and may have ``warm(study)`` for what a first visit needs."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType

from ....corpus.corpus import Corpus


@dataclass(frozen=True)
class Page:
    """The menu offers a page under its job where ``offered`` holds. One that is ``part_of`` another is not listed."""

    name: str
    title: str
    module: str
    job: str | None = None
    offered: Callable[[Corpus], object] = lambda corpus: corpus.papers
    part_of: str | None = None

    def load(self) -> ModuleType:
        return import_module(f".{self.module}", __package__)


PAGES = (
    Page("map", "Map", "field_map", "Explore", lambda corpus: True),
    Page("gaps", "Findings", "gaps", "Explore", lambda corpus: corpus.papers and len(corpus.field.categories) > 1),
    Page("pair", "Pair", "pair", "Explore", part_of="gaps"),
    Page("matrix", "Matrix", "matrix", "Explore"),
    Page("root-causes", "Root causes", "root_causes", "Explore", lambda corpus: corpus.field.root_causes),
    Page("papers", "Papers", "papers", "Explore"),
    Page("claims", "Claims", "claims", "Explore", lambda corpus: corpus.field.claims),
    Page("advice", "Advice", "advice", "Explore", lambda corpus: corpus.field.advice),
    Page("add", "Add", "add", "Curate", lambda corpus: True),
    Page("find", "Find", "find", "Curate", lambda corpus: True),
    Page("screen", "Screen", "screen", "Curate", lambda corpus: corpus.candidates),
    Page("categories", "Categories", "categories", "Curate"),
    Page("export", "Export", "export", "Publish"),
    Page("new-field", "Start your own field", "new_field"),
)
