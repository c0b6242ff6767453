"""What the last test of a pair against the world found, as it stands after the screening since."""

from dataclasses import dataclass

from ...corpus.corpus import Corpus
from ...corpus.edits.screening_records import last_decisions
from ...corpus.screening import Candidate, Search
from ..wording import review

ENOUGH_CITERS = 10  # of each side, for an absence to mean anything
MANY, LARGE_SHARE = 5, 0.2


@dataclass(frozen=True)
class OutsideCheck:
    """``passed`` is True if the world has nothing, False if it reads the two sides together, and otherwise None."""

    passed: bool | None
    date: str
    citing_both: int  # outside works, excluded ones too: they cite both whether or not they belong
    matching_both: int  # outside works that nobody has judged
    citers: int  # the works that cite the less cited side
    is_whole: bool
    searches: tuple[Search, ...]
    waiting: tuple[Candidate, ...]  # those that cite both first

    @property
    def detail(self) -> str:
        return review.outside_detail(self)


def outside_check(corpus: Corpus, a: str, b: str) -> OutsideCheck | None:
    """The stored test of two categories, by their ids. None if they have not been tested.

    It fails if at least 5 outside works, and a fifth of the works that cite the less cited side, cite both sides.
    It passes if every search was complete, each side has 10 citers, no outside work cites both, and no unscreened
    one matches both.
    """
    last = {(each.kind, each.service): each for each in corpus.searches if set(each.pair) == {a, b}}
    if not last:
        return None
    searches, decided = tuple(last.values()), last_decisions(corpus)
    found = {search.id: [each for each in corpus.candidates if search.id in each.found_by] for search in searches}
    waiting = {name: [each for each in some if each.paper.id not in decided] for name, some in found.items()}
    included = {name for name, each in decided.items() if each.decision == "included"}
    outside = {}
    for search in searches:
        since = sum(each.paper.id in included for each in found[search.id])
        is_cited = search.kind == "cites-both"
        seen = search.fetched - search.known - since if is_cited else len(waiting[search.id]) + search.passed_over
        outside[search.id] = max(0, seen) + max(0, (search.total or 0) - search.fetched) * search.is_at_limit
    by_citation = [each for each in searches if each.kind == "cites-both"]
    best = max(by_citation, key=lambda each: (outside[each.id], min(each.citers, default=0)), default=searches[0])
    distinct = {each.paper.id for search in by_citation for each in found[search.id]} - included
    citing, citers = max(outside[best.id], len(distinct)), min(best.citers, default=0)
    matching = sum(outside[each.id] for each in searches if each.kind == "matches-both")
    is_whole = all(each.complete and not each.lacks for each in searches)
    passed = None
    if citers and outside[best.id] >= max(MANY, LARGE_SHARE * citers):
        passed = False
    elif is_whole and not citing and not matching and citers >= ENOUGH_CITERS:
        passed = True
    papers = {each.paper.id: each for search in searches for each in waiting[search.id]}
    date = max(each.date for each in searches)
    return OutsideCheck(passed, date, citing, matching, citers, is_whole, searches, tuple(papers.values()))
