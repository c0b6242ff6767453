"""A planted gap between two topics, where the test decides what other seeds draw."""

import numpy as np
import pytest
from msgspec.structs import replace

from benchmarks.calibration import Recipe, draw
from litgap.analysis import Study
from litgap.analysis.categories.topics import topic_labels
from litgap.analysis.gaps.findings import graded_pairs
from litgap.corpus.edits.category_sources import TOPICS, made_from

DRAWN = draw(Recipe(planted=1 / 8, references=8, text=True), 0)
CORPUS = DRAWN.replace(
    field=replace(DRAWN.field, categories=tuple(made_from(TOPICS, each) for each in DRAWN.field.categories))
)


def same(labels):
    return labels


def swallowed(labels):
    """The first side stays together, inside a topic that is another family's."""
    return np.where(np.isin(labels, (0, 8, 9, 10, 11)), 8, labels)


def scattered(labels, over=(8, 8, 12, 13)):
    labels = labels.copy()
    labels[labels == 0] = np.resize(over, np.count_nonzero(labels == 0))
    return labels


def scattered_nearby(labels):
    return scattered(labels, (0, 0, 2, 3))


def finding(*draws):
    study = Study.of(CORPUS.replace())
    for seed, change in enumerate(draws, 1):
        labels = np.unique(change(topic_labels(study)), return_inverse=True)[1]
        study.cached(("topics", seed), lambda labels=labels: labels)
    return next(each for each in graded_pairs(study) if (each.a, each.b) == ("c00", "c01"))


@pytest.mark.parametrize("draws", [(same, swallowed), (same, scattered), (scattered_nearby, scattered_nearby)])
def test_a_pair_stands_if_its_sides_are_steady_or_always_alike(draws):
    assert finding(*draws).grade == "firm"


def test_a_pair_that_no_other_seed_finds_similar_falls():
    found = finding(swallowed, swallowed)
    assert found.grade == "explained"
    assert found.sentence.endswith("The nearest topics drawn from other seeds are not similar.")


def test_a_ragbag_that_is_alike_in_only_one_draw_falls():
    found = finding(scattered_nearby, scattered)
    assert found.grade == "explained"
    assert "“c00” is no steady topic" in found.sentence
