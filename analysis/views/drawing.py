"""What a map holds, in terms that say nothing of pixels or colours."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from ...corpus.model import ReferenceStatus
from ..gaps.findings import Grade
from ..study import Study

MOST_GROUPS = 7  # as many colours as can be told apart
NO_GROUP = -1
LANDMARKS = 8  # the largest nodes of a map, which are named before any other
Shares: TypeAlias = tuple[tuple[int, float], ...]  # a group's number, and its part of the node
LineKind: TypeAlias = Literal["citations", "cites", "addresses"] | Grade


@dataclass(frozen=True, eq=False)
class Node:
    """``x``, ``y`` and the sizes run from 0 to 1. ``full_size`` is the size with no date set."""

    kind: Literal["category", "paper", "root-cause"]
    id: str
    label: str
    name: str
    facts: str
    x: float
    y: float
    count: int
    size: float
    full_size: float
    shares: Shares
    references: ReferenceStatus = "complete"
    selected: bool = False


@dataclass(frozen=True)
class Line:
    """``strength`` runs from 0 to 1. A line of the kind ``cites`` points from ``a`` to ``b``."""

    kind: LineKind
    a: Node
    b: Node
    strength: float
    name: str = ""
    facts: str = ""


@dataclass(frozen=True)
class Colouring:
    """What the groups of a map's nodes are, and what it means to be in none."""

    groups: tuple[str, ...] = ()
    otherwise: str = ""


@dataclass(frozen=True)
class Map:
    """``places`` is the number of nodes that were laid out, shown or not."""

    title: str
    caption: str
    nodes: tuple[Node, ...] = ()
    lines: tuple[Line, ...] = ()
    colouring: Colouring = Colouring()
    places: int = 0


def shares_of(weights: Iterable[tuple[int, float]]) -> Shares:
    totals: dict[int, float] = {}
    for group, weight in weights:
        if weight:
            totals[group] = totals.get(group, 0) + weight
    whole = sum(totals.values())
    return tuple((group, total / whole) for group, total in sorted(totals.items())) or ((NO_GROUP, 1.0),)


def as_stored(study: Study) -> Study:
    """The study under its field's own weights and threshold, so that trying others moves nothing."""
    stored = study.corpus.field.scoring
    return study.rescored(**{name: getattr(stored, name) for name in stored.__struct_fields__})
