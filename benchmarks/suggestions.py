"""Leave-one-out accuracy of ``litgap suggest``: ``python -m benchmarks.suggestions [CORPUS]...``.

With no folder it measures the bundled corpus.
"""

import sys
from collections import Counter
from dataclasses import dataclass

from msgspec.structs import replace

from litgap.analysis.categories.suggest import suggest_categories
from litgap.analysis.study import Study
from litgap.corpus.corpus import Corpus
from litgap.corpus.storage.store import open_corpus


@dataclass(frozen=True)
class Accuracy:
    """How many papers have one of their categories first, or among the first three."""

    papers: int
    top_1: int
    top_3: int
    largest_1: int
    largest_3: int


def accuracy(corpus: Corpus) -> Accuracy:
    """Suggest for each categorised paper from all the others. Keywords that made the categories are hidden."""
    if any(category.terms for category in corpus.field.categories):
        corpus = corpus.replace(papers=(replace(paper, keywords=(), index_terms=()) for paper in corpus.papers))
    truth = {paper.id: set(paper.categories) for paper in corpus.papers if paper.categories}
    sizes = Counter(id for ids in truth.values() for id in ids)
    largest = sorted(sizes, key=lambda id: (-sizes[id], id))
    guesses = {
        each.id: [one.category for one in each.suggestions]
        for each in suggest_categories(Study.of(corpus), list(truth))
    }
    return Accuracy(
        len(truth),
        *(sum(not ids.isdisjoint(guesses[paper][:top]) for paper, ids in truth.items()) for top in (1, 3)),
        *(sum(not ids.isdisjoint(largest[:top]) for ids in truth.values()) for top in (1, 3)),
    )


def main() -> None:
    for corpus in map(open_corpus, sys.argv[1:] or [None]):
        found = accuracy(corpus)
        print(f"{corpus.field.name}: {found.papers:,} papers in {len(corpus.field.categories)} categories")
        rows = (("suggest", found.top_1, found.top_3), ("largest", found.largest_1, found.largest_3))
        for name, *hits in rows if found.papers else ():
            print(f"  {name}: top-1 {hits[0] / found.papers:.1%}, top-3 {hits[1] / found.papers:.1%}")


if __name__ == "__main__":
    main()
