"""How much of a corpus its categories cover, and whether it can show a gap at all."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..affinity.scores import affinity_of
from ..study import Study, per_corpus
from ..views.overview import census
from ..wording import coverage as words
from .pair_table import pair_table

Problem = Literal["no-papers", "no-categories", "no-lists", "no-affinity", "too-sparse"]

FEW_PAIRS = 20


@dataclass(frozen=True)
class Coverage:
    papers: int
    categorised: int
    citations: int
    covered_citations: int  # both papers have a category
    sentence: str


@dataclass(frozen=True)
class Diagnosis:
    """Why the corpus cannot show a gap yet. It is to be said before anything else."""

    problem: Problem
    sentence: str
    remedy: str


@per_corpus
def coverage(study: Study) -> Coverage:
    """The share of the papers, and of the citations, that the gaps are about."""
    sorted_in, links = np.diff(study.membership.indptr) > 0, study.citations
    papers, covered = int(sorted_in.sum()), int((sorted_in[links.citing] & sorted_in[links.cited]).sum())
    return Coverage(
        len(sorted_in), papers, len(links), covered, words.covers(papers, len(sorted_in), covered, len(links))
    )


def diagnose(study: Study) -> Diagnosis | None:
    """What stops this corpus from showing a gap, if anything does."""
    papers, affinity = len(study.corpus.papers), affinity_of(study)
    if not papers:
        return Diagnosis(
            "no-papers", words.no_papers(study.as_of), words.LATER_DATE if study.as_of else words.ADD_PAPERS
        )
    if (filled := int((study.counts.shared.diagonal() > 0).sum())) < 2:
        return Diagnosis("no-categories", words.no_categories(filled), words.MAKE_CATEGORIES)
    if not census(study).lists_read and not len(study.citations):
        return Diagnosis(
            "no-lists", words.no_lists(papers), words.LATER_DATE if study.as_of else words.EXPORT_REFERENCES
        )
    if affinity.scored(study).sum() < 2:
        return Diagnosis("no-affinity", words.no_affinity(affinity.name), affinity.remedy)
    return _too_sparse(study)


def _too_sparse(study: Study) -> Diagnosis | None:
    table, facts, least = pair_table(study), census(study), study.scoring.min_expected
    eligible = table.ranking.similar & (study.counts.shared[table.a, table.b] == 0)
    enough = eligible & (table.expected >= least)
    if (enough & table.ranking.gap).any() or enough.sum() > min(FEW_PAIRS, eligible.sum() / 2):
        return None
    # Under a coding a gap is thin only by its checked chances, so a small, well-linked survey is not too sparse.
    all_thin = not affinity_of(study).coded and table.ranking.gap.any()
    if facts.citations >= facts.lists_read and not all_thin:
        return None
    covered = coverage(study).covered_citations
    why = words.too_little_expected(least, int(enough.sum()), int(eligible.sum())) if eligible.any() else ""
    if facts.citations >= facts.lists_read and covered < facts.citations / 4:
        return Diagnosis("too-sparse", words.too_narrow(covered, facts.citations) + why, words.WIDEN)
    sentence = words.too_sparse(facts.papers, facts.citations) + why
    if (unread := facts.missing + facts.partial) > facts.complete:
        return Diagnosis("too-sparse", sentence + words.lists_unread(unread), words.EXPORT_REFERENCES)
    return Diagnosis("too-sparse", sentence, words.EXPORT_MORE)
