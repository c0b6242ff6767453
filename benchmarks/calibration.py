"""How often litgap finds something where nothing is, and how often it finds a planted gap.

Run ``python -m benchmarks.calibration``. The corpora are invented, and are drawn one reference list at a time by
code that shares nothing with the model. With the real fields in ../shared, it tries those too.
"""

import argparse
from dataclasses import dataclass, replace
from hashlib import sha256
from textwrap import wrap

import numpy as np

from litgap.analysis.gaps.findings import find_findings, graded_pairs
from litgap.analysis.gaps.pairs import all_pairs
from litgap.analysis.stats.fragmentation import check_fragmentation
from litgap.analysis.stats.significance import LEVEL
from litgap.analysis.study import Study
from litgap.corpus.corpus import Corpus
from litgap.corpus.field import Category, Field, RootCause
from litgap.corpus.model import Author, Entry, Paper, ReferenceList, pack


@dataclass(frozen=True)
class Recipe:
    """Each ``family`` categories in a row are similar."""

    papers: int = 600
    categories: int = 16
    family: int = 4
    references: float = 5  # a list, on average
    unread: float = 0.2  # the share of papers with no list
    overlap: float = 0  # the share of papers with a second category
    unlabelled: float = 0  # the share whose category is not recorded
    clump: float = 0  # the share of a paper's references that go to one category, drawn at random for that paper
    half_life: float | None = None  # in years, of a paper's appeal
    liking: tuple[float, float] = (1, 1)  # for one's own category: each draws its factor from this range
    similar: float = 1  # the factor on citations between similar categories
    text: bool = False  # families share words, and not a root cause
    themes: float = 1  # the factor on citations between papers of one theme; themes cut across categories
    labs: float = 1  # the factor on citations within a lab, whose papers are in two categories
    planted: float = 1  # the share of the citations between c00 and c01 that is kept
    hub: bool = False  # one paper of c01 is cited by nearly all, and by nobody in c00
    homonym: bool = False  # c01 belongs to the next family, but it and c00 make much use of one word
    cut_short: bool = False  # the lists of c00 and c01 are partial, and the planted citations are in the lost part
    by_doi: bool = False  # c01 has no DOIs, and the lists of c00 and c01 give nothing else


LIKED = Recipe(liking=(1, 30))
# Nothing is to be found in any of these. Each would mislead a model that left out what its name says.
NULLS = {
    "No liking": Recipe(),
    "Own category fivefold": Recipe(liking=(5, 5)),
    "Own category thirtyfold": Recipe(liking=(30, 30)),
    "From none to thirtyfold, by category": LIKED,
    "… and a text affinity": replace(LIKED, text=True),
    "… and papers on one theme cite each other": replace(LIKED, text=True, themes=8),
    "… and half the papers in two categories": replace(LIKED, overlap=0.5),
    "… and a third with no category": replace(LIKED, unlabelled=0.33),
    "… and citations clump by paper": replace(LIKED, clump=0.5),
    "… and labs cite themselves": replace(LIKED, labs=30),
    "… and 300 papers in 6 categories": replace(LIKED, papers=300, categories=6, family=3, text=True),
    "… and 4 categories": replace(LIKED, categories=4, family=2, text=True),
    "… and 2,000 papers, sampled": replace(LIKED, papers=2000, text=True),
    "Appeal halves in 2 years": Recipe(half_life=2),
}
PLANTED = {
    "No citation kept": Recipe(planted=0),
    "An eighth kept": Recipe(planted=1 / 8),
    "An eighth kept, with likings and a text affinity": replace(LIKED, planted=1 / 8, text=True, references=8),
    "An eighth kept, among 4 categories": Recipe(categories=4, family=2, liking=(5, 5), planted=1 / 8, text=True),
    "A quarter kept": Recipe(planted=1 / 4),
}
# The two categories are short of citations, and yet there is no gap between them.
WRONG_REASONS = {
    "One side skips a classic": Recipe(hub=True, references=2),
    "Alike by one word with two senses": Recipe(text=True, similar=8, references=8, homonym=True),
    "The citations are in lists that were cut short": Recipe(planted=1 / 8, cut_short=True),
    "The citations are to papers with no DOI, in lists of DOIs": Recipe(by_doi=True),
}


