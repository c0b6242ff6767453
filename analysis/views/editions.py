"""The papers that one edition of a corpus has and another has not."""

from dataclasses import dataclass

from ...corpus.identity.same_paper import PaperIndex
from ...corpus.model import Paper
from ..study import Study
from .papers import times_cited


@dataclass(frozen=True)
class PapersSince:
    added: tuple[Paper, ...]  # the most cited first
    removed: tuple[Paper, ...]


def papers_since(before: Study, after: Study) -> PapersSince:
    """A paper is in both editions if it has the same id, or is the same paper under another."""
    old, new = before.corpus, after.corpus
    others = [paper for paper in new.papers if paper.id not in old.positions]
    lacking = [paper for paper in old.papers if paper.id not in new.positions]
    index = PaperIndex(others if lacking else ())
    matches = {paper.id: match.position for paper in lacking if (match := index.find(paper))}
    matched, cited = set(matches.values()), times_cited(after)
    added = [paper for position, paper in enumerate(others) if position not in matched]
    return PapersSince(
        tuple(sorted(added, key=lambda paper: (-cited[new.positions[paper.id]], paper.id))),
        tuple(paper for paper in lacking if paper.id not in matches),
    )
