"""Graded findings on invented fields, where the right answer is known."""

import json
from dataclasses import replace as varied

import pytest
from msgspec.structs import replace

from benchmarks.calibration import LIKED, NULLS, WRONG_REASONS, Recipe, draw
from litgap.analysis import Study, find_findings, find_gaps, finding_of
from litgap.analysis.gaps import findings
from litgap.analysis.gaps.findings import findings_record, graded_pairs
from litgap.analysis.gaps.one_word import without_word
from litgap.analysis.gaps.pair_table import pair_table
from litgap.analysis.gaps.pairs import pair_of
from litgap.analysis.stats.sample import halves
from litgap.analysis.wording.findings import pair_sentence
from litgap.corpus.edits.categories import split_category
from litgap.corpus.field import MOST_CATEGORIES, Category, GapNote
from litgap.corpus.model import Author
from litgap.corpus.storage.store import create_corpus, editing, open_corpus
from tests.builders import cites, corpus_of, paper

PLANTED = Recipe(planted=1 / 8, references=8)


def of_the_pair(corpus):
    return next((each for each in graded_pairs(Study.of(corpus)) if (each.a, each.b) == ("c00", "c01")), None)


def fallen(finding):
    return [check.name for check in finding.checks if check.passed is False]


def with_categories(corpus, change):
    return corpus.replace(field=replace(corpus.field, categories=tuple(map(change, corpus.field.categories))))


def without_citations(corpus, gone):
    links, papers = Study.of(corpus).citations, corpus.papers
    cited = {each.id: [] for each in papers}
    for p, q in zip(links.citing, links.cited, strict=True):
        if not gone(papers[p], papers[q]):
            cited[papers[p].id].append(papers[q].doi.removeprefix("10.5555/"))
    return corpus.replace(lists=[cites(each.paper, *cited[each.paper]) for each in corpus.lists])


def across(citing, cited):
    return {*citing.categories, *cited.categories} == {"c00", "c01"}


@pytest.fixture(scope="module")
def planted():
    return draw(PLANTED, 0)


@pytest.mark.parametrize("text", [False, True])
def test_a_planted_gap_is_the_first_finding_and_the_only_firm_one(text):
    found = find_findings(Study.of(draw(varied(PLANTED, text=text, liking=(1, 10)), 0)))
    first = found.pairs[0]
    assert found.graded("firm") == (first,)
    assert (first.a, first.b, fallen(first)) == ("c00", "c01", [])
    assert first.sentence.startswith(f"Among these 600 papers, {first.citations} citations join c00")
    assert "1 similar pair falls firmly short" in found.summary
    assert not found.too_few


def test_a_liking_for_ones_own_category_makes_no_firm_pair():
    for seed in range(4):
        assert "firm" not in [each.grade for each in graded_pairs(Study.of(draw(LIKED, seed)))]


@pytest.mark.parametrize(
    ("recipe", "check"),
    list(zip(WRONG_REASONS.values(), ["One paper, one group", "One word", *["Unread lists"] * 2], strict=True)),
    ids=WRONG_REASONS,
)
def test_a_significant_shortfall_with_another_cause_is_explained(recipe, check):
    finding = of_the_pair(draw(recipe, 0))
    assert finding.p_value < 0.01
    assert (finding.grade, fallen(finding)) == ("explained", [check])
    assert finding.sentence.endswith(next(each.detail for each in finding.checks if each.name == check))


def test_shared_words_that_bring_no_citations_anywhere_make_no_pair_stand_out():
    for seed in (3, 4):
        corpus = draw(NULLS["… and papers on one theme cite each other"], seed)
        assert "firm" not in [each.grade for each in graded_pairs(Study.of(corpus))]


def test_nearest_categories_count_as_similar_only_among_few():
    few = draw(Recipe(categories=4, family=1, text=True), 0)
    assert pair_table(Study.of(few)).alike.sum() > pair_table(Study.of(few)).ranking.similar.sum() == 0
    many = pair_table(Study.of(draw(Recipe(family=1, text=True), 0)))
    assert (many.alike == many.ranking.similar).all()


def test_a_sibling_keyword_that_has_the_citations_explains_the_pair():
    names = {"c00": "Multi-event model", "c01": "Bayesian analysis", "c02": "Bayesian inference"}
    corpus = draw(varied(PLANTED, text=True), 0)
    assert of_the_pair(corpus).grade == "firm"
    finding = of_the_pair(with_categories(corpus, lambda each: replace(each, name=names.get(each.id, ""))))
    assert fallen(finding) == ["Other words"]
    assert "“Bayesian inference”" in finding.sentence


