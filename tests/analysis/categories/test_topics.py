import random

import numpy as np
import pytest
from msgspec.structs import replace

from benchmarks.calibration import Recipe, draw
from litgap.analysis.affinity.scores import affinity_kind
from litgap.analysis.categories.phrases import typical_phrases
from litgap.analysis.categories.sources import categorise, usual_source
from litgap.analysis.categories.topics import draw_topics, groups_of, topic_labels
from litgap.analysis.study import Study
from litgap.corpus.edits.category_queries import set_query
from litgap.corpus.errors import BadValueError
from tests.builders import corpus_of, paper
from tests.topics import topical

DRAWN = draw(Recipe(papers=240, categories=8, family=1, text=True), 0)
BARE = DRAWN.replace(
    field=replace(DRAWN.field, categories=()), papers=(replace(each, categories=()) for each in DRAWN.papers)
)


def parts(corpus):
    return {frozenset(p.id for p in corpus.papers if each.id in p.categories) for each in corpus.field.categories}


@pytest.fixture(scope="module")
def sorted_out():
    return categorise(BARE).corpus


def test_the_default_finds_the_planted_topics_though_more_were_asked_for(sorted_out):
    assert {each.source for each in sorted_out.field.categories} == {"topics"}
    assert parts(sorted_out) == parts(DRAWN)


def test_another_seed_draws_the_same_topics():
    groups = groups_of(draw_topics(Study.of(BARE), seed=1))
    assert {frozenset(BARE.papers[row].id for row in rows) for rows in groups} == parts(DRAWN)


def test_neither_citations_nor_order_make_a_difference(sorted_out):
    other = categorise(BARE.replace(papers=BARE.papers[::-1], lists=())).corpus
    assert (other.field, other.papers[::-1]) == (sorted_out.field, sorted_out.papers)


def test_a_second_run_changes_nothing(sorted_out):
    again = categorise(sorted_out)
    assert (again.corpus.field, again.corpus.papers, again.added) == (sorted_out.field, sorted_out.papers, ())


def test_stored_topics_are_the_ones_that_analyses_use(sorted_out):
    first, second = (each.id for each in sorted_out.field.categories[:2])
    papers = [replace(p, categories=(second,)) if p.categories == (first,) else p for p in sorted_out.papers]
    assert 0 not in topic_labels(Study.of(sorted_out.replace(papers=papers)))


def test_the_source_used_before_stays():
    tagged = corpus_of(*(replace(each, keywords=(each.id[:-1],)) for each in topical()))
    assert usual_source(tagged) == "topics"
    assert usual_source(set_query(tagged, "Ice", "ice")) == "query"
    for source in ("keywords", "clusters", "topics"):
        assert f"from {source}" in categorise(categorise(tagged, source).corpus).summary
    assert "from keywords" in categorise(categorise(tagged).corpus, index_terms=True).summary


def test_a_released_corpus_keeps_its_source():
    assert usual_source(corpus_of(paper("a", "x", categorised_by="litgap clusters"))) == "clusters"


def test_replacing_scored_categories_leaves_an_affinity_that_works(bundled):
    study = Study.of(categorise(bundled, replace=True).corpus)
    assert (affinity_kind(study), study.scoring.threshold) == ("text", None)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"source": "stars"}, "cannot come from"), ({"most": 0}, "below 1"), ({"source": "query"}, "has a query")],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(BadValueError, match=message):
        categorise(BARE, **options)


def test_names_are_as_authors_write_them():
    """Every paper holds the search term, and one publisher signs all of a group's."""
    subjects = {
        "visual analytics": (
            "Visual Analytics",
            "We use visual analytics. (C) 2015 Elsevier B.V. All rights reserved.",
        ),
        "Parkinson's disease": ("Parkinson's Disease (PD)", "The risk of Parkinson's disease (PD) rises."),
        "female pattern hair loss": ("Female Pattern Hair Loss", "We treat female pattern hair loss."),
    }
    chance = random.Random(0)
    papers = [
        paper(f"p{number}{n}", title=f"Capture-Recapture: {title} in x{chance.random()}", abstract=abstract)
        for number, (title, abstract) in enumerate(subjects.values())
        for n in range(8)
    ]
    study = Study.of(corpus_of(*papers))
    phrases = typical_phrases(study, [study.by_id[start : start + 8] for start in (0, 8, 16)])
    assert [each[0] for each in phrases] == list(subjects)
    assert {"pd", "elsevier", "reserved"}.isdisjoint(phrase.lower() for each in phrases for phrase in each)
    assert not any("capture" in each[0] for each in phrases)


def phrases_of(*groups):
    """Each group is a list of papers' details."""
    papers = [paper(f"p{g}{n:02}", **details) for g, group in enumerate(groups) for n, details in enumerate(group)]
    study = Study.of(corpus_of(*papers))
    rows = [[study.corpus.positions[f"p{g}{n:02}"] for n in range(len(group))] for g, group in enumerate(groups)]
    return typical_phrases(study, list(map(np.array, rows)))


def titled(*counts):
    return [{"title": title} for title, times in counts for _ in range(times)]


def test_two_topics_do_not_lead_with_two_forms_of_one_phrase():
    cats, methods, _ = phrases_of(
        titled(("Camera traps: leopards", 5), ("Camera traps", 5)),
        titled(("Camera trapping: likelihood", 5), ("Camera trapping", 3), ("Priors", 2)),
        titled(("Salmon", 10)),
    )
    assert (cats[0], methods[:2]) == ("camera traps", ["likelihood", "camera trapping"])


def test_the_fields_own_word_may_recur_in_a_name():
    first, _ = phrases_of(
        [*titled(("Visual analytics", 12), ("Information", 4)), *[{"keywords": ("information visualization",)}] * 6],
        titled(("Visualization: volumes", 20)),
    )
    assert first[:2] == ["visual analytics", "information visualization"]


def test_a_keyword_that_lost_its_plural_gets_it_back():
    folded, ill, _ = phrases_of(
        [{"title": f"X{n}", "keywords": ("immersive analytic",)} for n in range(6)],
        [{"title": f"Y{n}", "keywords": ("global pandemic",)} for n in range(6)],
        [{"title": "Dashboards", "abstract": "We use analytics in a pandemic."}] * 6,
    )
    assert (folded[0], ill[0]) == ("immersive analytics", "global pandemic")
