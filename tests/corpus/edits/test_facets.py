import pytest
from msgspec.structs import replace

from litgap.corpus.edits.facets import (
    FacetRow,
    add_facet,
    apply_facet_queries,
    coding,
    facet_cell,
    set_facet,
    set_value_query,
    source_of,
    with_facets,
)
from litgap.corpus.edits.facets_names import MOST_VALUES
from litgap.corpus.edits.facets_values import (
    group_values,
    merge_values,
    order_values,
    remove_facet,
    remove_values,
    rename_facet,
    rename_value,
)
from litgap.corpus.errors import BadValueError, UnknownNameError
from litgap.corpus.storage.store import create_corpus
from tests.builders import corpus_of, paper

PAPERS = corpus_of(paper("p", title="A placebo trial"), paper("q", title="A cohort of nurses"), paper("r"))


def sheet(corpus, *rows, column="Design", edited=False):
    """Each row is a paper's id and its cell. They stand from row 2."""
    rows = [FacetRow(id, {column: [cell]}, f"row {number}") for number, (id, cell) in enumerate(rows, 2)]
    return with_facets(corpus, rows, edited=edited)


def cells(corpus):
    return [facet_cell(each, "design") for each in corpus.papers]


def values(corpus):
    return [each.name for each in corpus.field.facets[0].values]


@pytest.fixture
def coded():
    return sheet(PAPERS, ("p", "trial; pilot"), ("q", "cohort"), ("r", "pilot"))[0]


def test_a_blank_is_uncoded_and_none_is_coded():
    corpus, notices = sheet(PAPERS, ("p", " trial ;; p,p-form"), ("q", "(None)"), ("r", " "))
    assert [coding(each, "design") for each in corpus.papers] == [("trial", "p,p-form"), (), None]
    assert (cells(corpus), notices) == (["trial; p,p-form", "(none)", ""], ())


def test_the_rows_of_one_paper_add_up_and_the_commonest_value_comes_first():
    corpus, _ = sheet(PAPERS, ("p", "trial"), ("p", "pilot"), ("p", ""), ("q", "pilot"))
    assert (cells(corpus), values(corpus)) == (["trial; pilot", "pilot", ""], ["pilot", "trial"])


def test_a_sheet_added_again_changes_nothing_and_a_corrected_one_replaces(coded):
    assert sheet(coded, ("p", "trial; pilot"), ("q", "cohort"), column="design ")[0] == coded
    assert cells(sheet(coded, ("p", "trial"), ("q", ""))[0]) == ["trial", "cohort", "pilot"]


@pytest.mark.parametrize(
    ("usual", "odd"),
    [
        ("brain tumour", "brain tumors"),
        ("case-control", "case control"),
        ("lymphoma", "lymphona"),
        ("human", "humna"),
        ("Randomised controlled trial (RCT)", "RCT"),
        ("Co", "CO"),
        ("5 mg", "5mg"),
    ],
)
def test_a_near_duplicate_is_kept_apart_with_a_warning_at_the_odd_row(usual, odd):
    corpus, (notice,) = sheet(PAPERS, ("p", odd), ("q", usual), ("r", usual))
    assert (values(corpus), notice.place) == ([usual, odd], "row 2")
    assert f"'{odd}' is nearly the same as '{usual}'" in notice.message


@pytest.mark.parametrize(
    "two", [("DDD", "DDE"), ("Type I", "Type II"), ("<5", ">5"), ("1.5", "15"), ("male", "female"), ("2019", "2018")]
)
def test_values_that_only_look_alike_get_no_warning(two):
    assert sheet(PAPERS, *zip("pq", two, strict=True))[1] == ()


def test_another_letter_case_is_the_same_value_and_is_told():
    corpus, (notice,) = sheet(PAPERS, ("p", "Trial"), ("q", "trial"), ("r", "trial"))
    assert (cells(corpus), notice.place) == (["trial"] * 3, "row 2")


@pytest.mark.parametrize("own", ["cohort", "(none)", ""])
def test_a_sheet_never_overwrites_what_a_person_set(coded, own):
    corpus, (notice,) = sheet(set_facet(coded, "p", "Design", own), ("p", "trial; pilot"))
    assert (cells(corpus)[0], notice.check, notice.place) == (own, "own-coding", "row 2")


