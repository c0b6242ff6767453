"""How much of a corpus its categories cover, and whether it can show a gap at all."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ...corpus.text import counted
from ..affinity.scores import AFFINITY_NAMES, affinity_kind, scored
from ..study import Study, per_corpus
from ..views.overview import census
from .pair_table import pair_table

Problem = Literal["no-papers", "no-categories", "no-lists", "no-affinity", "too-sparse"]

_EXPORT_REFERENCES = (
    "Export the papers again with their whole reference lists (Web of Science: “Full Record and Cited References”; "
    "Scopus: tick “References”) and add that file, or run `litgap fetch`."
)
_EXPORT_MORE = (
    "Export more of the same field, with references: all years and every page of the search, then the papers that "
    "cite these. `litgap missing` lists much-cited works to add. Fewer, larger categories help too."
)
_WIDEN = (
    "Make fewer, larger categories with `litgap categorise --from clusters`, or place more papers with "
    "`litgap suggest`."
)
_FEW_PAIRS = 20
_AFFINITY_REMEDIES = {
    "root-causes": "Give the categories root causes in field.yaml, or use the text affinity.",
    "text": "Add abstracts or keywords, or give the categories root causes in field.yaml.",
    "references": "Add whole reference lists, or use the text affinity.",
}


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
    sentence = f"The categories cover {_share(papers, len(sorted_in), 'paper')}"
    if len(links):
        sentence += f" and {_share(covered, len(links), 'citation')}"
    return Coverage(len(sorted_in), papers, len(links), covered, sentence + ".")


def _share(part: int, whole: int, noun: str) -> str:
    if part == whole:
        return f"{'all' if whole > 1 else 'the'} {counted(whole, noun)}"
    percent = min(99, max(1, round(100 * part / whole))) if part else 0
    return f"{part:,} of {counted(whole, noun)} ({percent}%)"


def diagnose(study: Study) -> Diagnosis | None:
    """What stops this corpus from showing a gap, if anything does."""
    papers = len(study.corpus.papers)
    if not papers:
        if study.as_of:
            return Diagnosis("no-papers", f"No paper was public by {study.as_of}.", "Choose a later date.")
        return Diagnosis("no-papers", "The corpus has no papers.", "Add some with `litgap add FILE`.")
    if (filled := int((study.counts.shared.diagonal() > 0).sum())) < 2:
        return Diagnosis(
            "no-categories",
            f"A gap lies between two categories, and the papers are in {'only one' if filled else 'none'}.",
            "Make categories with `litgap categorise --from keywords` or `litgap categorise --from clusters`.",
        )
    if not census(study).lists_read and not len(study.citations):
        sentence = (
            f"No reference list has been read, so what the {counted(papers, 'paper cites', 'papers cite')} is unknown "
            "and no gap can be confirmed."
        )
        return Diagnosis("no-lists", sentence, "Choose a later date." if study.as_of else _EXPORT_REFERENCES)
    kind = affinity_kind(study)
    if scored(study, kind).sum() < 2:
        sentence = (
            f"Fewer than two categories can be scored by {AFFINITY_NAMES[kind]}, so no pair is known to be alike."
        )
        return Diagnosis("no-affinity", sentence, _AFFINITY_REMEDIES[kind])
    return _too_sparse(study)


def _too_sparse(study: Study) -> Diagnosis | None:
    table, facts, least = pair_table(study), census(study), study.scoring.min_expected
    eligible = table.ranking.similar & (study.counts.shared[table.a, table.b] == 0)
    enough = eligible & (table.expected >= least)
    if (enough & table.ranking.gap).any() or enough.sum() > min(_FEW_PAIRS, eligible.sum() / 2):
        return None
    # By root causes a gap is thin only by its checked chances, so a small, well-linked survey is not too sparse.
    all_thin = affinity_kind(study) != "root-causes" and table.ranking.gap.any()
    if facts.citations >= facts.lists_read and not all_thin:
        return None
    covered = coverage(study).covered_citations
    narrow = facts.citations >= facts.lists_read and covered < facts.citations / 4
    sentence = (
        f"The citations are too sparse to show a gap: the {counted(facts.papers, 'paper')} cite each other "
        f"{counted(facts.citations, 'time')} ({facts.citations / facts.papers:.1f} a paper)."
    )
    if narrow:
        sentence = (
            f"The categories are too narrow to show a gap: they cover {_share(covered, facts.citations, 'citation')}."
        )
    if pairs := int(eligible.sum()):
        how_many = f"does for {f'only {enough.sum():,}' if enough.any() else 'none'} of the {pairs:,} pairs"
        sentence += (
            f" Silence means little unless chance predicts {least:g} citations or more, and it "
            f"{how_many if pairs > 1 else 'does not for the one pair'} that could be a gap."
        )
    if narrow:
        return Diagnosis("too-sparse", sentence, _WIDEN)
    if (unread := facts.missing + facts.partial) > facts.complete:
        sentence += f" Of the reference lists, {unread:,} are missing or may be cut short."
        return Diagnosis("too-sparse", sentence, _EXPORT_REFERENCES)
    return Diagnosis("too-sparse", sentence, _EXPORT_MORE)
