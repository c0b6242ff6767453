from collections import Counter
from dataclasses import replace

import pytest

from benchmarks.calibration import Recipe, draw
from litgap.analysis.gaps.pairs import all_pairs, dismissed_gaps, find_gaps, pair_of, rechecked_gaps
from litgap.analysis.gaps.recheck import recheck
from litgap.analysis.study import Study
from litgap.analysis.wording.method import method_text, methods_paragraph, settings_in_force
from litgap.analysis.wording.pairs import chance_sentence, gap_sentence, gaps_summary
from litgap.corpus.errors import BadValueError
from litgap.corpus.field import Category, GapNote, RootCause
from litgap.corpus.storage.store import create_corpus
from tests.builders import cites, corpus_of, paper


@pytest.fixture(scope="module")
def study(bundled):
    return Study.of(bundled)


def test_the_bundled_statuses_and_gaps(study):
    statuses = Counter(pair.status for pair in all_pairs(study))
    assert statuses == {"linked": 36, "silent": 75, "partly-checked": 23, "unchecked": 2}
    gaps = find_gaps(study)
    assert [pair.thin for pair in gaps] == [False] * 11 + [True] * 16
    assert [pair.rank for pair in gaps] == list(range(1, 28))
    assert list(gaps) == sorted(gaps, key=lambda pair: (pair.thin, -pair.affinity, -pair.checked, pair.a, pair.b))
    assert gaps == all_pairs(study)[:27]
    assert sum(pair.affinity == 0.4 for pair in gaps) == 2
    assert {pair.verdict for pair in gaps} == {"too-small", "untestable"}


def test_a_pair_is_the_same_either_way_round(study):
    pair = pair_of(study, "toctou", "mcp")
    assert pair == pair_of(study, "mcp", "TOCTOU")
    assert (pair.status, pair.checked, pair.possible) == ("partly-checked", 4, 10)
    with pytest.raises(BadValueError, match="given twice"):
        pair_of(study, "mcp", "mcp")


def test_other_settings_do_not_disturb_the_first(study):
    before = all_pairs(study)
    counts = [sum(pair.gap for pair in all_pairs(study.rescored(threshold=step / 20))) for step in range(21)]
    assert counts == sorted(counts, reverse=True)
    assert counts[8] == 27 > counts[9]
    assert all_pairs(study) == before


def test_a_category_with_no_root_cause_is_marked(study):
    uncoded = {category.id for category in study.categories if not category.root_causes}
    assert "isolation" in uncoded
    for pair in all_pairs(study):
        assert set(pair.unscored) == uncoded & {pair.a, pair.b}
        assert ("not scored by root cause" in pair.marks) == bool(pair.unscored)


def test_a_dismissed_gap_leaves_the_list_and_is_counted():
    papers = [paper(name, name) for name in "ABC"]
    study = Study.of(corpus_of(*papers, gap_notes=(GapNote("B", "A", "Same topic", dismissed=True),)))
    assert [(pair.a, pair.b, pair.rank) for pair in find_gaps(study)] == [("A", "C", 1), ("B", "C", 2)]
    assert [(pair.note, pair.rank, pair.marks) for pair in dismissed_gaps(study)] == [
        ("Same topic", None, ("dismissed",))
    ]
    assert gaps_summary(study).endswith("1 gap was dismissed.")


SENTENCES = {
    "unread": (
        [],
        "Among these 2 papers, no known citation joins A (1 paper) and B (1); 0 of 2 chances were checked; "
        "with fewer than four categories, this cannot be tested against chance.",
    ),
    "linked": (
        [cites("a", "b"), cites("b")],
        "Among these 2 papers, 1 citation joins A (1 paper) and B (1); 2 of 2 chances were checked; "
        "with fewer than four categories, this cannot be tested against chance.",
    ),
    "joined by a paper": (
        [paper("c", "A", "B"), cites("a"), cites("b"), cites("c")],
        "Among these 3 papers, no citation joins A (2 papers) and B (2), which share 1 paper; 6 of 6 chances were "
        "checked; with fewer than four categories, this cannot be tested against chance.",
    ),
}


@pytest.mark.parametrize(("parts", "sentence"), SENTENCES.values(), ids=SENTENCES)
def test_a_sentence_for_each_status(parts, sentence):
    study = Study.of(corpus_of(paper("a", "A"), paper("b", "B"), *parts))
    assert gap_sentence(study, pair_of(study, "A", "B")) == sentence


