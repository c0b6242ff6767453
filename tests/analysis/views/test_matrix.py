import random

import numpy as np
import pytest
from msgspec.structs import replace
from scipy.stats import hypergeom

from litgap.analysis.categories.facets import axis_of, facet_titles
from litgap.analysis.study import Study
from litgap.analysis.views.matrix import UNCODED, colour_shares, default_axes, evidence_matrix
from litgap.analysis.views.matrix_significance import independence
from litgap.analysis.wording.matrix import cell_sentence, matrix_notes, matrix_summary
from litgap.corpus.errors import BadValueError, UnknownNameError
from litgap.corpus.field import Facet, FacetValue
from tests.builders import corpus_of, paper


def study_of(*codings, groups=(), **facts):
    """Each coding is "drug outcome [age]": a letter a value, 0 for none and ? for uncoded."""
    names = ("drug", "outcome", "age")
    coded = [
        {name: tuple(text.strip("0")) for name, text in zip(names, each.split(), strict=False) if text != "?"}
        for each in codings
    ]
    used = {name: sorted({value for each in coded for value in each.get(name, ())}) for name in names}
    facets = [Facet(id, values=tuple(FacetValue(v, dict(groups).get(v)) for v in used[id])) for id in names if used[id]]
    papers = (paper(f"p{number}", facets=each, **facts) for number, each in enumerate(coded))
    return Study.of(corpus_of(*papers, facets=tuple(facets)))


SMALL = study_of("a x k", "a x l", "ab y kl", "b y ?", "c 0 k", "a ? k", "? x k", "? ? k")


def counts(matrix):
    return {cell.row.id + cell.column.id: len(cell.papers) for cell in matrix.cells}


def test_cells_and_expected_papers_by_hand():
    matrix = evidence_matrix(SMALL, "drug", "outcome")
    assert counts(matrix) == {"ax": 2, "ay": 1, "bx": 0, "by": 2, "cx": 0, "cy": 0}
    assert [cell.expected for cell in matrix.cells] == pytest.approx([1.2, 1.2, 0.8, 0.8, 0.4, 0.4])
    assert [cell.row.id + cell.column.id for cell in matrix.sparse] == ["bx", "cx", "cy"]
    assert {cell.grade for cell in matrix.sparse} == {"thin"}
    assert "leads, not findings" in matrix_summary(matrix)


def test_uncoded_papers_are_counted_apart_and_none_is_not_uncoded():
    matrix = evidence_matrix(SMALL, "drug", "outcome")
    assert (matrix.papers, matrix.coded, matrix.columns.none) == (8, 5, 1)
    assert (matrix.rows.uncoded, matrix.columns.uncoded) == (("p6", "p7"), ("p5", "p7"))
    assert matrix.cell("a", UNCODED.id).papers == ("p5",)
    assert cell_sentence(matrix, matrix.cell("b", "x")) == (
        "Among these 5 papers, none has both b (2 papers) and x (2), where 0.8 would be expected: too few to tell; "
        "2 uncoded papers may yet belong here."
    )
    assert "2 papers are uncoded for drug, and counted apart." in matrix_notes(matrix)


def test_swapping_the_sides_and_the_papers_changes_no_figure():
    def figures(matrix, turn):
        return {(cell.row.id, cell.column.id)[::turn]: (set(cell.papers), cell.expected) for cell in matrix.cells}

    backwards = Study.of(SMALL.corpus.replace(papers=SMALL.corpus.papers[::-1]))
    assert figures(evidence_matrix(SMALL, "drug", "outcome"), 1) == figures(
        evidence_matrix(backwards, "outcome", "drug"), -1
    )


def test_a_filter_keeps_papers_but_on_a_side_only_hides_values():
    assert counts(evidence_matrix(SMALL, "drug", "outcome", only={"age": ["L"]}))["ax"] == 1
    whole, hidden = (evidence_matrix(SMALL, "drug", "outcome", only=only) for only in (None, {"drug": ["b"]}))
    assert hidden.cells == whole.cells[2:4]


