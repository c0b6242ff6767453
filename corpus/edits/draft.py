"""A corpus while many papers are changing, each in constant time."""

from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import replace

from ..corpus import Corpus
from ..field import Field
from ..identity.same_paper import PaperIndex
from ..identity.uniting import united
from ..model import Paper, ReferenceList
from .naming import paper_id
from .papers import renamed


class Draft:
    """Papers keep their positions until the draft is finished, even one that has been fused into another."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self.index = PaperIndex(corpus.papers)
        self.papers = self.index.papers
        self.positions = dict(corpus.positions)
        self._new_lists: dict[str, tuple[ReferenceList, ...]] = {}  # all the lists of each paper that gained one
        self._fused: dict[int, int] = {}

    def append(self, paper: Paper, lists: Iterable[ReferenceList]) -> int:
        paper = replace(paper, id=paper_id(paper, self.positions))
        self.positions[paper.id] = position = self.index.append(paper)
        self._unite(paper.id, (), lists)
        return position

    def change(self, position: int, paper: Paper, lists: Iterable[ReferenceList] = ()) -> bool:
        """Put a paper in place of its old self, with more lists. True if that changed anything."""
        differs = paper != self.papers[position]
        if differs:
            self.index.replace(position, paper)
        return self._unite(paper.id, self._lists_of(paper.id), lists) or differs

    def holds(self, position: int, lists: Iterable[ReferenceList]) -> bool:
        own = self._lists_of(self.papers[position].id)
        return all(united(own, each) == own for each in lists)

    def fuse(self, position: int, other: int, paper: Paper) -> None:
        self.change(position, paper, self._lists_of(self.papers[other].id))
        self._new_lists[self.papers[other].id] = ()
        self.positions[self.papers[other].id] = position
        self.index.drop(other)
        self._fused[other] = position

    def final(self, position: int) -> int:
        """Where the paper that was at this position is now."""
        while position in self._fused:
            position = self._fused[position]
        return position

    def have_new_tie(self, one: int, other: int) -> bool:
        """False for two stored papers that already looked like one, and that someone has kept apart."""
        stored = self._corpus.papers
        return max(one, other) >= len(stored) or PaperIndex([stored[one]]).find(stored[other]) is None

    def finished(self, field: Field) -> Corpus:
        lists = [each for each in self._corpus.lists if id(each) not in self._superseded]
        stored = {id(each) for each in lists}
        lists += [each for own in self._new_lists.values() for each in own if id(each) not in stored]
        papers = [paper for position, paper in enumerate(self.papers) if position not in self._fused]
        corpus = self._corpus.replace(field=field, papers=papers, lists=lists)
        new_ids = {self.papers[position].id: self.papers[self.final(position)].id for position in self._fused}
        return renamed(corpus, new_ids) if new_ids else corpus

    @cached_property
    def _superseded(self) -> set[int]:
        return {
            id(each)
            for paper, lists in self._new_lists.items()
            for each in self._corpus.lists_of(paper)
            if each not in lists
        }

    def _lists_of(self, paper: str) -> tuple[ReferenceList, ...]:
        return self._new_lists[paper] if paper in self._new_lists else self._corpus.lists_of(paper)

    def _unite(self, paper: str, own: tuple[ReferenceList, ...], lists: Iterable[ReferenceList]) -> bool:
        result = own
        for each in lists:
            result = united(result, replace(each, paper=paper))
        if result != own:
            self._new_lists[paper] = result
        return result != own