def test_a_sentence_states_its_date_and_a_pair_with_no_chance():
    study = Study.of(corpus_of(paper("a", "A"), paper("c", "A"), paper("b", "B", year=2024)), as_of="2021")
    assert gap_sentence(study, pair_of(study, "A", "B")) == (
        "Among these 2 papers (as of 2021), no citation joins A (2 papers) and B (0); "
        "neither had a chance to cite the other."
    )


def test_a_bundled_gap_in_a_sentence(study):
    pair = find_gaps(study)[1]
    sentence = gap_sentence(study, pair)
    assert sentence.startswith("Among these 39 papers, no citation joins ")
    assert sentence.endswith(" (1); 6 of 7 chances were checked; too few to tell from chance.")
    assert "too small to tell: even silence would surprise only where about 3" in chance_sentence(study, pair)


def test_a_significant_gap_says_so():
    study = Study.of(draw(Recipe(papers=200, categories=8, planted=0), 0))
    (gap,) = find_gaps(study)
    assert f"fewer than chance predicts ({gap.expected:.1f}; q < 0.0001)." in gap_sentence(study, gap)
    assert chance_sentence(study, gap).endswith("fewer than chance.")
    assert chance_sentence(study, replace(gap, verdict="as-chance")).endswith("not significantly fewer than chance.")
    assert "The silence is significant for 1 gap." in gaps_summary(study)


def keyword_corpus(*parts, terms=True):
    categories = tuple(
        Category(name, root_causes={"RC": 1}, terms=(term,) * terms)
        for name, term in (("A", "colour map"), ("B", "glyph"))
    )
    own = (paper("a", "A"), paper("b", "B"), cites("b"))
    return corpus_of(*own, *parts, categories=categories, root_causes=(RootCause("RC"),))


RECHECKS = {
    "cited": ([paper("t", title="Placing Glyphs"), cites("a", "t")], 1, 0),
    "citing": ([paper("t", title="On color-maps"), cites("t", "b")], 1, 0),
    "a longer keyword": ([paper("t", keywords=("star glyphs",)), cites("a", "t")], 1, 0),
    "both terms": ([paper("t", title="Colour maps for glyphs")], 0, 1),
    "a term and a keyword": ([paper("t", "A", title="A glyph")], 0, 1),
}


@pytest.mark.parametrize(("parts", "citations", "shared"), RECHECKS.values(), ids=RECHECKS)
def test_titles_take_a_keyword_gap_off_the_list(parts, citations, shared):
    study = Study.of(keyword_corpus(*parts))
    (pair,) = rechecked_gaps(study)
    assert find_gaps(study) == ()
    assert (pair.gap, pair.citations, pair.marks) == (False, 0, ("joined on recheck",))
    found = recheck(study, "A", "B")
    assert (found.joined, found.added, len(found.citations), len(found.shared_papers)) == (True, 1, citations, shared)
    assert gap_sentence(study, pair).endswith("but papers with these terms in their titles or keywords do join them.")
    assert "1 more pair is off the list" in gaps_summary(study)


def test_part_of_a_word_does_not_join_a_pair():
    study = Study.of(keyword_corpus(paper("t", title="Hieroglyphs"), cites("a", "t")))
    assert len(find_gaps(study)) == 1
    assert not recheck(study, "A", "B").joined


def test_categories_without_terms_are_not_rechecked():
    study = Study.of(keyword_corpus(paper("t", title="A B colour map glyph"), terms=False))
    assert len(find_gaps(study)) == 1
    assert recheck(study, "A", "B") is None


def test_the_recheck_is_the_same_from_the_cache(tmp_path):
    corpus = create_corpus(tmp_path / "field", keyword_corpus(*RECHECKS["cited"][0]))
    cold, warm = (rechecked_gaps(Study.of(corpus)) for _ in range(2))
    assert len(cold) == 1
    assert warm == cold


def test_the_method_follows_the_settings(study):
    other = study.rescored(threshold=0.55, stage_bonus=0.2, min_checked=7, weights={"RC2": 3})
    for text in (" ".join(section.text for section in method_text(other)), methods_paragraph(other)):
        assert "at least 0.55" in text
        assert "plus 0.2 " in text
        assert "fewer than 7 checked" in text
    assert "RC2 × 3" in dict(settings_in_force(other))["Root-cause weights"]
    assert "TF-IDF" in methods_paragraph(study.rescored(affinity="text"))
