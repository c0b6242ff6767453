"""What every kind of affinity provides."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

from ..arrays import Flags, Floats, Membership
from ..study import Study

ABOVE_ZERO = 1e-9  # the least positive affinity, since affinities have nine decimals


@dataclass(frozen=True)
class Likeness:
    """Why two categories have their affinity. ``shared`` names the root causes, terms or works behind it."""

    affinity: float
    shared: tuple[str, ...]
    sentence: str


class Affinity(ABC):
    """A kind's own words stand with it, so that a new kind is one file."""

    name: str  # as in "alike by root causes"
    adjective: str  # as in "a root-cause affinity"
    basis: str  # as in "not scored by root cause"
    remedy: str  # for a field in which it can score nothing
    threshold = ABOVE_ZERO
    coded = False  # by a person, and so absolute; otherwise measured, and relative to the corpus
    allows_for_likeness = False  # whether expected citations allow for how alike two papers' words are
    trials_method = ""

    @abstractmethod
    def matrix(self, study: Study, membership: "Membership | None" = None) -> Floats:
        """Categories by categories, symmetric, from -1 to 1. ``membership`` stands in for the study's own."""

    @abstractmethod
    def scored(self, study: Study) -> Flags:
        """Which categories it has something to go on for."""

    @abstractmethod
    def explain(self, study: Study, a: int, b: int) -> Likeness: ...

    @abstractmethod
    def method(self, study: Study) -> str:
        """The words that follow "The affinity of two categories is"."""

    def may_apply(self, study: Study) -> bool:
        """False if a quick look shows that the corpus lacks the data."""
        return True

    def settings(self, study: Study) -> tuple[tuple[str, str], ...]:
        """Its own settings in force, by name."""
        return ()

    def trials(self, study: Study) -> Iterator[Floats]:
        """The matrix as other people might have coded it. ``trials_method`` says how."""
        return iter(())
