"""The figures of docs/tutorial.md, docs/backtest.md and docs/categories.md, from the files that they describe."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from benchmarks.suggestions import accuracy
from litgap.analysis.backtest.forecast import run_backtest
from litgap.analysis.categories.keywords import from_keywords
from litgap.analysis.gaps.pairs import pair_of
from litgap.analysis.study import Study
from litgap.corpus.storage.store import open_corpus

DOCS = Path(__file__).resolve().parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def vis(real_field):
    return real_field("IEEE VIS", "keywords")


@pytest.mark.slow
def test_the_backtest_follows_the_protocol_and_gives_the_published_figures(vis):
    corpus = open_corpus(vis)
    results = [run_backtest(corpus, until) for until in (2010, 2014, 2018)]
    assert [(each.pairs, round(each.base_rate, 3)) for each in results] == [(2402, 0.118), (4491, 0.096), (6343, 0.073)]
    rows = [line.replace("*", "").split("|")[2:7] for line in page("backtest.md").splitlines() if line.count("|") == 7]
    published = {key.strip(" `"): [float(cell) for cell in cells] for key, *cells in rows if key.startswith(" `")}
    for name in results[0].auc:
        measured = [each.auc[name] for each in results]
        assert published[name] == pytest.approx([*measured, sum(measured) / 3], abs=0.0015)
    assert " | ".join(f"{each.gaps_linked} of {each.gaps}" for each in results) in page("backtest.md")


def test_published_accuracy_of_suggestions(vis):
    found = accuracy(open_corpus(vis))
    hits = (found.top_1, found.top_3, found.largest_1, found.largest_3)
    row = f"| {found.papers:,} | 150 | " + " | ".join(f"{each / found.papers:.1%}" for each in hits)
    assert row in page("categories.md")


def test_the_hair_exports_give_a_map_and_say_that_they_are_too_sparse(run, shared, tmp_path):
    run("init", tmp_path, "--empty")
    for name in ("wos_plain_hair.txt", "scopus_2025_hair.csv"):
        run("-C", tmp_path, "add", shared / "exports" / name)
        first = run("-C", tmp_path, "categorise", "--from", "keywords").stdout.splitlines()[0]
        assert first.startswith("The citations are too sparse")
        assert len(open_corpus(tmp_path).field.categories) >= 20
    assert first.split(". ")[0] in " ".join(page("tutorial.md").split())


def test_synonyms_close_the_top_gap_between_keywords(vis):
    corpus = open_corpus(vis)
    synonyms = {"immersive analytics": ("virtual reality", "augmented reality")}
    joined = from_keywords(corpus.replace(field=replace(corpus.field, synonyms=synonyms))).corpus
    assert pair_of(Study.of(joined), "decision making", "immersive analytics").citations == 1
