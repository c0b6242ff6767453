"""Where a text cites each work, and who wrote it."""

import pytest

from litgap.corpus.fulltext.document import read_text
from tests.corpus.fulltext.test_text import FRONT, YEAR_FIRST, YEAR_LAST, numbered, read


def mentions(body, references, after=""):
    (cited,) = read(f"{FRONT}{body}\n\nReferences\n{references}{after}").lists
    return {number: entry.mentions for number, entry in enumerate(cited.entries, 1) if entry.mentions}


def sections(*texts):
    return {number: [each.section for each in found] for number, found in mentions(*texts).items()}


def test_numbers_ranges_and_the_appendix():
    body = (
        "Boats wait [1]. Scores lie in [0, 1], and x[2] is one.\n\n2 Related Work\nTides differ [ 2, 4–5 ].\n"
        "1. Count the boats\n2. Wait for them\n\n3 Evaluation\n3.1 Baselines\nWe beat it [1, p. 3] and [6]–[8]."
    )
    related, baselines = ["2 Related Work"], "3 Evaluation / 3.1 Baselines"
    assert sections(body, numbered("[{}] "), "\n\nA Further Results\n\nIt silted up [9].") == {
        1: ["1 Introduction", baselines], 2: related, 4: related, 5: related,
        6: [baselines], 7: [baselines], 8: [baselines], 9: ["Appendix"],
    }  # fmt: skip


def test_the_sentence_is_whole_and_alone():
    found = mentions(
        "Boats wait. As Abel et al. show, e.g. in\nFig. 2, harbours silt [ 1 ]. Few came.", numbered("[{}] ")
    )
    assert [each.sentence for each in found[1]] == ["As Abel et al. show, e.g. in Fig. 2, harbours silt [1]."]


def test_names_and_years():
    twins = [f"Zorn, C., Reed, B., & Ash, D. (2021{letter}). Ebb {letter}. Coastal Notes, 1, 1–2." for letter in "ab"]
    body = (
        "Boats wait (Abel & Reed, 2020; Zorn et al., 2021a,b).\n\n2 Methods\nWe follow Birch and Reed (2020), "
        "but not Cole and Reed (2019). Either may be meant (Zorn et al., 2021)."
    )
    opening = ["1 Introduction"]
    assert sections(body, "\n".join(YEAR_FIRST + twins)) == {1: opening, 2: ["2 Methods"], 23: opening, 24: opening}


def test_small_capitals_that_run_into_the_text():
    body = (
        "I. I NTRODUCTION\nBoats wait [1]. II. R ELATED WORK Tides differ [2]. III. E VALUATION A. Setup We beat [3]."
    )
    text = f"{FRONT.removesuffix('1 Introduction' + chr(10))}{body}\n9REFERENCES {numbered('[{}] ', ' ')}"
    found = [entry.mentions[0].section for entry in read(text).lists[0].entries[:3]]
    assert found == ["I Introduction", "II Related work", "III Evaluation"]


def test_keys_and_raised_numbers():
    keyed = "\n".join(f"[{entry.split()[1]}20] {entry}" for entry in YEAR_LAST)
    assert list(sections("Boats wait [Abel20, Cole20].", keyed)) == [1, 3]
    assert list(sections("Boats wait1,2 for tides.4–14 Some sink.", numbered("{}. "))) == [1, 2, *range(4, 15)]
    assert sections("Boats wait1 in steps (1) and (2).", numbered("{}. ")) == {}


BYLINES = {
    "run together": ("Cy Marsh Di Loon\nCoast University", "Marsh Loon"),
    "run together unclearly": ("Cy Marsh Di Ann Loon\nCoast University", ""),
    "a firm that an address names": (
        "Cy Marsh\nTidal Works\ncm@tidal.example\nDi Loon\nTidal Works\ndl@tidal.example",
        "Marsh Loon",
    ),
    "an affiliation on the same line": ("Cy Marsh 1 Di Loon 11Tidal Works", "Marsh Loon"),
    "an unmarked affiliation": ("Cy Marsh, Di Loon Coast Guard University\n{marsh,loon}@coast.example", "Marsh Loon"),
    "a town": ("Cy Marsh\nIndependent Researcher\nPort Ellen, UK", "Marsh"),
    "a long name": ("Cy Marsh, Eve Sound, Di Ann Bo Loon", "Marsh Sound Loon"),
    "Greek marks and a date": ("Cy Marsh α, Di Loon β March 2026", "Marsh Loon"),
    "a figure's labels": ("Cy Marsh 1, Di Loon 2\n1Coast University\nHigh Water\nSlack Tide\nEbb", "Marsh Loon"),
}


@pytest.mark.parametrize(("byline", "families"), BYLINES.values(), ids=BYLINES)
def test_authors_are_right_or_absent(byline, families):
    text = f"# Waiting for the Tide\n\n{byline}\n\nAbstract\nWe measure how long boats wait outside small harbours."
    assert [author.family for author in read(text).paper.authors] == families.split()


def test_a_templates_title_gives_way_to_the_page():
    header = "Title: Paper Title (use style)\n\nURL Source: https://example.org/a\n\nMarkdown Content:\n"
    (record,) = read_text(header + FRONT, "a.txt").records
    assert record.paper.title == "Waiting for the Tide in Small Harbours"
