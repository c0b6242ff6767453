"""Which paper an entry names."""

import pytest
from msgspec.structs import replace

from litgap.corpus.model import Entry
from litgap.kg.matching import Resolver
from tests.corpus.records import TITLE, work

JOURNAL = "Journal of Pasture Sensing"
PAPERS = {
    "sheep": work(doi="10.5555/s", arxiv="1911.00001", date="2019-11", venue=JOURNAL, volume="6", pages="30-44"),
    "lime": work(
        "Lime mortar under tidal wetting: a ten-year trial",
        "van der Berg, A.",
        2013,
        openalex="W11",
        pmid="77",
        other_ids=("doi:10.5555/old",),
        other_titles=("Mortar that survives the tide",),
        venue="Harbour Reports",
        volume="9",
        pages="104417",
    ),
    "editorial": work("Editorial", "Müller, J.", 2015, venue="Mire Research"),
    "one": work("Essay on classification", "Irm, C.", 2005, doi="10.5555/both", pages="395-396"),
    "two": work("The value of field work", "Irm, C.", 2005, doi="10.5555/both", pages="397-398"),
    "talk": work("Night trains and labour markets", "Morrab, T.", 2019, venue="Rail Meeting"),
    "article": work("Night trains and labour markets", "Morrab, T.", 2020, venue="Transport Letters"),
}
NAMES, RESOLVER = list(PAPERS), Resolver(list(PAPERS.values()))
WOS = Entry(("YARROWBY N",), None, 2022, "J PASTURE SENS", "6", "30")

CASES = {
    "doi": (Entry(doi="10.5555/S"), "sheep", "doi"),
    "an older doi": (Entry(doi="10.5555/x", other_dois=("10.5555/old",)), "lime", "doi"),
    "arxiv's doi": (Entry(doi="10.48550/arxiv.1911.00001"), "sheep", "arxiv"),
    "openalex": (Entry(openalex="W11"), "lime", "openalex"),
    "pmid": (Entry(pmid="77"), "lime", "pmid"),
    "an id under an old title": (Entry(("N. Yarrowby",), "Aerial census", arxiv="1911.00001"), "sheep", "arxiv"),
    "an id beside another work": (Entry(("P. Tolvane",), "Salt creep in walls", doi="10.5555/s"), None, None),
    "an id beside another paper": (Entry(("A. Berg",), PAPERS["lime"].title, doi="10.5555/s"), "lime", "title"),
    "a doi of two": (Entry(doi="10.5555/both"), None, None),
    "a doi of two, with a page": (Entry(page="397", doi="10.5555/both"), "two", "doi"),
    "a system's name before the title": (Entry(("N. Yarrowby",), f"KiteCount: {TITLE}", 2022), "sheep", "near title"),
    "a poster of the paper": (Entry(("N. Yarrowby",), f"Poster: {TITLE}", 2022), None, None),
    "a long title alone": (Entry(title=TITLE.upper()), "sheep", "title"),
    "another title": (Entry(title="Mortar that survives the tide"), "lime", "title"),
    "any author, a year off": (Entry(("K. Zendt",), TITLE, 2023), "sheep", "title"),
    "the preprint's year": (Entry((), TITLE, 2019), "sheep", "title"),
    "two years off": (Entry(("K. Zendt",), TITLE, 2024), None, None),
    "years off, on the right page": (Entry((), TITLE, 2025, volume="6", page="30"), "sheep", "title"),
    "other authors": (Entry(("P. Tolvane",), TITLE, 2022), None, None),
    "another doi": (Entry(("K. Zendt",), TITLE, 2022, doi="10.5555/t"), None, None),
    "a doi run into a word": (Entry((), TITLE, doi="10.5555/s.accessed"), "sheep", "title"),
    "another arxiv id": (Entry((), TITLE, arxiv="1911.00002"), None, None),
    "a short title alone": (Entry(title="Editorial", year=2015), None, None),
    "a short title, signed": (Entry(("Mueller J.",), "Editorial", 2015), "editorial", "title"),
    "a short title, next year": (Entry(("Mueller J.",), "Editorial", 2016), None, None),
    "a title of two": (Entry(("T. Morrab",), PAPERS["talk"].title), None, None),
    "a title of two, dated": (Entry(("T. Morrab",), PAPERS["talk"].title, 2020), "article", "title"),
    "a slip": (Entry(("N. Yarrowby",), TITLE.replace("Counting", "Countng"), 2022), "sheep", "near title"),
    "another word": (Entry(("N. Yarrowby",), TITLE.replace("sheep", "goats"), 2022), None, None),
    "no subtitle": (Entry(("Berg, A.",), "Lime mortar under tidal wetting", 2013), "lime", "near title"),
    "a reply": (Entry(("N. Yarrowby",), f"{TITLE}: a reply", 2022, text=f"N. Yarrowby. {TITLE}: a reply."), None, None),
    "in text": (Entry(text=f"Yarrowby and Zendt, {TITLE}, Pasture Sensing 2022"), "sheep", "title in text"),
    "in a longer title": (Entry(text=f"Yarrowby and Zendt, {TITLE} and drones, 2022"), None, None),
    "in a comment": (Entry(text=f"Zendt, K.: Comment on “{TITLE}”. 2022"), None, None),
    "page": (WOS, "sheep", "page"),
    "page, other author": (replace(WOS, authors=("TOLVANE P",)), None, None),
    "page, other initial": (replace(WOS, authors=("YARROWBY Q",), venue=None), None, None),
    "page, other journal": (replace(WOS, venue="TOWN NOTES"), None, None),
    "page, other doi": (replace(WOS, doi="10.5555/t"), None, None),
    "other page": (replace(WOS, page="77"), None, None),
    "no page, though it has one": (replace(WOS, page=None), None, None),
    "article number": (Entry(("VANDERBERG A",), None, 2013, "HARB REP-UK", "9"), "lime", "source"),
    "other volume": (Entry(("VANDERBERG A",), None, 2013, "HARB REP-UK", "8"), None, None),
    "nothing": (Entry(), None, None),
}


@pytest.mark.parametrize("case", CASES)
def test_matching(case):
    entry, name, rule = CASES[case]
    assert RESOLVER.matches(entry)[:1] == ([(NAMES.index(name), rule)] if name else [])


def test_two_references_run_together_name_both_papers():
    text = f"A. Berg. Mortar that survives the tide. N. Yarrowby. {TITLE}. arXiv:1911.00001"
    entry = Entry(("A. Berg",), "Mortar that survives the tide", arxiv="1911.00001", text=text)
    assert RESOLVER.matches(entry) == [(1, "title"), (0, "arxiv")]


def test_a_renamed_paper_is_cited_by_either_name_with_either_subtitle():
    resolver = Resolver([work("Shepherd: counting flocks from kites", other_titles=("Drover: a census from the air",))])
    for title in ("Shepherd: a census from the air", "Drover: counting flocks from kites"):
        assert resolver.matches(Entry(("K. Zendt",), title, 2022)) == [(0, "title")]
        assert not resolver.matches(Entry(("P. Tolvane",), title, 2022))


def test_a_paper_is_found_in_a_crowd():
    names = [f"Name{a}{b}" for a in "bcdfg" for b in "bcdfg"]
    resolver = Resolver([work("Editorial", f"{name}, A.", venue="Mire", volume="1", pages="1-2") for name in names])
    assert resolver.matches(Entry(("Namegf A",), "Editorial", 2022)) == [(23, "title")]
    assert resolver.matches(Entry(("Namegf A",), None, 2022, "MIRE", "1", "1")) == [(23, "page")]
