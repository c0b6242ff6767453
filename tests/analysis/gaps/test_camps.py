from dataclasses import replace

import msgspec
import numpy as np
import pytest

from benchmarks.calibration import Recipe, draw
from benchmarks.real_fields import with_citations
from litgap.analysis.gaps.camps import find_camps
from litgap.analysis.gaps.camps_grouping import Flows, camps_of_topics
from litgap.analysis.stats.sample import halves
from litgap.analysis.study import Study

# Two families of four categories, which cite their own family eight times as readily.
DIVIDED = Recipe(papers=300, categories=8, text=True, liking=(12, 12), similar=8)


def flows(found):
    found = np.array(found, dtype=np.float64)
    return Flows(found, np.outer(found.sum(axis=1), found.sum(axis=0)) / found.sum())


def blocks(*sizes, inside, across, own):
    block = np.repeat(np.arange(len(sizes)), sizes)
    return np.where(np.eye(len(block)), own, np.where(block[:, None] == block, inside, across))


def grouped(drawing, testing=None):
    tables = flows(drawing), flows(drawing if testing is None else testing)
    return [sorted(group) for group in camps_of_topics(*tables, np.full(len(drawing), 50))]


def test_topics_that_cite_each_other_are_a_camp():
    assert grouped(blocks(4, 3, inside=20, across=2, own=60)) == [[0, 1, 2, 3], [4, 5, 6]]


def test_topics_that_merely_keep_to_themselves_are_not():
    assert grouped(blocks(8, inside=5, across=0, own=np.linspace(50, 300, 8))) == []


def test_one_topic_is_a_camp_only_if_it_is_far_more_closed():
    assert grouped(blocks(7, 1, inside=20, across=1, own=[*[40] * 7, 300])) == [[7]]
    assert grouped(blocks(7, 1, inside=20, across=12, own=[*[40] * 7, 80])) == []


def test_a_division_that_the_other_half_lacks_is_dropped():
    assert grouped(blocks(4, 3, inside=20, across=2, own=60), blocks(7, inside=10, across=0, own=60)) == []


def test_counts_that_chance_could_give_make_no_camp():
    """Two rings of topics. The likelihood ratio gives p < 0.01, but 2 citations against 6.1 is no surprise."""
    rings = np.kron(np.eye(2), np.roll(np.eye(6), 1, axis=1)) + 2 * np.eye(12)
    rings[0, 6] = rings[7, 1] = 1
    assert [flows(rings * times).is_camp([*range(6)]) for times in (0.8, 2)] == [False, True]


def test_there_are_at_most_six():
    assert 2 <= len(grouped(blocks(*[2] * 8, inside=60, across=1, own=60))) <= 6


@pytest.fixture(scope="module")
def study():
    return Study.of(draw(DIVIDED, 0))


def test_a_planted_division_is_found(study):
    camps = find_camps(study)
    assert sorted(each.categories for each in camps) == [("c00", "c01", "c02", "c03"), ("c04", "c05", "c06", "c07")]
    assert sorted(id for each in camps for id in each.papers) == sorted(study.corpus.positions)
    assert all(each.sentence.startswith(f"Among these 300 papers, the {len(each.papers)} on") for each in camps)


def test_the_counts_are_from_the_half_that_did_not_draw_the_camps(study):
    camp, links = find_camps(study)[0], study.citations
    inside = study.flags([study.corpus.positions[id] for id in camp.papers])
    across = inside[links.citing] != inside[links.cited]
    assert camp.citations == np.count_nonzero(across & ~halves(study)[links.citing]) < camp.expected / 2


def test_a_bridge_has_citations_on_both_sides(study):
    ids = [each.id for each in study.corpus.papers]
    links = [{ids[a], ids[b]} for a, b in zip(study.citations.citing, study.citations.cited, strict=True)]
    for camp in find_camps(study):
        assert len(camp.bridges) == 5
        for bridge in camp.bridges:
            assert bridge in camp.papers
            assert {link <= set(camp.papers) for link in links if bridge in link} == {True, False}


def test_the_order_of_papers_makes_no_difference(study):
    turned = find_camps(Study.of(study.corpus.replace(papers=study.corpus.papers[::-1])))
    assert [replace(each, papers=each.papers[::-1]) for each in turned] == list(find_camps(study))


def test_a_field_needs_no_categories_to_have_camps(study):
    field, papers = study.corpus.field, study.corpus.papers
    bare = study.corpus.replace(
        field=msgspec.structs.replace(field, categories=()),
        papers=(msgspec.structs.replace(each, categories=()) for each in papers),
    )
    assert [each.papers for each in find_camps(Study.of(bare))] == [each.papers for each in find_camps(study)]


def test_one_half_alone_shows_no_camp(study):
    links = study.citations
    kept = halves(study)[links.citing]
    assert find_camps(with_citations(study, links.citing[kept], links.cited[kept])) == ()


@pytest.mark.parametrize("seed", range(3))
def test_a_liking_for_ones_own_category_makes_no_camp_of_several(seed):
    camps = find_camps(Study.of(draw(replace(DIVIDED, liking=(1, 30), similar=1), seed)))
    assert [each for each in camps if each.categories[1:]] == []
