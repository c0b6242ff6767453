"""A corpus while many papers are changing, each in constant time."""

from collections.abc import Container, Iterable, Sequence
from functools import cached_property

from msgspec.structs import replace

from ..corpus import Corpus
from ..field import Category
from ..identity.same_paper import PaperIndex
from ..identity.uniting import list_digest, united
from ..model import Paper, ReferenceList
from .naming import CategoryNames, paper_id
from .papers import renamed
from .reference_lists import fewest_entries
from .screening_records import TurnedAway

_PASTED = "list of identifiers"  # the source of one that was given to a paper


class Draft:
    """Papers keep their positions until the draft is finished, even one that has been fused into another."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.index = PaperIndex(corpus.papers)
        self.papers = self.index.papers
        self.positions = {old.id: at for at, paper in enumerate(corpus.papers) for old in paper.earlier_records}
        self.positions |= corpus.positions
        self.categories = CategoryNames(corpus.field.categories)
        self.exported: dict[tuple[int, str], int] = {}  # where the papers of litgap's own exports went, by file and id
        self.claimed: set[tuple[int, int]] = set()  # the same files and positions
        self.apart: set[frozenset[int]] = set()  # the pairs that the person has kept apart
        self._new_lists: dict[str, tuple[ReferenceList, ...]] = {}  # all the lists of each paper whose lists changed
        self._fused: dict[int, int] = {}

    def append(self, paper: Paper, lists: Iterable[ReferenceList]) -> int:
        paper = replace(paper, id=paper_id(paper, self.positions))
        self.positions[paper.id] = position = self.index.append(paper)
        self.change(position, paper, lists)
        return position

    def change(
        self, position: int, paper: Paper, lists: Iterable[ReferenceList] = (), replaced: Container[ReferenceList] = ()
    ) -> bool:
        """Put a paper in place of its old self, with more lists. True if one is left out, as a person removed it."""
        if paper != self.papers[position]:
            self.index.replace(position, paper)
        own, unwanted = self.lists_at(position), False
        result = tuple(each for each in own if each not in replaced)
        for each in lists:
            if paper.removed_lists and list_digest(each) in paper.removed_lists:
                unwanted = True
            else:
                result = united(result, replace(each, paper=paper.id))
        if len(result) != len(own) or any(each not in own for each in result):
            self._new_lists[paper.id] = result
        return unwanted

    def fuse(self, position: int, other: int, paper: Paper) -> None:
        self.change(position, paper, self.lists_at(other))
        self._new_lists[self.papers[other].id] = ()
        self.index.drop(other)
        self._fused[other] = position

    def final(self, position: int) -> int:
        """Where the paper that was at this position is now."""
        while position in self._fused:
            position = self._fused[position]
        return position

    def paper_at(self, position: int) -> Paper:
        return self.papers[self.final(position)]

    def lists_at(self, position: int) -> tuple[ReferenceList, ...]:
        id = self.papers[position].id
        return self._new_lists[id] if id in self._new_lists else self.corpus.lists_of(id)

    def holds(self, position: int, lists: Iterable[ReferenceList]) -> bool:
        own = self.lists_at(position)
        return all(united(own, each) == own for each in lists)

    def have_new_tie(self, one: int, other: int) -> bool:
        """False for two papers that already looked like one, and that someone has kept apart."""
        stored = self.corpus.papers
        if max(one, other) >= len(stored):
            return frozenset((one, other)) not in self.apart
        return PaperIndex([stored[one]]).find(stored[other]) is None

    def is_short(self, references: ReferenceList, others: Sequence[ReferenceList] | None) -> bool:
        """Whether a pasted or extracted list is too short to be taken for whole, in this field or of this paper."""
        if references.paper or references.status == "partial":  # litgap's own exports are taken as they stand
            return False
        if references.method != "extracted" and references.source != _PASTED:
            return False
        size = len(references.entries)
        return size < self._fewest_entries or any(2 * size < len(each.entries) for each in others or ())

    @cached_property
    def _fewest_entries(self) -> int:
        return fewest_entries(self.corpus)

    @cached_property
    def turned_away(self) -> TurnedAway:
        return TurnedAway(self.corpus)

    def new_categories(self) -> list[Category]:
        """Those that a paper is in. A record that was skipped, or a cell that was not taken, makes none."""
        used = {each for paper in self.papers for each in paper.categories} if self.categories.created else ()
        return [category for category in self.categories.created if category.id in used]

    def finished(self) -> Corpus:
        old, new = self.corpus, self._new_lists
        lists = [each for each in old.lists if each in new.get(each.paper, (each,))]
        lists += [each for paper, own in new.items() for each in own if each not in old.lists_of(paper)]
        papers = [paper for position, paper in enumerate(self.papers) if position not in self._fused]
        field = replace(old.field, categories=(*old.field.categories, *self.new_categories()))
        corpus = old.replace(field=field, papers=papers, lists=lists)
        new_ids = {self.papers[position].id: self.paper_at(position).id for position in self._fused}
        return renamed(corpus, new_ids) if new_ids else corpus
