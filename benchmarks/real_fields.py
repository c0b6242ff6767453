"""Findings on real fields whose citations or labels have been tampered with, so that the right answer is known."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from litgap.analysis.affinity.text import text_of
from litgap.analysis.categories.topics import stored_topics, topic_labels
from litgap.analysis.gaps.camps import find_camps
from litgap.analysis.gaps.findings import PairFinding, graded_pairs
from litgap.analysis.gaps.pairs import Pair, all_pairs, pair_of
from litgap.analysis.stats.paper_likeness import theme_axes
from litgap.analysis.stats.sample import halves
from litgap.analysis.study import Study
from litgap.corpus.corpus import Corpus
from litgap.corpus.storage.store import create_corpus, open_corpus
from litgap.kg.citations import Citations

from .processes import LITGAP, WORK, finished

SHARED = Path(__file__).resolve().parents[2] / "shared" / "fields"
FIELDS = {"IEEE VIS": "ieee-vis/papers.csv", "Capture-recapture": "capture-recapture/savedrecs.zip"}
WELL_LINKED = 40  # citations


def with_citations(study: Study, citing: np.ndarray, cited: np.ndarray, corpus: Corpus | None = None) -> Study:
    """The same papers with these citations.

    The study is handed them, which spares writing and resolving new lists, and whatever depends on the text alone.
    """
    corpus, count = (corpus or study.corpus).replace(), len(study.corpus.papers)
    ends = np.divmod(np.unique((citing.astype(np.int64) * count + cited)[citing != cited]), count)
    unknown = np.full(len(ends[0]), -1, dtype=np.int32)
    changed = Study.of(corpus)
    links = Citations(corpus, ends[0].astype(np.int32), ends[1].astype(np.int32), unknown + 1, unknown, unknown)
    changed.cached("citations", lambda: links)
    for work in (text_of, theme_axes):
        changed.cached(work.__wrapped__, partial(work, study))
    for seed in range(corpus.papers != study.corpus.papers, 3 if stored_topics(study) else 1):
        changed.cached(("topics", seed), partial(topic_labels, study, seed))
    return changed


def well_linked(study: Study) -> list[Pair]:
    """The similar pairs with many citations and no shared paper, those with most citations first."""
    pairs = [x for x in all_pairs(study) if x.similar and x.citations >= WELL_LINKED and not x.shared_papers]
    return sorted(pairs, key=lambda pair: -pair.citations)


def planted(study: Study, pair: Pair, seed: int) -> Study:
    """Without 7 of every 8 citations between the two categories."""
    links, (a, b) = study.citations, (study.flags(study.members(side)) for side in (pair.a, pair.b))
    across = np.flatnonzero((a[links.citing] & b[links.cited]) | (b[links.citing] & a[links.cited]))
    gone = np.random.default_rng(seed).permutation(across)[len(across) // 8 :]
    return with_citations(study, np.delete(links.citing, gone), np.delete(links.cited, gone))


def outcome(study: Study, pair: Pair) -> tuple[str, int]:
    """The pair's grade and its place among the findings, from 1."""
    places = enumerate(graded_pairs(study), 1)
    return next(((each.grade, place) for place, each in places if (each.a, each.b) == (pair.a, pair.b)), ("absent", 0))


def graded(study: Study, *grades: str) -> list[PairFinding]:
    return [each for each in graded_pairs(study) if each.grade in grades]


def shuffled_labels(study: Study, seed: int) -> Study:
    papers = study.corpus.papers
    order = np.random.default_rng(seed).permutation(len(papers))
    relabelled = [
        replace(paper, categories=papers[other].categories) for paper, other in zip(papers, order, strict=True)
    ]
    return with_citations(study, study.citations.citing, study.citations.cited, study.corpus.replace(papers=relabelled))


def random_citations(study: Study, seed: int) -> Study:
    """The cited ends are dealt out again among the citations that were made in the same year."""
    links, random = study.citations, np.random.default_rng(seed)
    years, cited = study.timeline.written[links.citing] // 10_000, links.cited.copy()
    for year in np.unique(years):
        cited[years == year] = random.permutation(cited[years == year])
    return with_citations(study, links.citing, cited)


@dataclass(frozen=True)
class Replication:
    """The top pairs of one half of the citing papers, as the other half has them."""

    pairs: int
    short: int  # fewer than expected
    half: int  # at most half
    significant: int  # p < 0.05
    share: float  # found over expected, all together


def replication(study: Study, top: int = 5) -> Replication:
    """Each half in turn gives its first ``top`` firm or suggestive pairs."""
    links, first = study.citations, halves(study)[study.citations.citing]
    two = [with_citations(study, links.citing[half], links.cited[half]) for half in (first, ~first)]
    held = [
        pair_of(other, each.a, each.b)
        for one, other in (two, two[::-1])
        for each in graded(one, "firm", "suggestive")[:top]
    ]
    return Replication(
        len(held),
        sum(x.citations < x.expected for x in held),
        sum(x.citations <= x.expected / 2 for x in held),
        sum(x.p_value is not None and x.p_value < 0.05 for x in held),
        sum(x.citations for x in held) / max(sum(x.expected for x in held), 1e-9),
    )


def studies() -> Iterator[tuple[str, Study]]:
    for source in ("topics", "keywords"):
        for name, file in FIELDS.items():
            if not (folder := WORK / f"{Path(file).parent}-{source}").exists():
                create_corpus(folder)
                finished([LITGAP, "-C", folder, "add", SHARED / file, "--offline"])
                finished([LITGAP, "-C", folder, "categorise", "--from", source])
            yield f"{name}, {source}", Study.of(open_corpus(folder))


def report(trials: int) -> None:
    if not SHARED.is_dir():
        print("\nThe real fields are not in ../shared.")
        return
    print("\n| Field | Planted | Firm | And first or second | Shuffled: any firm | Random: any firm | Random: any camp "
          "| Top pairs of a half | Short in the other | At most half | p < 0.05 | Found / expected |")  # fmt: skip
    print("|---" * 12 + "|")
    for name, study in studies():
        outcomes = [outcome(planted(study, x, seed), x) for seed, x in enumerate(well_linked(study)[:trials])]
        firm = [place for grade, place in outcomes if grade == "firm"]
        wrong = np.zeros(3, dtype=int)
        for seed in range(trials):
            shuffled, random = shuffled_labels(study, seed), random_citations(study, seed)
            wrong += [bool(graded(shuffled, "firm")), bool(graded(random, "firm")), bool(find_camps(random))]
        *counts, share = vars(replication(study)).values()
        row = [name, len(outcomes), len(firm), sum(x <= 2 for x in firm), *(f"{x} of {trials}" for x in wrong), *counts]
        print(f"| {' | '.join(map(str, row))} | {share:.2f} |", flush=True)
