import pytest
from msgspec.structs import replace

from litgap.corpus.edits.category_sources import BY_PERSON
from litgap.corpus.edits.facets import FacetRow, set_facet, with_facets
from litgap.corpus.edits.joining import merge_papers
from litgap.corpus.edits.papers import correct_link, edit_paper, forget_correction, remove_papers
from litgap.corpus.errors import BadValueError, UnknownNameError
from litgap.corpus.model import Author, Correction
from tests.builders import cites, corpus_of, paper

CODED = {"categorised_by": BY_PERSON, "category_sources": ("person",)}
A = paper("a", "x", notes="Old.", summary="Said.", summary_by="model-written", date="2020-05")
CORPUS = corpus_of(A, paper("b", "y", corrections=(Correction(cited="a"),)), cites("a", "b"), cites("b", "a"))


@pytest.mark.parametrize(
    ("values", "changed"),
    [
        ({"doi": "https://doi.org/10.5555/NEW"}, {"doi": "10.5555/new"}),
        ({"arxiv": "arXiv:2001.00001v2"}, {"arxiv": "2001.00001"}),
        (
            {"authors": "Rennard, Ola; Mire"},
            {"authors": (Author(family="Rennard", given="Ola"), Author(family="Mire"))},
        ),
        ({"keywords": "peat; bogs"}, {"keywords": ("peat", "bogs")}),
        ({"notes": ""}, {"notes": None}),
        ({"year": "2021"}, {"year": 2021, "date": None}),
        ({"categories": ["Y", "x"]}, {"categories": ("y", "x"), **CODED}),
        ({"categories": [""]}, {"categories": (), **CODED}),
        ({"summary": "Mine."}, {"summary": "Mine.", "summary_by": BY_PERSON}),
        ({"title": "Invented study a, revised"}, {"title": "Invented study a, revised", "other_titles": (A.title,)}),
        ({"title": "Lime mortar"}, {"title": "Lime mortar"}),
        ({"title": A.title, "summary": "Said.", "categories": ["x"], "year": 2020, "venue": ""}, {}),
    ],
)
def test_editing(values, changed):
    edited, other = edit_paper(CORPUS, "a", **values).papers
    assert (replace(edited, earlier_records=()), other) == (
        replace(A, **changed, set_by_person=tuple(values) if changed else ()),
        CORPUS.papers[1],
    )


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"year": "20"}, "not a year"),
        ({"date": "2020-13"}, "not a date"),
        ({"date": "2022-01"}, "Correct the year too"),
        ({"doi": "10.5555/b"}, "belongs to b"),
        ({"url": "javascript:alert(1)"}, "not a web address"),
        ({"title": "", "doi": ""}, "neither a title nor an identifier"),
        ({"id": "c"}, "no fact 'id'"),
    ],
)
def test_bad_values(values, message):
    with pytest.raises(BadValueError, match=message):
        edit_paper(CORPUS, "a", **values)


def test_removing_takes_lists_and_corrections_along():
    left = remove_papers(CORPUS, ["10.5555/a"])
    assert (left.papers, left.lists) == ((paper("b", "y"),), (cites("b", "a"),))
    with pytest.raises(UnknownNameError):
        remove_papers(CORPUS, ["a", "z"])


def test_a_link_has_one_correction_at_a_time():
    corpus = correct_link(correct_link(CORPUS, "a", "b", relation="Compares with"), "a", "b", where="Table 2")
    assert corpus.paper("a").corrections == (Correction(cited="b", relation="compares-with", where="Table 2"),)
    corpus = correct_link(corpus, "a", "b", cites=False)
    assert corpus.paper("a").corrections == (Correction(cited="b", cites=False),)
    assert forget_correction(corpus, "a", "b") == CORPUS
    with pytest.raises(BadValueError, match="No correction"):
        forget_correction(CORPUS, "a", "b")
    with pytest.raises(BadValueError, match="cites itself"):
        correct_link(CORPUS, "a", "10.5555/a")


@pytest.mark.parametrize("order", ["ab", "ba"])
@pytest.mark.parametrize(
    ("typed", "expected"), [({"a": ""}, None), ({"a": "Mine"}, ("Mine",)), ({"a": "", "b": "Mine"}, ("Mine",))]
)
def test_a_persons_coding_outlasts_a_merge_and_a_sheet(order, typed, expected):
    corpus, _ = with_facets(CORPUS, [FacetRow(each, {"method": ["Survey"]}) for each in "ab"])
    for each, values in typed.items():
        corpus = set_facet(corpus, each, "method", values)
    corpus, _ = with_facets(merge_papers(corpus, *order), [FacetRow(order[0], {"method": ["Survey"]})])
    assert (corpus.papers[0].facets or {}).get("method") == expected
