"""Which records are one paper."""

import pytest

from litgap.corpus.identity.resemblance import is_one_page, is_one_source, is_respelling
from litgap.corpus.identity.same_paper import PaperIndex
from tests.corpus.records import TITLE, add, checks, work

DOI, OTHER_DOI = "10.5555/a", "10.5555/b"
PREPRINT = work(year=2019, arxiv="1911.99901", venue="arXiv")
PLACE = {"volume": "6", "pages": "30-44"}

ONE = {
    "doi alone": (work(doi=DOI), work("", None, None, doi=DOI)),
    "doi and a subtitle": (work(doi=DOI), work(f"{TITLE}: a field trial", doi=DOI)),
    "doi and a translation": (work("Schafe zählen mit Drachen", doi=DOI), work("[Kites and flocks]", doi=DOI)),
    "arxiv id, retitled": (PREPRINT, work("Aerial census of flocks", arxiv="1911.99901")),
    "database number": (work(other_ids=("wos:1",)), work("Aerial census of flocks", other_ids=("wos:1",))),
    "title in capitals": (work(), work(TITLE.upper() + ".", "YARROWBY, N; ZENDT, K")),
    "title, one with a doi": (work(), work(doi=DOI)),
    "title, one with no authors": (work(), work(by=None)),
    "a slip in the title": (work(), work("Counting sheep from kites with small netwroks", doi=DOI)),
    "subtitle, same page": (work(**PLACE), work(f"{TITLE}: a field trial", **PLACE)),
    "umlaut spelled out": (work(by="Müller, Jörg"), work(by="Mueller, J.")),
    "particle split otherwise": (work(by="van der Berg, A."), work(by="Berg, A. van der")),
    "preprint years before print": (PREPRINT, work(doi=DOI)),
    "biorxiv and print": (work(year=2021, doi="10.1101/2021.01.02.3"), work(doi=DOI)),
    "early access": (work(year=2021, **PLACE), work(**PLACE)),
    "article number and pages": (work(pages="9284403"), work(pages="262-268")),
    "meeting and printing": (work(year=2021, venue="Kites 2021 Conference"), work(venue="Conference on Kites 2021")),
    "short title, same facts": (work("Editorial", venue="Mire"), work("Editorial", venue="Mire")),
}
TWO = {
    "mistaken doi": (work(doi=DOI), work("Lime mortar under tidal wetting", "Tolvane, P.", doi=DOI)),
    "two reviews on one page": (work(doi=DOI, **PLACE), work("Lime mortar in harbours", doi=DOI, **PLACE)),
    "letters under one title and doi": (work(doi=DOI, **PLACE), work(by="Tolvane, P.", doi=DOI, pages="45")),
    "letters under one pmid": (work("Reply", pmid="7", **PLACE), work("Reply", "Tolvane, P.", pmid="7", pages="45")),
    "letters with their own numbers": (work(doi=DOI, pmid="1"), work(by="Tolvane, P.", doi=DOI, pmid="2")),
    "parts under one doi": (work(f"{TITLE}, part I", doi=DOI), work(f"{TITLE}, part II", doi=DOI)),
    "near title and doi, other page": (
        work(doi=DOI, **PLACE),
        work(TITLE.replace("sheep", "goats"), doi=DOI, pages="9-20"),
    ),
    "mistaken arxiv id": (PREPRINT, work("Lime mortar under tidal wetting", "Tolvane, P.", arxiv="1911.99901")),
    "two dois": (work(doi=DOI), work(doi=OTHER_DOI)),
    "two arxiv ids": (PREPRINT, work(year=2019, arxiv="1911.99902")),
    "other year": (work(), work(year=2021)),
    "other authors": (work(), work(by="Tolvane, P.")),
    "other initial": (work(by="Wang, Y."), work(by="Wang, Z.")),
    "other pages": (work(**PLACE), work(volume="6", pages="90-99")),
    "print long before the preprint": (PREPRINT, work(year=2009, doi=DOI)),
    "subtitle alone": (work(), work(f"{TITLE}: ten years on")),
    "editorials of two journals": (work("Editorial", venue="Mire Research"), work("Editorial", venue="Kite Letters")),
    "editorials of two issues": (work("Editorial", issue="1"), work("Editorial", issue="2")),
    "editorial with no author": (work("Editorial"), work("Editorial", by=None)),
    "editorials of one database": tuple(work("Editorial", None, other_ids=(f"wos:{n}",)) for n in (1, 2)),
}


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("case", ONE)
def test_one_paper(case, order):
    assert len(add(*ONE[case][::order]).corpus.papers) == 1


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("case", TWO)
def test_two_papers_with_a_warning(case, order):
    addition = add(*TWO[case][::order])
    assert len({paper.id for paper in addition.corpus.papers}) == 2
    assert checks(addition) in (["same-title"], ["same-identifier"])


@pytest.mark.parametrize("other", ["goats", "sheep 2", "no sheep"])
def test_a_title_one_word_away_is_another_paper(other):
    addition = add(work(), work(TITLE.replace("sheep", other)))
    assert (len(addition.corpus.papers), checks(addition)) == (2, [])


def test_a_crowd_of_namesakes_is_not_compared_one_by_one():
    editorials = [work("Editorial", None, 2000 + n % 3, doi=f"10.5555/{n}") for n in range(300)]
    signed = [work("Editorial", f"Name{n}x, A.") for n in range(300)]
    papers = add(*editorials, *signed).corpus.papers
    assert len(papers) == 600
    assert len(PaperIndex(papers).compare(signed[-1])) < 20


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("The colour of wet peat", "Color of wet peat", True),
        ("Peat depth in up-land bogs", "Peat depths in upland bogs", True),
        ("Salt and hypertension in adults", "Salt and hypotension in adults", False),
        ("Growth of mice in barns", "Growth of rice in barns", False),
        ("Macrophytes in shallow lakes", "Microphytes in shallow lakes", False),
        ("Variants of BRCA1 in twins", "Variants of BRCA2 in twins", False),
    ],
)
def test_respelling(one, other, same):
    assert is_respelling(one, other) is same


def test_sources_and_pages():
    assert is_one_source("J RURAL RETAIL", "Journal of Rural Retail")
    assert is_one_source("Scientific Reports", "SCI REP-UK")
    assert is_one_source("JRR", "Journal of Rural Retail")
    assert not is_one_source("TOWN PLAN NOTES", "Journal of Rural Retail")
    pages = [("e0041", "41"), ("41", "41-58"), ("41", "410"), ("1", "20818"), ("41", None)]
    assert [is_one_page(*each) for each in pages] == [True, True, False, None, None]
