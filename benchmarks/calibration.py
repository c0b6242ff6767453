"""How often litgap calls a pair significant when nothing is there, and how often it finds a planted gap.

Run ``python benchmarks/calibration.py``. The corpora are invented, and are drawn one reference list at a time by
code that shares nothing with the null model.
"""

import argparse
from dataclasses import dataclass, replace

import numpy as np

from litgap.analysis.gaps.pairs import all_pairs, pair_of
from litgap.analysis.stats.fragmentation import check_fragmentation
from litgap.analysis.stats.null_model import null_model
from litgap.analysis.stats.significance import LEVEL, at_most
from litgap.analysis.study import Study
from litgap.corpus.corpus import Corpus
from litgap.corpus.field import Category, Field, RootCause
from litgap.corpus.model import Entry, Paper, ReferenceList, pack


@dataclass(frozen=True)
class Recipe:
    papers: int = 600
    categories: int = 16
    references: float = 5  # a list, on average
    unread: float = 0.2  # the share of papers with no list
    overlap: float = 0  # the share of papers with a second category
    clump: float = 0  # the share of a paper's references that go to one category, drawn at random for that paper
    half_life: float | None = None  # in years, of a paper's appeal
    planted: float = 1  # the share of the citations between c00 and c01 that is kept


NULLS = {
    "One category a paper": Recipe(),
    "Half the papers in two categories": Recipe(overlap=0.5),
    "150 papers in 8 categories": Recipe(papers=150, categories=8),
    "Citations clump by paper": Recipe(clump=0.5),
    "Appeal halves in 5 years (not the null)": Recipe(half_life=5),
}
PLANTED = {"No citation kept": 0, "A quarter kept": 0.25, "Half kept": 0.5}


def draw(recipe: Recipe, seed: int) -> Corpus:
    """Categories differ in size, age, appeal and length of list, and have no liking for each other."""
    random, size = np.random.default_rng(seed), recipe.categories
    shares = np.append([1.5, 1.5], random.uniform(0.3, 1.7, size - 2))
    first = random.choice(size, recipe.papers, p=shares / shares.sum())
    second = np.where(random.random(recipe.papers) < recipe.overlap, random.integers(size, size=recipe.papers), first)
    years = (2000 + random.uniform(0, 10, size)[first] + random.uniform(0, 15, recipe.papers)).astype(int)
    appeal = random.lognormal(random.normal(0, 0.3, size)[first], 0.8)
    lengths = random.poisson(recipe.references * random.uniform(0.6, 1.4, size)[first])
    papers, lists = [], []
    for number in range(recipe.papers):
        labels = tuple(sorted({f"c{first[number]:02}", f"c{second[number]:02}"}))
        papers.append(Paper(id=f"p{number}", doi=f"10.5555/{number}", year=int(years[number]), categories=labels))
        if random.random() < recipe.unread:
            continue
        weights = appeal * (years <= years[number]) * (np.arange(recipe.papers) != number)
        if recipe.half_life:
            weights *= 0.5 ** ((years[number] - years) / recipe.half_life)
        cited = _references(weights, first, lengths[number], recipe.clump, random)
        between = (first[cited] + first[number] == 1) & (random.random(len(cited)) >= recipe.planted)
        entries = [Entry(doi=f"10.5555/{each}") for each in cited[~between]] or [Entry(doi="10.5555/outside")]
        lists.append(ReferenceList(paper=f"p{number}", source="drawn", status="complete", packed=pack(entries)))
    categories = tuple(Category(f"c{each:02}", root_causes={f"R{each // 4}": 1}) for each in range(size))
    causes = tuple(RootCause(f"R{each}") for each in range(size // 4 + 1))
    return Corpus(Field("Drawn", root_causes=causes, categories=categories), tuple(papers), tuple(lists))


def _references(
    weights: np.ndarray, groups: np.ndarray, length: int, clump: float, random: np.random.Generator
) -> np.ndarray:
    if not weights.any():
        return np.empty(0, dtype=int)
    shares = weights / weights.sum()
    favourite = shares * (groups == groups[random.choice(len(shares), p=shares)])
    shares = (1 - clump) * shares + clump * favourite / favourite.sum()
    return random.choice(len(shares), min(length, np.count_nonzero(shares)), replace=False, p=shares)


@dataclass(frozen=True)
class FalseAlarms:
    pairs: int  # large enough to test
    significant: float  # the share of those with p < 0.05
    as_poisson: float  # the same, had clumping been ignored
    corpora: float  # the share with any similar pair "fewer than chance"
    clumping: float
    own_category: float  # the share of corpora where this fragmentation test says yes
    similar_categories: float


def false_alarms(recipe: Recipe, seeds: range) -> FalseAlarms:
    p_values, poisson, by_corpus = [], [], []
    for seed in seeds:
        study = Study.of(draw(recipe, seed))
        tested = [pair for pair in all_pairs(study) if pair.q_value is not None]
        p_values += [pair.p_value for pair in tested]
        poisson += list(at_most(np.array([x.citations for x in tested]), np.array([x.expected for x in tested]), 1))
        discovery = any(pair.similar and pair.verdict == "fewer" for pair in tested)
        answers = [test.answer == "yes" for test in check_fragmentation(study).tests]
        by_corpus.append((discovery, null_model(study).clumping, *answers))
    shares = (float(np.mean(np.array(each) < LEVEL)) for each in (p_values, poisson))
    return FalseAlarms(len(p_values), *shares, *np.mean(by_corpus, axis=0).tolist())


def power(recipe: Recipe, seeds: range) -> tuple[float, float]:
    """The share of corpora in which the planted pair is "fewer than chance", and its mean expected citations."""
    pairs = [pair_of(Study.of(draw(recipe, seed)), "c00", "c01") for seed in seeds]
    return float(np.mean([x.verdict == "fewer" for x in pairs])), float(np.mean([x.expected for x in pairs]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=int, default=100, help="How many to draw for each row.")
    seeds = range(parser.parse_args().corpora)
    print("| Corpora | Pairs tested | p < 0.05 | If Poisson | Any discovery | Clumping | Test 1 | Test 2 |")
    print("|---" * 8 + "|")
    for name, recipe in NULLS.items():
        found = false_alarms(recipe, seeds)
        print(
            f"| {name} | {found.pairs:,} | {found.significant:.1%} | {found.as_poisson:.1%} | {found.corpora:.0%} "
            f"| {found.clumping:.2f} | {found.own_category:.0%} | {found.similar_categories:.0%} |"
        )
    print("\n| Planted pair | Expected citations | Found |\n|---|---|---|")
    for name, kept in PLANTED.items():
        share, expected = power(replace(Recipe(), planted=kept), seeds)
        print(f"| {name} | {expected:.0f} | {share:.0%} |")


if __name__ == "__main__":
    main()
