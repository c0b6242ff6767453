"""Finding a paper by the title that a reference gives, exactly, nearly, or somewhere in its text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate

from ..corpus.identity.resemblance import (
    any_author_named,
    is_distinctive,
    is_respelling,
    lacks_subtitle,
    name_words,
    sources_differ,
)
from ..corpus.model import Entry, Paper
from ..corpus.text import title_key, words
from . import fit

_HEAD = 10  # letters of a title by which it is indexed
CROWD = 12  # papers under one key, beyond which an entry must give more to be compared with them
_PUNCTUATION = re.compile(r"[.,;:?!\"“”„«»()\[\]。，]|(?<!\w)[‘']|[’'](?!\w)| [-–—]+ ")
_ABOUT = frozenset({"in", "on", "to", "of", "re", "erratum", "correction", "corrigendum", "reply", "comment"})


class TitleIndex:
    def __init__(self, papers: Sequence[Paper]) -> None:
        self._papers = papers
        self._by_key: dict[str, list[int]] = {}
        for position, paper in enumerate(papers):
            for key in {title_key(title) for title in _titles_of(paper)} - {""}:
                self._by_key.setdefault(key, []).append(position)

    def exactly(self, entry: Entry, key: str) -> list[int]:
        """The papers with the entry's title. A short title needs an author and a year; a long one only no veto."""
        found = []
        for position in self._titled(key, entry):
            paper = self._papers[position]
            author = fit.author_fits(entry, paper)
            if author is False or fit.is_misdated(entry, paper) or fit.is_another_work(entry, paper):
                continue
            if is_distinctive(entry.title or "") or _short_title_fits(entry, paper, author):
                found.append(position)
        return found

    def nearly(self, entry: Entry, key: str) -> list[int]:
        """The papers of the entry's first author whose title it gives with a slip, a prefix or no subtitle."""
        ends = self._by_end
        candidates = [ends[end] for end in (key[:_HEAD], f" {key[-_HEAD:]}") if end in ends]
        if not candidates or not entry.authors or not entry.title:
            return []
        names = name_words(entry.authors[0])
        groups = (by_name.get(name, ()) for by_name in candidates for name in names)
        positions = {position for group in groups if len(group) <= CROWD for position in group}
        return [position for position in sorted(positions) if _is_near(entry, self._papers[position])]

    def within(self, entry: Entry) -> list[int]:
        """The papers whose title stands between punctuation marks in the entry's text."""
        text = (entry.text or "")[:5000]
        parts = _PUNCTUATION.split(text)
        keys = list(map(title_key, parts))
        whole, ends = "".join(keys), list(accumulate(map(len, keys)))
        for first, last in self._spans(whole, ends):
            before, title = " ".join(parts[:first]), " ".join(parts[first : last + 1])
            key = whole[ends[first] - len(keys[first]) : ends[last]]
            if _is_whole_title(entry, key, before) and (found := self._credited(entry, key, title, before)):
                return found
        return []

    def _spans(self, whole: str, ends: list[int]) -> Iterator[tuple[int, int]]:
        heads, start = self._by_end, 0
        for first, end in enumerate(ends):
            if end > start and whole[start : start + _HEAD] in heads:
                for last in range(min(first + 15, len(ends) - 1), first - 1, -1):
                    if whole[start : ends[last]] in self._by_key:
                        yield first, last
            start = end

    def _credited(self, entry: Entry, key: str, title: str, before: str) -> list[int]:
        found, names = [], name_words(before[:1000])
        for position in self._titled(key, entry):
            paper = self._papers[position]
            if fit.is_misdated(entry, paper) or fit.is_another_work(entry, paper):
                continue
            if any_author_named(names, paper.authors) or (not before.strip() and fit.author_fits(entry, paper)):
                fits = is_distinctive(title) or _short_title_fits(entry, paper, True)
            else:  # without an author, a journal or a book could have the same few words
                fits = len(words(title)) >= 6 and not (entry.authors and paper.authors)
            if fits:
                found.append(position)
        return found

    def _titled(self, key: str, entry: Entry) -> Sequence[int]:
        positions = self._by_key.get(key, ())
        if len(positions) <= CROWD:
            return positions
        names = name_words(entry.authors[0]) if entry.authors else ()
        signed = {each for name in names for each in self._crowds[key].get(name, ())}
        return sorted(each for each in signed if self._papers[each].year == entry.year)

    @cached_property
    def _crowds(self) -> dict[str, dict[str, list[int]]]:
        return {key: by_first_author(self._papers, each) for key, each in self._by_key.items() if len(each) > CROWD}

    @cached_property
    def _by_end(self) -> dict[str, dict[str, list[int]]]:
        """Papers by their title's first or last letters, and then by first author. A slip spoils only one end."""
        found: dict[str, list[int]] = {}
        for key, positions in self._by_key.items():
            for end in (key[:_HEAD], f" {key[-_HEAD:]}") if len(key) >= _HEAD else ():
                found.setdefault(end, []).extend(positions[:CROWD])
        return {end: by_first_author(self._papers, positions) for end, positions in found.items()}