def test_a_changed_cell_of_the_coding_sheet_is_a_persons(coded):
    corpus, _ = sheet(coded, ("p", ""), ("q", "survey"), edited=True)
    assert (cells(corpus), source_of(corpus.paper("q"), "design")) == (["", "survey", "pilot"], None)


def test_a_query_codes_the_uncoded_and_the_new_but_a_person_wins():
    corpus = set_value_query(set_facet(PAPERS, "q", "Design", "cohort"), "design", "trial", "placebo OR nurses")
    assert cells(corpus) == ["trial", "cohort", ""]
    grown = apply_facet_queries(corpus.replace(papers=[*corpus.papers, paper("s", title="Placebos")]), ["s"])
    assert cells(grown)[3] == "trial"
    assert cells(set_value_query(grown, "design", "trial", "")) == ["", "cohort", "", ""]
    assert cells(set_facet(corpus, "q", "design", None))[1] == "trial"


def test_a_paper_that_no_longer_matches_loses_the_value():
    corpus = set_value_query(PAPERS, "Design", "trial", "placebo")
    retitled = corpus.replace(papers=[replace(corpus.papers[0], title="Other")])
    assert apply_facet_queries(retitled).papers[0] == replace(PAPERS.papers[0], title="Other")


def test_a_renamed_or_merged_value_does_not_return_with_the_old_sheet(coded):
    corpus = rename_value(merge_values(coded, "design", ["trial", "pilot"]), "design", "trial", "RCT")
    assert (cells(corpus), values(corpus)) == (["RCT", "cohort", "RCT"], ["cohort", "RCT"])
    assert sheet(rename_facet(corpus, "design", "Study type"), ("p", "trial; pilot"))[0].papers == corpus.papers


def test_merged_queries_both_go_on_matching():
    corpus = set_value_query(set_value_query(PAPERS, "Design", "a", "placebo trial"), "design", "b", "cohort")
    assert cells(apply_facet_queries(merge_values(corpus, "design", "ab", name="c"))) == ["c", "c", ""]


def test_values_are_ordered_grouped_and_stored(coded, tmp_path):
    corpus = group_values(order_values(coded, "design", ["TRIAL", "cohort"]), "design", ["trial", "pilot"], "Tests")
    corpus = add_facet(corpus, "Dose", ["2019", "no", "1.50"])
    stored = create_corpus(tmp_path / "field", corpus)
    assert [(each.name, each.group) for each in stored.field.facets[0].values] == [
        ("trial", "Tests"),
        ("cohort", None),
        ("pilot", "Tests"),
    ]
    assert (stored.field, stored.papers) == (corpus.field, corpus.papers)


def test_a_paper_left_without_a_value_is_uncoded(coded):
    assert [coding(each, "design") for each in remove_values(coded, "design", ["pilot"]).papers] == [
        ("trial",),
        ("cohort",),
        None,
    ]
    assert remove_facet(coded, "Design") == PAPERS


@pytest.mark.parametrize(
    ("edit", "error", "said"),
    [
        (lambda c: rename_value(c, "design", "trial", "Cohort"), BadValueError, "already has the value 'cohort'"),
        (lambda c: rename_value(c, "design", "trail", "x"), UnknownNameError, "Did you mean 'trial'"),
        (lambda c: rename_value(c, "design", "trial", "a; b"), BadValueError, "semicolon"),
        (lambda c: add_facet(c, "design", ["(none)"]), BadValueError, "stands for no value"),
        (lambda c: merge_values(c, "design", ["trial", "Trial"]), BadValueError, "two different values"),
        (lambda c: order_values(c, "desing", ["trial"]), UnknownNameError, "Did you mean 'design'"),
        (lambda c: add_facet(c, "Category"), BadValueError, "a facet already"),
        (lambda c: sheet(c, ("p", "word " * 70)), BadValueError, "row 2: .* limit of 300 characters"),
        (lambda c: sheet(c, ("p", ";".join(map(str, range(MOST_VALUES))))), BadValueError, "limit of 1,000 values"),
    ],
)
def test_refusals(coded, edit, error, said):
    with pytest.raises(error, match=said):
        edit(coded)
