import pytest

from litgap.corpus.model import Paper
from litgap.corpus.readers.names import authors_of
from litgap.corpus.sources.matching import is_hit, is_same_work, same_author

TITLE = "Wombat: counting burrows from the air, part I"


def paper(title=TITLE, authors="Ada Quill; Bo Marsh", year=2020):
    return Paper(id="", title=title, authors=authors_of(authors), year=year)


@pytest.mark.parametrize(
    ("stored", "found", "expected"),
    [
        pytest.param(paper(), paper(TITLE.upper() + ".", "B. Marsh", 2021), True, id="another spelling"),
        pytest.param(paper(authors=""), paper(), True, id="long title and year"),
        pytest.param(paper(), paper(TITLE + "I"), False, id="nearly the title"),
        pytest.param(paper(), paper(authors="Cy Dune"), False, id="other authors"),
        pytest.param(paper(), paper(year=2022), False, id="two years apart"),
        pytest.param(paper(authors="", year=None), paper(), False, id="a title alone"),
        pytest.param(paper("Editorial", ""), paper("Editorial"), False, id="short title and year"),
        pytest.param(paper("Editorial", year=None), paper("Editorial"), False, id="short title and author"),
    ],
)
def test_a_search_hit_needs_more_than_its_title(stored, found, expected):
    assert is_hit(stored, found) == expected


@pytest.mark.parametrize(
    ("found", "by_doi", "on_arxiv"),
    [
        pytest.param(paper(TITLE.replace("burrows", "burows"), "Cy Dune"), True, True, id="a slip"),
        pytest.param(paper("Wombat"), True, True, id="no subtitle"),
        pytest.param(paper("Wombat", "Cy Dune"), False, False, id="no subtitle and other authors"),
        pytest.param(paper("Koala: counting burrows by drone"), False, True, id="retitled"),
        pytest.param(paper("Koala: counting burrows by drone", "Cy Dune"), False, False, id="a neighbour"),
        pytest.param(paper("Sleep in young possums"), False, False, id="the same authors' other paper"),
        pytest.param(paper(TITLE + "I"), False, False, id="the next part"),
    ],
)
def test_an_answer_to_an_identifier_may_be_another_paper(found, by_doi, on_arxiv):
    assert is_same_work(paper(), found) == by_doi
    assert is_same_work(paper(), found, arxiv="2001.00001") == on_arxiv


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Milani Gard, Ada", "Ada Milani Gard", True),
        ("Müller-Roth, B.", "Bo Muller Roth", True),
        ("Ada Quill", "Ada Quilt", False),
        ("Ada Quill", "Bo Quill", False),
        ("Quill Ada", "Ada Quill", True),
    ],
)
def test_names_are_compared_however_they_were_split(one, other, expected):
    assert same_author(*authors_of(f"{one}; {other}")) == expected
