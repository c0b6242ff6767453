from dataclasses import replace

import numpy as np
import pytest

from litgap.analysis.gaps.camps import Camp
from litgap.analysis.gaps.findings import find_findings
from litgap.analysis.gaps.pairs import all_pairs, find_gaps
from litgap.analysis.study import Study
from litgap.analysis.views.drawing import NO_GROUP, Colouring
from litgap.analysis.views.heatmap import MOST_ROWS, matrix_of
from litgap.analysis.views.maps import MOST_CATEGORIES, MOST_GAPS, is_large, map_of_field, map_of_root_causes
from litgap.analysis.views.ordering import seriated
from litgap.analysis.views.paper_map import MOST_PAPERS, map_of_papers
from litgap.corpus.field import Category, GapNote, RootCause
from litgap.corpus.model import Entry
from litgap.corpus.storage.store import create_corpus, editing, open_corpus
from tests.app.charts.reading import large_field
from tests.builders import cites, corpus_of, paper


@pytest.fixture(scope="module")
def study(bundled):
    return Study.of(bundled)


@pytest.fixture(scope="module")
def large():
    return large_field()


def joined(shown, *kinds):
    return {(line.a.id, line.b.id) for line in shown.lines if line.kind in kinds}


def gaps_on(shown):
    return joined(shown, "firm", "suggestive", "thin")


def places(shown):
    return {node.id: (node.x, node.y) for node in shown.nodes}


def test_a_field_too_small_to_test_keeps_every_lead_in_view(study):
    shown = map_of_field(study)
    assert joined(shown, "citations") == {(pair.a, pair.b) for pair in all_pairs(study) if pair.citations}
    assert joined(shown, "thin") == gaps_on(shown) == {(pair.a, pair.b) for pair in find_gaps(study)}
    assert "7 papers have no complete reference list" in shown.caption
    without = map_of_field(study, thin=False)
    assert gaps_on(without) == set()
    assert "too thin to tell: 27 pairs" in without.caption


def test_a_link_tells_which_way_its_citations_run():
    study = Study.of(corpus_of(paper("a", "x"), paper("b", "y"), paper("c", "y"), cites("b", "a"), cites("c", "a")))
    [line] = map_of_field(study).lines
    assert (line.name, line.facts) == ("x and y", "2 citations · 0 by the first, 2 by the second")


def test_a_dismissed_gap_is_off_the_map():
    parts = paper("a", "x"), paper("b", "y"), cites("a"), cites("b")
    assert gaps_on(map_of_field(Study.of(corpus_of(*parts)), thin=True)) == {("x", "y")}
    dismissed = corpus_of(*parts, gap_notes=(GapNote("x", "y", "Unrelated", dismissed=True),))
    assert gaps_on(map_of_field(Study.of(dismissed), thin=True)) == set()


def test_filters_say_what_they_hide(study):
    shown = map_of_field(study, only=["mcp", "toctou", "access-control"])
    assert joined(shown, "citations") == {("access-control", "mcp")}
    assert "3 of 17 categories are shown (14 filtered out)" in shown.caption


@pytest.mark.parametrize("draw", [map_of_field, map_of_root_causes, map_of_papers])
def test_nothing_moves_under_a_date_a_filter_or_other_settings(bundled, study, draw):
    usual = places(draw(study))
    earlier = places(draw(Study.of(bundled, as_of="2025-06"), study))
    assert 3 < len(earlier) < len(usual)
    assert earlier.items() <= usual.items()
    assert places(draw(study, only=list(usual)[-3:])).items() <= usual.items()
    assert places(draw(Study.of(bundled, threshold=0.9, weights={"RC1": 0}))) == usual


def test_a_large_field_shows_its_strongest_links_and_says_so(large):
    shown, gaps = map_of_field(large, thin=True), find_findings(large).graded("firm", "suggestive", "thin")
    linked = sum(bool(pair.citations) for pair in all_pairs(large))
    assert len(joined(shown, "citations")) <= 2 * 160 + 40 < linked
    heaviest = max(all_pairs(large), key=lambda pair: pair.citations)
    assert (heaviest.a, heaviest.b) in joined(shown, "citations")
    assert f"Citations join {linked:,} pairs" in shown.caption
    assert "may still cite each other" in shown.caption
    assert gaps_on(shown) == {(pair.a, pair.b) for pair in gaps[:MOST_GAPS]}
    assert f"{MOST_GAPS} of {len(gaps):,} similar pairs" in shown.caption
    assert (gaps[-1].a, gaps[-1].b) in gaps_on(map_of_field(large, selected=[gaps[-1].a], thin=True))


def test_too_many_categories_are_capped_but_never_the_selected_one():
    study = large_field(categories=260, papers=400)
    shown = map_of_field(study, selected=["c259"])
    assert MOST_CATEGORIES < len(shown.nodes) < 260
    assert "c259" in places(shown)
    assert f"{260 - len(shown.nodes)} too small to fit" in shown.caption