def test_one_group_that_keeps_apart_is_not_its_whole_category():
    corpus, group = draw(Recipe(references=12), 0), (Author(family="Aloof"),)
    sides = [each.id for each in corpus.papers if each.categories == ("c00",)]
    papers = [replace(x, authors=group) if x.id in sides[len(sides) // 4 :] else x for x in corpus.papers]
    corpus = without_citations(corpus.replace(papers=papers), lambda p, q: across(p, q) and (p.authors or q.authors))
    finding = of_the_pair(corpus)
    assert fallen(finding) == ["One paper, one group"]
    assert "Aloof" in finding.sentence


def test_a_shortfall_in_only_one_half_of_the_citing_papers_falls():
    corpus = draw(Recipe(references=12, unread=0), 0)
    first = {each.id for each, flag in zip(corpus.papers, halves(Study.of(corpus)), strict=True) if flag}
    # The other half cites as expected, and is made the smaller by leaving most of its lists unread.
    lists = [each for number, each in enumerate(corpus.lists) if each.paper in first or number % 3 == 0]
    finding = of_the_pair(without_citations(corpus.replace(lists=lists), lambda p, q: across(p, q) and p.id in first))
    assert "Halves" in fallen(finding)


def test_a_pair_that_is_alike_in_many_words_outlasts_the_loss_of_one():
    check = of_the_pair(draw(varied(PLANTED, text=True, similar=8), 0)).checks[-1]
    assert (check.name, check.passed) == ("One word", True)


def test_a_word_with_two_senses_raises_what_is_expected_of_a_pair_that_is_faintly_alike_without_it():
    corpus = draw(WRONG_REASONS["Alike by one word with two senses"], 0)
    more = {"c00": " node edge layout", "c01": " node edge layout"}
    papers = [replace(each, abstract=each.abstract + more.get(each.categories[0], "")) for each in corpus.papers]
    study = Study.of(corpus.replace(papers=papers))
    pair = pair_of(study, "c00", "c01")
    left = without_word(study, pair)
    assert (left.word, left.alike) == ("network", True)
    assert left.expected < 0.7 * pair.expected


def test_a_few_unread_lists_knock_nothing_down(planted):
    finding = of_the_pair(planted)
    assert finding.pair.checked < finding.pair.possible
    assert finding.grade == "firm"


def test_the_halves_of_a_split_category_are_no_finding(bundled, planted):
    moved = [each.id for each in Study.of(bundled).papers_in("access-control")][::2]
    study = Study.of(split_category(bundled, "access-control", "Other half", moved))
    assert finding_of(study, "access-control", "Other half") is None
    assert ("access-control", "other-half") not in [(pair.a, pair.b) for pair in find_gaps(study)]
    assert not of_the_pair(with_categories(planted, lambda x: replace(x, split_from="c00") if x.id == "c01" else x))


def test_a_dismissed_pair_is_counted_and_not_listed(planted):
    notes = (GapNote("c00", "c01", "Known", dismissed=True),)
    found = find_findings(Study.of(planted.replace(field=replace(planted.field, gap_notes=notes))))
    assert not found.graded("firm")
    assert found.summary.endswith("1 pair was dismissed.")


def test_the_surveys_27_gaps_are_thin_and_in_its_order(bundled):
    study = Study.of(bundled)
    found = find_findings(study)
    assert [each.pair for each in found.graded("thin")] == sorted(find_gaps(study), key=lambda pair: -pair.affinity)
    assert (len(found.pairs), found.too_few, found.camps) == (27, True, ())
    assert found.summary.startswith("These 39 papers, with 81 citations among them, are too few")


def test_the_wider_edition_has_no_firm_pair_and_leads_with_the_most_evidence():
    found = find_findings(Study.of(open_corpus(edition="2026")))
    assert not found.graded("firm")
    assert (found.pairs[0].a, found.pairs[0].grade, found.pairs[0].citations) == ("access-control", "suggestive", 2)
    assert "do not cite each other significantly less" in found.whole_field


def test_categories_that_are_not_scored_are_not_blamed_on_too_few_papers():
    corpus = draw(Recipe(references=0.5), 0)
    corpus = with_categories(corpus, lambda x: x if x.id in ("c04", "c05") else replace(x, root_causes={}))
    summary = find_findings(Study.of(corpus)).summary
    assert summary.startswith("The categories that can be compared hold only")
    assert "14 categories are not scored by root cause" in summary


def test_unread_lists_are_not_told_as_an_absence_of_citations():
    corpus = draw(Recipe(papers=100), 0)
    summary = find_findings(Study.of(corpus.replace(lists=()))).summary
    assert summary == "Among these 100 papers, whether similar categories cite each other is unknown: no list was read."
    assert "that no known citation joins" in find_findings(Study.of(corpus.replace(lists=corpus.lists[:1]))).summary


def test_a_name_with_a_comma_is_set_off(planted):
    named = with_categories(planted, lambda each: replace(each, name="ice, snow") if each.id == "c00" else each)
    assert "join “ice, snow” (" in of_the_pair(named).sentence


def test_the_sentence_says_when_the_sides_are_hardly_alike():
    study = Study.of(draw(varied(PLANTED, text=True), 0))
    pair = pair_of(study, "c00", "c01")
    endings = [
        (pair, f"(q = {pair.q_value:.2g})."),
        (varied(pair, affinity=0.03), "only faintly alike (affinity 0.03)."),
        (varied(pair, affinity=-0.05, similar=False), "among the other's nearest categories (affinity -0.05)."),
    ]
    for each, ending in endings:
        assert pair_sentence(study, each, "firm", None).endswith(ending)


def test_below_four_categories_the_counts_are_given_and_nothing_is_tested():
    found = find_findings(Study.of(corpus_of(paper("a", "A"), paper("b", "B"), cites("a", "b"))))
    assert found.summary.startswith("No pair can be tested")
    assert found.summary.endswith("1 citation joins A (1 paper) and B (1).")


def test_the_order_of_papers_changes_no_finding(planted):
    first, second = (graded_pairs(Study.of(x)) for x in (planted, planted.replace(papers=planted.papers[::-1])))
    assert [each.sentence for each in first] == [each.sentence for each in second]


def test_a_repeat_reads_the_same_json_from_the_cache_until_the_corpus_changes(tmp_path, planted, monkeypatch, run):
    first = json.dumps(findings_record(Study.of(create_corpus(tmp_path / "field", planted))))
    assert {"a", "b", "grade", "citations", "expected", "q_value", "checks", "sentence"} < {
        *json.loads(first)["pairs"][0]
    }
    assert not find_findings(Study.of(open_corpus(tmp_path / "field"), as_of="2004")).graded("firm")
    real = findings.check_pairs
    monkeypatch.setattr(findings, "check_pairs", None)
    run("-C", tmp_path / "field", "edit", "p0", "--notes", "Read this")
    assert json.dumps(findings_record(Study.of(open_corpus(tmp_path / "field")))) == first
    monkeypatch.setattr(findings, "check_pairs", real)
    with editing(tmp_path / "field") as editor:
        moved = [replace(x, categories=("c00",)) if x.categories == ("c02",) else x for x in editor.corpus.papers]
        changed = editor.save(editor.corpus.replace(papers=moved), "move")
    assert graded_pairs(Study.of(changed)) == graded_pairs(Study.of(changed.replace()))


def test_too_many_categories_are_refused_and_a_field_stored_with_them_can_be_mended(tmp_path, run):
    count = MOST_CATEGORIES + 1
    rows = "".join(f"Invented study {n},10.5555/{n},2020,Kind {n}\n" for n in range(count))
    (tmp_path / "wrong.csv").write_text(f"title,doi,year,category\n{rows}", encoding="utf-8")
    run("init", tmp_path / "new", "--empty")
    refusal = run("-C", tmp_path / "new", "add", tmp_path / "wrong.csv", "--offline", code=1).stderr
    assert "would have 1,001 categories, and the limit is 1,000" in refusal
    assert not open_corpus(tmp_path / "new").papers

    papers = [paper(f"p{n}", f"c{n}", title=("Peat bog moss", "Steel beam weld")[n % 2]) for n in range(40)]
    create_corpus(tmp_path / "old", corpus_of(*papers, categories=tuple(Category(f"c{n}") for n in range(count))))
    for command in ("gaps", "findings"):
        assert "has 1,001 categories" in run("-C", tmp_path / "old", command, code=1).stderr
    run("-C", tmp_path / "old", "categorise", "--replace")
    run("-C", tmp_path / "old", "findings")