def _titles_of(paper: Paper) -> list[str]:
    """A paper renamed from "X: one" to "Y: two" is also cited as "X: two" and as "Y: one"."""
    titles = [paper.title, *paper.other_titles]
    if not paper.other_titles:
        return titles
    halves = [title.partition(": ") for title in titles[:CROWD] if ": " in title]
    return titles + [f"{name}: {subtitle}" for name, _, _ in halves for _, _, subtitle in halves]


def by_first_author(papers: Sequence[Paper], positions: Iterable[int]) -> dict[str, list[int]]:
    """These papers, under each word by which a reference may give the first author's family name."""
    found: dict[str, list[int]] = {}
    for position in positions:
        family = name_words(papers[position].authors[0].family) if papers[position].authors else ()
        for name in {"".join(family), family[-1], max(family, key=len)} if family else ():
            found.setdefault(name, []).append(position)
    return found


def _short_title_fits(entry: Entry, paper: Paper, author: bool | None) -> bool:
    volume, page = fit.volume_fits(entry, paper), fit.page_fits(entry, paper)
    if volume and page:
        return True
    if not author or volume is False:
        return False
    if len(title_key(paper.title)) > 20:
        return page is not False or bool(volume)
    # One author may write an "Editorial" in every issue.
    is_elsewhere = page is False or sources_differ(entry.venue, paper.venue)
    return not is_elsewhere and bool(fit.year_fits(entry, paper, slack=int(len(words(paper.title)) > 2)))


def _is_near(entry: Entry, paper: Paper) -> bool:
    title = entry.title or ""
    if fit.is_misdated(entry, paper) or not fit.first_author_fits(entry, paper):
        return False
    if fit.volume_fits(entry, paper) is False or fit.page_fits(entry, paper) is False:
        return False
    for own in (paper.title, *paper.other_titles):
        is_near = is_distinctive(own) and (is_respelling(own, title) or _has_name_before(own, title))
        if is_near or (fit.year_fits(entry, paper, slack=0) and lacks_subtitle(own, title)):
            return not fit.is_another_work(entry, paper)
    return False


def _has_name_before(own: str, title: str) -> bool:
    """Citers put a system's name, such as "PeatBot: ", before a title that has none. "Erratum: " is no such name."""
    name = re.match(r"[A-Z]\w{0,20}[a-z][A-Z]\w{0,20}: ", title)
    return bool(name and title_key(title[name.end() :]) == title_key(own))


def _is_whole_title(entry: Entry, key: str, before: str) -> bool:
    """False where the words are only part of the entry's own title, or what that title is about."""
    last = words(before)[-1:]
    if last and last[0] in _ABOUT:
        return False
    if not entry.title or not entry.authors:
        return True
    own = title_key(entry.title)
    if key not in own or key == own:
        return True
    # A parser that missed the title's end runs on after a comma or a stop. A subtitle follows a colon.
    parts = re.split(r"[,.?!\"“”]", entry.title)
    ends = {0, *accumulate(len(title_key(part)) for part in parts)}
    start = own.index(key)
    return start in ends and start + len(key) in ends