def test_the_root_cause_map_joins_categories_to_their_causes(study):
    shown = map_of_root_causes(study)
    assert joined(shown, "addresses") == {(each.id, cause) for each in study.categories for cause in each.root_causes}
    assert "3 categories" in shown.caption


def test_camps_colour_the_map_in_place_of_root_causes(monkeypatch):
    study = Study.of(corpus_of(paper("a", "x"), paper("b", "x"), paper("c", "y"), paper("d", "y")))
    camps = tuple(Camp(name, papers, (), (), 0, 9.0, (), "") for name, papers in (("ice", "ab"), ("fire", "c")))
    found = replace(find_findings(study), camps=camps)
    monkeypatch.setattr("litgap.analysis.views.maps.find_findings", lambda study: found)
    shown = map_of_field(study)
    assert {node.id: dict(node.shares) for node in shown.nodes} == {"x": {0: 1.0}, "y": {1: 0.5, NO_GROUP: 0.5}}
    assert shown.colouring == Colouring(("Camp: ice", "Camp: fire"), "In no camp")


def test_a_field_without_root_causes_has_no_map_of_them():
    assert map_of_root_causes(Study.of(corpus_of(paper("a", "x"), root_causes=()))).nodes == ()


def test_the_map_keeps_its_arrangement_when_a_paper_is_added(bundled, study, tmp_path):
    create_corpus(tmp_path, bundled)
    new = paper("new", "toctou", year=2026)
    references = cites("new", *(Entry(arxiv=each.arxiv) for each in study.papers_in("jailbreak", "isolation")))
    with editing(tmp_path) as editor:
        editor.save(bundled.replace(papers=(*bundled.papers, new), lists=(*bundled.lists, references)), "add")
    for _ in range(2):  # from the edition's own map, and then from the one that was remembered
        after = Study.of(open_corpus(tmp_path))
        assert places(map_of_field(after)) == places(map_of_field(study))
    assert ("isolation", "toctou") in joined(map_of_field(after), "citations")


def test_the_paper_map_has_every_citation_of_a_small_corpus(study):
    shown = map_of_papers(study)
    assert (len(shown.nodes), len(shown.lines), is_large(study)) == (39, 81, False)
    assert joined(shown, "cites") == {(each.citing.id, each.cited.id) for each in study.citations}


def test_a_capped_pair_keeps_the_one_citation_that_joins_it():
    parts = [paper(f"{side}{n}", side) for side in "xy" for n in range(100)]
    lists = [cites(f"{side}{n}", f"{side}{n + 1}") for side in "xy" for n in range(70)]
    study = Study.of(corpus_of(*parts, *lists, cites("x99", "y99")))
    shown = map_of_papers(study, categories=["x", "y"])
    assert is_large(study)
    assert len(shown.nodes) == MOST_PAPERS
    assert ("x99", "y99") in joined(shown, "cites")
    assert f"Of 200 papers the map has room for {MOST_PAPERS}" in shown.caption
    assert "x95" in places(map_of_papers(study, selected=["x95"])).keys() - places(map_of_papers(study)).keys()


def test_the_matrix_has_each_pair_once_in_its_own_cell(study):
    matrix = matrix_of(study)
    ids = [category.id for category in matrix.categories]
    assert len(matrix.cells) == 136
    assert all({ids[cell.row], ids[cell.column]} == {cell.pair.a, cell.pair.b} for cell in matrix.cells)
    assert matrix.unscored == {"isolation", "systems-framing", "jailbreak"}
    assert matrix_of(study.rescored(weights={"RC2": 0})).categories == matrix.categories


def test_the_matrix_puts_alike_categories_together():
    kinds = tuple(Category(f"c{n}", root_causes={f"R{n % 3}": 1.0}) for n in range(9))
    causes = tuple(RootCause(f"R{n}") for n in range(3))
    corpus = corpus_of(*(paper(each.id, each.id) for each in kinds), categories=kinds, root_causes=causes)
    order = [min(each.root_causes) for each in matrix_of(Study.of(corpus)).categories]
    assert [len(set(order[start : start + 3])) for start in (0, 3, 6)] == [1, 1, 1]


def test_a_large_matrix_keeps_the_top_gaps_and_the_chosen_pair(large):
    matrix = matrix_of(large)
    assert len(matrix.categories) == MOST_ROWS
    top = find_findings(large).graded("firm", "suggestive", "thin")[: MOST_ROWS // 2]
    assert {(x.a, x.b, x.grade) for x in top} <= {(cell.pair.a, cell.pair.b, cell.grade) for cell in matrix.cells}
    assert f"{MOST_ROWS} of 160 categories are shown: those of the top findings" in matrix.caption
    assert {"c158", "c159"} <= {each.id for each in matrix_of(large, needed=("c158", "c159")).categories}


def test_ordering_recovers_a_line():
    spots = np.array([3, 20, 0, 21, 1, 2])
    affinity = 1 - np.abs(spots[:, None] - spots) / 21
    assert spots[seriated(affinity)].tolist() in ([0, 1, 2, 3, 20, 21], [21, 20, 3, 2, 1, 0])