def draw(recipe: Recipe, seed: int) -> Corpus:
    """Categories differ in size, age, appeal and length of list."""
    random, size, count = np.random.default_rng(seed), recipe.categories, recipe.papers
    shares = np.append([1.5, 1.5], random.uniform(0.3, 1.7, size - 2))
    first = random.choice(size, count, p=shares / shares.sum())
    second = np.where(random.random(count) < recipe.overlap, random.integers(size, size=count), first)
    years = (2000 + random.uniform(0, 10, size)[first] + random.uniform(0, 15, count)).astype(int)
    appeal = random.lognormal(random.normal(0, 0.3, size)[first], 0.8)
    lengths = random.poisson(recipe.references * random.uniform(0.6, 1.4, size)[first])
    other = np.random.default_rng([seed, 1])
    liking, labelled = np.exp(other.uniform(*np.log(recipe.liking), size)), other.random(count) >= recipe.unlabelled
    # A category leans to two of twelve themes, and shares its labs with two others.
    theme = np.where(other.random(count) < 0.7, other.integers(12, size=(size, 2))[first, years % 2], years % 12)
    lab = np.array([other.permutation(size) for _ in range(2)])[other.integers(2, size=count), first]
    lab = lab * 4 + other.integers(4, size=count)
    hub = int(np.flatnonzero(first == 1)[years[first == 1].argmin()]) if recipe.hub else -1
    family = np.where(recipe.homonym & (first == 1), 1, first // recipe.family)
    papers, lists = [], []
    for number, own in enumerate(first):
        labels = tuple(sorted({f"c{own:02}", f"c{second[number]:02}"})) if labelled[number] else ()
        facts = {"doi": f"10.5555/{number}", "year": int(years[number]), "categories": labels}
        if recipe.text:
            words = _abstract(own, family[number], theme[number] if recipe.themes > 1 else None, other)
            facts["abstract"] = words + (" network" * 12 if recipe.homonym and own < 2 else "")
        if recipe.by_doi:
            facts |= {"title": _title(number), "doi": None if own == 1 else facts["doi"]}
        if recipe.labs > 1:
            facts["authors"] = (Author(family=f"Head{lab[number]}"),)
        papers.append(Paper(id=f"p{number}", **facts))
        if random.random() < recipe.unread:
            continue
        weights = appeal * (years <= years[number]) * (np.arange(count) != number)
        if recipe.half_life:
            weights *= 0.5 ** ((years[number] - years) / recipe.half_life)
        for each in {own, second[number]}:
            weights *= np.where((first == each) | (second == each), liking[each], 1)
        weights *= np.where((family == family[number]) & (first != own), recipe.similar, 1)
        weights *= np.where(theme == theme[number], recipe.themes, 1) * np.where(lab == lab[number], recipe.labs, 1)
        cited = _references(weights, first, lengths[number], recipe.clump, random)
        cited = cited[(first[cited] + own != 1) | (random.random(len(cited)) < recipe.planted)]
        if recipe.hub and own and number != hub and years[hub] <= years[number]:
            cited = np.union1d(cited, [hub])
        entries = [Entry(doi=f"10.5555/{each}") for each in cited] or [Entry(doi="10.5555/outside")]
        if recipe.by_doi and own > 1:
            entries = [Entry(title=_title(each), year=int(years[each])) for each in cited] or entries
        status = "partial" if recipe.cut_short and own < 2 else "complete"
        lists.append(ReferenceList(paper=f"p{number}", source="drawn", status=status, packed=pack(entries)))
    causes = () if recipe.text else tuple(RootCause(f"R{each}") for each in range(size // recipe.family + 1))
    coding = [{} if recipe.text else {f"R{each // recipe.family}": 1.0} for each in range(size)]
    categories = tuple(Category(f"c{each:02}", root_causes=coding[each]) for each in range(size))
    return Corpus(Field("Drawn", root_causes=causes, categories=categories), tuple(papers), tuple(lists))


def _title(number: int) -> str:
    return f"An invented study of {' and '.join(wrap(sha256(bytes(number)).hexdigest()[:32], 8))}"


def _abstract(category: int, family: int, theme: int | None, random: np.random.Generator) -> str:
    sources = [(f"own{category}", 20, 10), (f"family{family}", 20, 10), ("common", 300, 20)]
    if theme is not None:
        sources.append((f"theme{theme}", 20, 10))
    return " ".join(f"{name}x{word}" for name, words, used in sources for word in random.integers(words, size=used))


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
class Alarms:
    """The last four are shares of the corpora."""

    pairs: int  # large enough to test
    significant: float  # the share of those with p < 0.05
    own_category: float  # this test of fragmentation says yes
    similar_categories: float
    firm: float  # any pair is
    camps: float  # any holds several categories


def alarms(recipe: Recipe, seeds: range) -> Alarms:
    p_values, by_corpus = [], []
    for seed in seeds:
        study = Study.of(draw(recipe, seed))
        p_values += [pair.p_value for pair in all_pairs(study) if pair.q_value is not None]
        found, answers = find_findings(study), [test.answer == "yes" for test in check_fragmentation(study).tests]
        by_corpus.append((*answers, bool(found.graded("firm")), any(len(x.categories) > 1 for x in found.camps)))
    return Alarms(len(p_values), float(np.mean(np.array(p_values) < LEVEL)), *np.mean(by_corpus, axis=0).tolist())


def grades(recipe: Recipe, seeds: range) -> list[str | None]:
    """That of the pair c00 and c01, in each corpus."""
    found = (graded_pairs(Study.of(draw(recipe, seed))) for seed in seeds)
    return [next((each.grade for each in pairs if (each.a, each.b) == ("c00", "c01")), None) for pairs in found]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="nulls | planted | real", help="Default: all three.")
    parser.add_argument("--corpora", type=int, default=50, help="How many to draw for each row.")
    parser.add_argument("--trials", type=int, default=3, help="Of each kind, in each real field.")
    arguments = parser.parse_args()
    parts, seeds = arguments.parts or ("nulls", "planted", "real"), range(arguments.corpora)
    if "nulls" in parts:
        print("| Field | Pairs tested | p < 0.05 | Own category: yes | Similar: yes | Any firm pair | A camp |")
        print("|---" * 7 + "|")
        for name, recipe in (NULLS | {"Similar ones cited half as readily": replace(LIKED, similar=0.5)}).items():
            pairs, significant, *shares = vars(alarms(recipe, seeds)).values()
            print(f"| {name} | {pairs:,} | {significant:.1%} | {' | '.join(f'{x:.0%}' for x in shares)} |", flush=True)
    if "planted" in parts:
        print("\n| One similar pair | Firm | Suggestive | Explained |\n|---|---|---|---|")
        for name, recipe in (PLANTED | WRONG_REASONS).items():
            given = grades(recipe, seeds)
            shares = [given.count(grade) / len(given) for grade in ("firm", "suggestive", "explained")]
            print(f"| {name} | {' | '.join(f'{x:.0%}' for x in shares)} |", flush=True)
    if "real" in parts:
        from .real_fields import report

        report(arguments.trials)


if __name__ == "__main__":
    main()
