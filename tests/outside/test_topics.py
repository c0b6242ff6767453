"""Topics, camps and proposed merges on real fields, against what is known of them."""

import re

import pytest

from benchmarks.topics import agreement, camp_labels, redrawn
from litgap.analysis.categories.merges import propose_merges
from litgap.analysis.categories.topics import topic_labels
from litgap.analysis.gaps.camps import find_camps
from litgap.analysis.study import Study
from litgap.corpus.storage.store import open_corpus


@pytest.fixture(scope="module")
def vis(real_field):
    return Study.of(open_corpus(real_field("IEEE VIS", "topics")))


@pytest.fixture(scope="module")
def recapture(real_field):
    return Study.of(open_corpus(real_field("Capture-recapture", "topics")))


def phrases(study):
    return {phrase for each in study.categories for phrase in each.name.split(", ")}


def share_in(camp, papers):
    return len({each.id for each in papers}.intersection(camp.papers)) / len(papers)


def test_topics_cover_the_field_and_are_named_as_authors_write(vis, recapture):
    for study in (vis, recapture):
        assert 6 <= len({frozenset(each.name.split(", ")) for each in study.categories}) == len(study.categories) <= 30
        assert all(len(each.categories) == 1 for each in study.corpus.papers)
        assert not re.search("elsevier|reserved|rights|wiley", " ".join(x.description for x in study.categories), re.I)
    assert {"visual analytics", "volume rendering", "parallel coordinates"} <= phrases(vis)
    assert {"visual analytic", "visualization"}.isdisjoint(phrases(vis))
    assert {"Ursus americanus", "camera traps"} <= phrases(recapture)
    assert not [each for each in phrases(recapture) if re.fullmatch(r"(capture|mark|recapture|\W)+", each)]


def test_ieee_vis_is_its_two_old_tracks(vis):
    information, scientific = find_camps(vis)
    papers = [each for each in vis.corpus.papers if each.doi]
    assert share_in(information, [each for each in papers if re.search("/(infvis|vast)", each.doi)]) > 0.95
    assert share_in(scientific, [each for each in papers if "/visual." in each.doi]) > 0.7
    assert "volume rendering" in scientific.name


def test_another_seed_gives_much_the_same(vis):
    topics, camps = redrawn(vis, 1)
    assert agreement([topics, topic_labels(vis)]) > 0.7
    assert 0.85 < agreement([camp_labels(vis.corpus, each) for each in (camps, find_camps(vis))]) < 1


def test_epidemiology_stands_apart_in_capture_recapture(recapture):
    def published_in(pattern):
        return [each for each in recapture.corpus.papers if re.search(pattern, each.venue or "", re.I)]

    camps, medical = find_camps(recapture), published_in("epidemiol|public health|lancet|bmj")
    camp = max(camps, key=lambda each: share_in(each, medical))
    assert 2 <= len(camps) <= 6
    assert share_in(camp, medical) > 0.9 > 0.1 > share_in(camp, published_in("ecolog|wildlife"))
    assert camp.citations < camp.expected / 3


def test_sibling_keywords_are_proposed_for_merging(real_field):
    merges = propose_merges(Study.of(open_corpus(real_field("Capture-recapture", "keywords"))))
    assert {"bayesian-analysis", "bayesian-inference"} in [{each.a, each.b} for each in merges]
    assert len(merges) < 30
