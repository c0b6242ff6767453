"""Dates, identifiers and encodings."""

import pytest

from litgap.corpus.dates import is_date, no_later
from litgap.corpus.identity.identifiers import arxiv_month, normalise_arxiv, normalise_doi
from litgap.corpus.text import title_key


@pytest.mark.parametrize(
    ("when", "than", "expected"),
    [
        ("2024-03-15", "2024-03", True),
        ("2024-03", "2024-03-01", True),
        ("2024", "2024-01-01", True),
        ("2024-04", "2024-03-31", False),
        ("2024-03-02", "2024-03-01", False),
        (None, "1900", True),
        ("2999", None, True),
    ],
)
def test_dates_compare_at_the_coarser_precision(when, than, expected):
    assert no_later(when, than) is expected


def test_only_real_dates_are_dates():
    assert [is_date(text) for text in ("2024-02-29", "2023-02-29", "2024-13", "24", "2024-1")] == [True] + [False] * 4


@pytest.mark.parametrize(
    ("text", "doi"),
    [
        ("https://doi.org/10.5555/AB%2F1.", "10.5555/ab/1"),
        ("(see doi:10.5555/a(1)2)", "10.5555/a(1)2"),
        ("10.5555/(SICI)1<77::AID>3.0.CO;2-K", "10.5555/(sici)1<77::aid>3.0.co;2-k"),
        ("10.5555/.", None),
        ("version 10.5", None),
    ],
)
def test_doi(text, doi):
    assert normalise_doi(text) == doi


@pytest.mark.parametrize(
    ("text", "arxiv"),
    [
        ("https://arxiv.org/pdf/2401.99990v3.pdf", "2401.99990"),
        ("arXiv:2401.99990v1 [cs.CR]", "2401.99990"),
        ("10.48550/arXiv.2401.99990", "2401.99990"),
        ("math.CA/0611999", "math/0611999"),
        ("2413.99990", None),
        ("10.5555/2401.99990", None),
    ],
)
def test_arxiv_id(text, arxiv):
    assert normalise_arxiv(text) == arxiv


def test_an_arxiv_id_gives_its_month():
    assert (arxiv_month("2401.99990"), arxiv_month("hep-th/9901999")) == ("2024-01", "1999-01")


def test_spellings_of_a_title_agree():
    assert title_key("Tørvik’s Re-\nuse of ﬁords") == title_key("TORVIK'S reuse of fiords")