def test_a_group_counts_a_paper_once_and_keeps_its_values_together():
    study = study_of("ac x", "b x", "c y", groups={"a": "G", "c": "G"})
    assert [value.id for value in axis_of(study, "drug").values] == ["a", "c", "b"]
    assert counts(evidence_matrix(study, "drug", "outcome", grouped=True)) == {"Gx": 1, "Gy": 1, "bx": 1, "by": 0}


def test_a_papers_weight_is_split_among_its_colours():
    matrix = evidence_matrix(SMALL, "drug", "outcome", colour="age")
    shares = colour_shares(SMALL, matrix, matrix.cell("b", "y"))
    assert {value.id: share for value, share in shares.items()} == {"k": 0.5, "l": 0.5, UNCODED.id: 1}


@pytest.mark.parametrize(("size", "grade"), [(2, "thin"), (20, "firm")])
def test_the_grade_grows_with_the_papers(size, grade):
    matrix = evidence_matrix(study_of(*["a x", "b y"] * size), "drug", "outcome")
    assert matrix.cell("a", "y").grade == grade


def test_half_of_several_expected_is_only_suggestive():
    study = study_of(*["a x", "b y"] * 5, "a y", "b x")
    assert evidence_matrix(study, "drug", "outcome").cell("a", "y").grade == "suggestive"


def test_unrelated_facets_seldom_give_a_firm_cell_however_many_cells():
    rng = random.Random(0)

    def has_firm():
        codings = [f"{''.join(rng.sample('abcdefgh', rng.randint(1, 3)))} {rng.choice('stuvwxyz')}" for _ in range(250)]
        return any(cell.grade == "firm" for cell in evidence_matrix(study_of(*codings), "drug", "outcome").sparse)

    assert sum(has_firm() for _ in range(40)) <= 2


def test_p_values_are_hypergeometric():
    found, rows, columns = np.array([[3, 30], [9, 55]]), np.array([40, 70]), np.array([20, 80])
    test = independence(found, rows, columns, 100)
    assert test.p_value == pytest.approx(hypergeom.cdf(found, 100, rows[:, None], columns))
    assert test.empty == pytest.approx(hypergeom.pmf(0, 100, rows[:, None], columns))


def test_categories_years_and_root_causes_stand_as_facets(bundled):
    study = Study.of(bundled)
    assert list(facet_titles(study)) == ["category", "year", "root-causes", "stage"]
    matrix = evidence_matrix(study, "Categories", "years")
    assert (default_axes(study), len(matrix.cell("isolation", "2025").papers)) == (("category", "year"), 4)
    by_definition = evidence_matrix(study, "category", "root_cause")
    assert (by_definition.sparse, len(by_definition.cell("toctou", "RC2").papers)) == ((), 2)
    assert "an empty cell is no gap" in matrix_summary(by_definition)


def test_a_keywords_spellings_are_one_value():
    papers = [paper("p", keywords=("Tumours", "Mice")), paper("q", keywords=("tumor",)), paper("r")]
    axis = axis_of(Study.of(corpus_of(*papers, replace(papers[0], id="s"))), "keyword")
    assert ([each.name for each in axis.values], axis.sizes, axis.uncoded) == (["Tumours", "Mice"], [3, 2], 1)


def test_a_field_with_nothing_coded_has_an_empty_matrix():
    study = Study.of(corpus_of(paper("p"), facets=(Facet("drug"),)))
    assert default_axes(study) is None
    assert matrix_summary(evidence_matrix(study, "drug", "year")) == "No paper is coded for both drug and Year."


@pytest.mark.parametrize(
    ("sides", "only", "error", "said"),
    [
        (("drug", "Drug"), None, BadValueError, "two different facets"),
        (("drug", "outcomes"), None, UnknownNameError, "Did you mean 'outcome'"),
        (("drug", "outcome"), {"age": ["z"]}, UnknownNameError, "Use one of: k; l"),
    ],
)
def test_refusals(sides, only, error, said):
    with pytest.raises(error, match=said):
        evidence_matrix(SMALL, *sides, only=only)
