"""A corpus while many papers are changing, each in constant time."""

from collections.abc import Iterable

from msgspec.structs import replace

from ..corpus import Corpus
from ..identity.same_paper import PaperIndex
from ..identity.uniting import united
from ..model import Paper, ReferenceList
from .naming import CategoryNames, paper_id
from .papers import renamed


class Draft:
    """Papers keep their positions until the draft is finished, even one that has been fused into another."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.index = PaperIndex(corpus.papers)
        self.papers = self.index.papers
        self.positions = dict(corpus.positions)
        self.categories = CategoryNames(corpus.field.categories)
        self.exported: dict[tuple[int, str], int] = {}  # where the papers of litgap's own exports went, by file and id
        self.claimed: set[tuple[int, int]] = set()  # the same files and positions
        self._new_lists: dict[str, tuple[ReferenceList, ...]] = {}  # all the lists of each paper that gained one
        self._fused: dict[int, int] = {}

    def append(self, paper: Paper, lists: Iterable[ReferenceList]) -> int:
        paper = replace(paper, id=paper_id(paper, self.positions))
        self.positions[paper.id] = position = self.index.append(paper)
        self._unite(paper.id, lists)
        return position

    def change(self, position: int, paper: Paper, lists: Iterable[ReferenceList] = ()) -> bool:
        """Put a paper in place of its old self, with more lists. True if that changed anything."""
        differs = paper != self.papers[position]
        if differs:
            self.index.replace(position, paper)
        return self._unite(paper.id, lists) or differs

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

    def paper_at(self, position: int) -> Paper:
        return self.papers[self.final(position)]

    def have_new_tie(self, one: int, other: int) -> bool:
        """False for two stored papers that already looked like one, and that someone has kept apart."""
        stored = self.corpus.papers
        return max(one, other) >= len(stored) or PaperIndex([stored[one]]).find(stored[other]) is None

    def finished(self) -> Corpus:
        old, new = self.corpus, self._new_lists
        lists = [each for each in old.lists if each in new.get(each.paper, (each,))]
        lists += [each for paper, own in new.items() for each in own if each not in old.lists_of(paper)]
        papers = [paper for position, paper in enumerate(self.papers) if position not in self._fused]
        field = replace(old.field, categories=(*old.field.categories, *self.categories.created))
        corpus = old.replace(field=field, papers=papers, lists=lists)
        new_ids = {self.papers[position].id: self.paper_at(position).id for position in self._fused}
        return renamed(corpus, new_ids) if new_ids else corpus

    def _lists_of(self, paper: str) -> tuple[ReferenceList, ...]:
        return self._new_lists[paper] if paper in self._new_lists else self.corpus.lists_of(paper)

    def _unite(self, paper: str, lists: Iterable[ReferenceList]) -> bool:
        result = own = self._lists_of(paper)
        for each in lists:
            result = united(result, replace(each, paper=paper))
        if result != own:
            self._new_lists[paper] = result
        return result != own
