"""How steady the topics and camps of the real fields are. Run ``python -m benchmarks.topics``."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np
from sklearn.metrics import adjusted_rand_score

from litgap.analysis.categories.topics import draw_topics
from litgap.analysis.gaps.camps import Camp, find_camps
from litgap.analysis.study import Study
from litgap.corpus.corpus import Corpus
from litgap.corpus.edits.adding import add_readings
from litgap.corpus.field import Field
from litgap.corpus.readers.recognise import read_file

from .real_fields import FIELDS, SHARED

SEEDS, SAMPLES, SAMPLED = 4, 12, 300


def uncategorised(name: str) -> Study:
    return Study.of(add_readings(Corpus(Field(name), (), ()), [read_file(SHARED / FIELDS[name])]).corpus)


def redrawn(study: Study, seed: int) -> tuple[np.ndarray, tuple[Camp, ...]]:
    """The topics of another seed, and the camps that follow from them."""
    labels = draw_topics(study, seed=seed)
    other = Study.of(study.corpus.replace())
    other.cached("citations", lambda: study.citations)
    other.cached(("topics", 0), lambda: labels)
    return labels, find_camps(other)


def camp_labels(corpus: Corpus, camps: Sequence[Camp]) -> list[int]:
    numbers = {id: number for number, camp in enumerate(camps) for id in camp.papers}
    return [numbers.get(paper.id, -1) for paper in corpus.papers]


def agreement(labellings: Sequence[Sequence[int] | np.ndarray]) -> float:
    """The mean adjusted Rand index: 1 for the same groups, 0 for chance."""
    return float(np.mean([adjusted_rand_score(a, b) for a, b in combinations(labellings, 2)]))


def small_fields(study: Study) -> Iterator[Study]:
    """Papers are drawn in proportion to their citations, up to 60: a plain sample would keep almost none."""
    links, corpus = study.citations, study.corpus
    weights = np.minimum(np.bincount(np.append(links.citing, links.cited), minlength=len(corpus.papers)), 60)
    for seed in range(SAMPLES):
        rows = np.random.default_rng(seed).choice(len(weights), SAMPLED, replace=False, p=weights / weights.sum())
        papers = {corpus.papers[row].id: corpus.papers[row] for row in rows}
        yield Study.of(corpus.replace(papers=papers.values(), lists=[x for x in corpus.lists if x.paper in papers]))


def main() -> None:
    print("| Field | Papers | Topics | Agreement of topics | Camps | Agreement of camps | Samples with camps "
          "| Their agreement with the whole |")  # fmt: skip
    print("|---" * 8 + "|")
    for name in FIELDS:
        study = uncategorised(name)
        topics, camps = zip(*(redrawn(study, seed) for seed in range(SEEDS)), strict=True)
        samples = [
            agreement([camp_labels(small.corpus, each) for each in (found, camps[0])])
            for small in small_fields(study)
            if (found := find_camps(small))
        ]
        row = [
            f"{len(study.corpus.papers):,}",
            "/".join(map(str, sorted({each.max() + 1 for each in topics}))),
            f"{agreement(topics):.2f}",
            "/".join(map(str, sorted(set(map(len, camps))))),
            f"{agreement([camp_labels(study.corpus, each) for each in camps]):.2f}",
            f"{len(samples)} of {SAMPLES}",
            f"{np.mean(samples):.2f}",
        ]
        print(f"| {name} | {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
