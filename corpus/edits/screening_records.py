"""Keeping the record of a review true while papers are added and removed by hand."""

import getpass
from collections.abc import Iterable, Mapping
from datetime import date
from itertools import count

from msgspec.structs import replace

from ..corpus import Corpus
from ..errors import Notice
from ..identity.same_paper import PaperIndex
from ..model import Paper
from ..screening import Candidate, Decision, Search
from .naming import paper_id


def last_decisions(corpus: Corpus) -> Mapping[str, Decision]:
    """The decision that holds, for each candidate that has one."""
    return {decision.candidate: decision for decision in corpus.decisions}


def waiting(corpus: Corpus) -> list[Candidate]:
    """The candidates that nobody has judged."""
    decided = last_decisions(corpus)
    return [each for each in corpus.candidates if each.paper.id not in decided]


def free_search_id(searches: Iterable[Search]) -> str:
    taken = {each.id for each in searches}
    return next(name for number in count(len(taken) + 1) if (name := f"s{number}") not in taken)


def today() -> str:
    return date.today().isoformat()


def user() -> str | None:
    """Who decides, unless somebody is named: the login name."""
    try:
        return getpass.getuser()
    except (OSError, KeyError):
        return None


class TurnedAway:
    """The excluded and removed papers of a corpus, under any spelling."""

    def __init__(self, corpus: Corpus) -> None:
        self._decisions = {name: each for name, each in last_decisions(corpus).items() if each.decision != "included"}
        self._index = PaperIndex(each.paper for each in corpus.candidates if each.paper.id in self._decisions)

    def find(self, paper: Paper) -> Decision | None:
        match = self._index.find(paper) if self._decisions else None
        return self._decisions[self._index.papers[match.position].id] if match else None


def turned_away(corpus: Corpus) -> TurnedAway:
    return TurnedAway(corpus)


def record_removed(corpus: Corpus, papers: Iterable[Paper]) -> Corpus:
    """Put papers that have left the corpus on record, so that no search brings them back."""
    candidates, decisions = list(corpus.candidates), list(corpus.decisions)
    index, ids = PaperIndex(each.paper for each in candidates), {each.paper.id for each in candidates}
    remaining = PaperIndex(corpus.papers)
    for paper in papers:
        if any(
            not each.differs and remaining.papers[each.position].id != paper.id for each in remaining.compare(paper)
        ):
            continue  # it was a second copy
        names = [index.papers[match.position].id for match in index.compare(paper) if not match.differs]
        if not names:
            names = [paper_id(paper, ids)]
            ids.add(names[0])
            facts = replace(paper, id=names[0], categories=(), corrections=(), facets=None, notes=None)
            candidates.append(Candidate(paper=facts))
        decisions += (Decision(candidate=name, decision="removed", by=user(), date=today()) for name in names)
    return corpus.replace(candidates=candidates, decisions=decisions)


def record_added(corpus: Corpus, papers: Iterable[Paper]) -> tuple[Corpus, list[Notice]]:
    """Mark as included the candidates that these new papers are, and say which had been turned away."""
    decided, decisions, notices = last_decisions(corpus), list(corpus.decisions), list[Notice]()
    index = PaperIndex(
        each.paper
        for each in corpus.candidates
        if each.paper.id not in decided or decided[each.paper.id].decision != "included"
    )
    for paper in papers if index.papers else ():
        for name in (index.papers[match.position].id for match in index.compare(paper) if not match.differs):
            decisions.append(
                Decision(candidate=name, decision="included", note="It was added as a paper.", by=user(), date=today())
            )
            if earlier := decided.get(name):
                when = f" on {earlier.date}" if earlier.date else ""
                why = f" ({earlier.reason})" if earlier.reason else ""
                message = f"It had been {earlier.decision}{when}{why}, and adding it brings it back"
                notices.append(Notice("turned-away", paper.label_and_id, message))
    return (corpus.replace(decisions=decisions) if len(decisions) > len(corpus.decisions) else corpus), notices
