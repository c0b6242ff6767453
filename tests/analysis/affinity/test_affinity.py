import subprocess
import sys

import numpy as np
import pytest
from msgspec.structs import replace

from litgap.analysis.affinity.agreement import check_agreement, pair_agreement
from litgap.analysis.affinity.scores import AFFINITIES, affinities, affinity_kind, available_affinities, likeness
from litgap.analysis.affinity.text_features import text_features, tfidf
from litgap.analysis.gaps.near_synonyms import near_synonyms
from litgap.analysis.gaps.pairs import find_gaps, pair_of
from litgap.analysis.study import Study
from litgap.analysis.wording.method import methods_paragraph
from litgap.analysis.wording.pairs import gaps_summary
from litgap.corpus.field import Category, RootCause
from litgap.corpus.model import Entry
from litgap.corpus.storage.store import create_corpus
from tests.builders import cites, corpus_of, paper

TOPICS = {"A": "glacier ice melt", "B": "glacier ice core", "C": "desert sand dune", "D": "desert sand storm"}


def landscapes(*more, coded=""):
    """A and B are alike by text and by references, and so are C and D."""
    parts = []
    for name, topic in TOPICS.items():
        work = Entry(title=f"An invented handbook of everything about the {topic.split()[0]}", year=1999)
        for copy in "12":
            parts += [paper(name + copy, name, title=f"Survey of {topic}"), cites(name + copy, work)]
    names = [*TOPICS, *(name for each in more for name in each.categories)]
    categories = tuple(Category(name, root_causes={"RC": 1} if name in coded else {}) for name in names)
    return corpus_of(*parts, *more, categories=categories, root_causes=(RootCause("RC"),))


def test_terms_fold_plurals_and_drop_what_says_nothing():
    first = paper(
        "a", title="The 2020 studies of glaciers", abstract="Moraine. © 2020 Invented Press", keywords=("Firn",)
    )
    second = paper("b", title="The 2020 study of a glacier", summary="Firn. © 2020 Invented Press")
    features = tfidf([first, second])
    assert features.terms == ("firn", "glacier", "study")
    assert np.linalg.norm(features.matrix.toarray(), axis=1) == pytest.approx([1, 1])


def test_chinese_titles_share_terms():
    assert "冰川" in tfidf([paper("a", title="高山冰川研究"), paper("b", title="冰川融化")]).terms


@pytest.mark.parametrize("titles", [[], [""], ["the", "of the"], ["one word", "another thing"]])
def test_no_usable_text_gives_no_terms(titles, tmp_path):
    papers = [paper(f"p{number}", title=title) for number, title in enumerate(titles)]
    corpus = create_corpus(tmp_path / "field", corpus_of(*papers))
    assert [text_features(corpus).matrix.shape for _ in range(2)] == [(len(titles), 0)] * 2


def test_a_warm_cache_needs_no_scikit_learn_and_follows_the_text(tmp_path):
    corpus = create_corpus(tmp_path / "field", landscapes())
    cold, warm = text_features(corpus), text_features(corpus)
    assert (warm.terms, warm.matrix.toarray().tolist()) == (cold.terms, cold.matrix.toarray().tolist())
    script = (
        "import sys; from pathlib import Path; from litgap.corpus.storage.store import open_corpus;"
        "from litgap.analysis.affinity.text_features import text_features;"
        "print(len(text_features(open_corpus(Path(sys.argv[1]))).terms), 'sklearn' in sys.modules)"
    )
    said = subprocess.check_output([sys.executable, "-c", script, tmp_path / "field"], text=True, encoding="utf-8")
    assert said.split() == [str(len(cold.terms)), "False"]
    edited = type(corpus)(corpus.field, corpus.papers[:2], (), corpus.origin)
    assert text_features(edited).terms == ("glacier", "ice", "melt", "survey")


def test_text_affinity_is_the_cosine_of_centred_means():
    study = Study.of(landscapes())
    vectors = text_features(study.corpus).matrix.toarray().astype(float)
    means = vectors.reshape(4, 2, -1).mean(axis=1) - vectors.mean(axis=0)
    means /= np.linalg.norm(means, axis=1, keepdims=True)
    assert affinity_kind(study) == "text"
    assert affinities(study) == pytest.approx(means @ means.T, abs=1e-6)


