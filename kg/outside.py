"""The works that a corpus cites and does not hold, each once however it is spelled."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from ..corpus.corpus import Corpus
from ..corpus.identity.identifiers import DELETED_WORK
from ..corpus.model import Entry
from ..corpus.storage.cache import read_cache, write_cache
from ..corpus.text import title_key, words
from .citations import Positions
from .matching import identifiers_in
from .resolver import cache_key, matched_entries

Fact = TypeVar("Fact")
_VERSION = 2
_LONG_TITLE = 30  # letters; a shorter title needs a shared author to name one work
_NAMESAKES = 8  # how many different works of one title are told apart
_DESCRIBED_FROM = 40


@dataclass(frozen=True, eq=False)
class OutsideWorks:
    """One row for each paper and outside work that it cites, sorted by work. Works are numbered from 0."""

    corpus: Corpus
    work: Positions
    citing: Positions
    list_index: Positions
    entry_index: Positions

    def __len__(self) -> int:
        """The number of works."""
        return int(self.work[-1]) + 1 if len(self.work) else 0

    def citers_of(self, work: int) -> Positions:
        return self.citing[self._rows(work)]

    def describe(self, work: int) -> Entry:
        """The work as its entries most often give it."""
        rows = self._rows(work)
        places = zip(self.list_index[rows][:_DESCRIBED_FROM], self.entry_index[rows], strict=False)
        entries = [self.corpus.lists[list_index].entries[entry_index] for list_index, entry_index in places]
        facts: dict[str, Any] = {
            name: _commonest(getattr(each, name) for each in entries) for name in Entry.__struct_fields__
        }
        facts.update(authors=max((each.authors for each in entries), key=len), other_dois=(), mentions=())
        return Entry(**facts)

    def _rows(self, work: int) -> slice:
        return slice(*np.searchsorted(self.work, (work, work + 1)))


def outside_works(corpus: Corpus) -> OutsideWorks:
    """Group the entries that name no paper of the corpus. The result is cached beside a stored corpus."""
    key = f"{_VERSION} {cache_key(corpus)}"
    if (cached := read_cache(corpus.origin, "outside-works", key)) is not None:
        return OutsideWorks(corpus, *np.frombuffer(cached, dtype="<i4").reshape(4, -1))
    rows = _rows(corpus, *matched_entries(corpus))
    write_cache(corpus.origin, "outside-works", key, rows.astype("<i4").tobytes())
    return OutsideWorks(corpus, *rows)


def _rows(corpus: Corpus, matched_list: Positions, matched_entry: Positions) -> Positions:
    groups, numbers, sizes = _Groups(), [], []
    for references in corpus.lists:
        entries = references.entries
        sizes.append(len(entries))
        numbers.append(np.fromiter(map(groups.number, entries), dtype=np.int32, count=len(entries)))
    if not sum(sizes):
        return np.empty((4, 0), dtype=np.int32)
    work = np.array([groups.root(number) for number in range(len(groups.parents))])[np.concatenate(numbers)]
    starts = np.cumsum([0, *sizes])
    list_index = np.repeat(np.arange(len(sizes)), sizes)
    citing = np.array([corpus.positions[references.paper] for references in corpus.lists])[list_index]
    # If any spelling of a work names a paper of the corpus, the work is not outside it.
    outside = np.flatnonzero(~np.isin(work, work[starts[matched_list] + matched_entry]))
    work = np.unique(work[outside], return_inverse=True)[1]
    first = np.unique(work * len(corpus.papers) + citing[outside], return_index=True)[1]
    rows = outside[first]
    return np.array([work[first], citing[rows], list_index[rows], rows - starts[list_index[rows]]], dtype=np.int32)


@dataclass
class _Groups:
    """Distinct entries, joined when they share an identifier, a title, or an author, year, volume and page."""

    parents: list[int] = field(default_factory=list)
    numbers: dict[Entry, int] = field(default_factory=dict)
    holders: dict[Hashable, int] = field(default_factory=dict)
    namesakes: dict[Hashable, list[tuple[int, Entry]]] = field(default_factory=dict)
    identifiers: dict[int, dict[str, str]] = field(default_factory=dict)  # of each group that has any

    def number(self, entry: Entry) -> int:
        number = self.numbers.get(entry)
        if number is None:
            number = len(self.parents)
            self.parents.append(number)
            if entry != Entry(year=entry.year) and entry.openalex != DELETED_WORK:  # these could be any work
                self.numbers[entry] = number
                self._place(entry, number)
        return number

    def root(self, number: int) -> int:
        while self.parents[number] != number:
            self.parents[number] = self.parents[self.parents[number]]
            number = self.parents[number]
        return number

    def _place(self, entry: Entry, number: int) -> None:
        identifiers = list(identifiers_in(entry))
        if identifiers:
            self.identifiers[number] = dict(reversed(identifiers))
        for identifier in identifiers:
            self._join(self.holders.setdefault(identifier, number), number)
        for name in _names(entry):
            others = self.namesakes.setdefault(name, [])
            fitting = [other for other, theirs in others if _may_be_one(entry, theirs)]
            if (same := next((other for other in fitting if not self._clash(other, number)), None)) is not None:
                self._join(same, number)
            elif len(others) < _NAMESAKES:
                others.append((number, entry))

    def _clash(self, first: int, second: int) -> bool:
        """Two DOIs, or two arXiv ids, are two works unless an entry gives both."""
        ours, theirs = (self.identifiers.get(self.root(number), {}) for number in (first, second))
        return any(ours[scheme] != theirs[scheme] for scheme in ours.keys() & theirs.keys() & {"doi", "arxiv"})

    def _join(self, first: int, second: int) -> None:
        first, second = sorted((self.root(first), self.root(second)))
        if first != second:
            self.parents[second] = first
            if theirs := self.identifiers.pop(second, None):
                self.identifiers[first] = theirs | self.identifiers.get(first, {})


def _names(entry: Entry) -> Iterator[Hashable]:
    if entry.title and (title := title_key(entry.title)):
        yield title
    if entry.authors and entry.year and entry.volume and entry.page:
        yield entry.year, entry.volume.lower(), entry.page.lower()
    elif entry.authors and entry.year and entry.venue and not entry.title:
        yield entry.year, title_key(entry.venue), entry.volume, entry.page


def _may_be_one(ours: Entry, theirs: Entry) -> bool:
    if ours.authors and theirs.authors:
        close = not (ours.year and theirs.year) or abs(ours.year - theirs.year) <= 3
        return close and not _author_words(ours.authors).isdisjoint(_author_words(theirs.authors))
    if ours.url and ours.url == theirs.url:
        return True
    return len(title_key(ours.title or "")) >= _LONG_TITLE


def _author_words(authors: Sequence[str]) -> set[str]:
    """Without initials, which say too little."""
    return {word for word in words(" ".join(authors)) if len(word) > 1 or not word.isascii()}


def _commonest(values: Iterable[Fact]) -> Fact | None:
    counts = Counter(value for value in values if value)
    return counts.most_common(1)[0][0] if counts else None