@pytest.mark.parametrize(
    ("kind", "shared"),
    [("text", ("glacier", "ice")), ("references", ("An invented handbook of everything about the glacier",))],
)
def test_like_categories_are_gaps_and_the_likeness_says_why(kind, shared):
    study = Study.of(landscapes(), affinity=kind)
    assert [(pair.a, pair.b) for pair in find_gaps(study)] == [("A", "B"), ("C", "D")]
    why = likeness(study, "A", "B")
    assert (why.shared, why.affinity) == (shared, pair_of(study, "A", "B").affinity)
    assert shared[0] in why.sentence
    assert "different ways" in likeness(study, "A", "C").sentence


def test_without_root_causes_a_gap_is_thin_where_chance_predicts_little():
    assert all(pair.thin and pair.checked == 8 for pair in find_gaps(Study.of(landscapes())))
    assert [pair.thin for pair in find_gaps(Study.of(landscapes(), min_expected=0))] == [False, False]
    assert [pair.thin for pair in find_gaps(Study.of(landscapes(coded="AC")))] == [False]


def test_two_categories_are_never_alike_by_text_and_the_summary_says_why():
    corpus = landscapes()
    two = corpus_of(*corpus.papers[:4], categories=corpus.field.categories[:2])
    assert pair_of(Study.of(two), "A", "B").affinity == -1
    assert "so few categories" in gaps_summary(Study.of(two))


def test_categories_with_no_text_are_not_alike():
    study = Study.of(landscapes(paper("e", "E", title=""), paper("f", "F", title="")))
    pair = pair_of(study, "E", "F")
    assert (pair.affinity, pair.gap, pair.marks) == (0, False, ("not scored by text",))
    assert likeness(study, "E", "A").sentence.startswith("E has no text")


def test_a_root_cause_likeness_adds_up(bundled):
    why = likeness(Study.of(bundled), "mcp", "toctou")
    assert (why.shared, why.affinity) == (("RC2",), pytest.approx(0.447, abs=0.001))


@pytest.mark.parametrize("kind", AFFINITIES)
def test_every_affinity_keeps_the_invariants(kind, bundled):
    study, affinity = Study.of(bundled, affinity=kind), AFFINITIES[kind]
    matrix, field = affinity.matrix(study), bundled.field
    assert (matrix == matrix.T).all()
    assert (abs(matrix) <= 1).all()
    assert (matrix.diagonal()[affinity.scored(study)] == 1).all()
    assert affinity.may_apply(study)
    assert affinity.method(study) in methods_paragraph(study)
    assert affinity.matrix(study, study.membership) == pytest.approx(matrix)
    for a, b in [(0, 1), (5, 2), (3, 16)]:
        assert affinity.explain(study, a, b).affinity == affinity.explain(study, b, a).affinity == matrix[a, b]
    renamed = tuple(replace(each, name=f"Other {each.id}") for each in field.categories[::-1])
    turned = bundled.replace(field=replace(field, categories=renamed), papers=bundled.papers[::-1])
    assert affinity.matrix(Study.of(turned))[::-1, ::-1] == pytest.approx(matrix, abs=1e-6)
    assert affinity.matrix(Study.of(corpus_of())).shape == (0, 0)


def test_where_the_affinities_agree():
    study = Study.of(landscapes(coded="ABC"))
    result = check_agreement(study)
    assert [(each.a + each.b, each.all_agree) for each in result.gaps] == [("AB", True), ("AC", False), ("BC", False)]
    assert result.gaps[1].similar == ("root-causes",)
    assert "agree on 1 of 3 gaps" in result.sentence
    assert [(first, second) for first, second, rho in result.correlations if rho > 0.8] == [("text", "references")]
    assert pair_agreement(study, "D", "C").sentence.endswith("Not scored by root causes.")


def test_one_affinity_agrees_with_nothing():
    study = Study.of(corpus_of(paper("a", "A", title=""), paper("b", "B", title="")))
    assert available_affinities(study) == ("root-causes",)
    assert not check_agreement(study).gaps[0].all_agree


@pytest.mark.parametrize(
    ("a", "b", "affinity", "marked"),
    [
        ("Rendering of volumes", "volume rendering", None, True),
        ("VR", "virtual reality", None, True),
        ("virtual reality", "virtual environments", 0.9, True),
        ("virtual reality", "virtual environments", 0.1, False),
        ("virtual reality", "virtual environments", None, False),
        ("virtual reality", "haptics", 0.9, False),
    ],
)
def test_near_synonyms(a, b, affinity, marked):
    scores = np.full((5, 5), 0.3)
    scores[0, 1] = scores[1, 0] = affinity or 0
    found = near_synonyms([Category(name) for name in (a, b, "one", "two", "three")], scores if affinity else None)
    assert np.argwhere(found).tolist() == [[0, 1], [1, 0]] * marked
