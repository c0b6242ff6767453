import pytest

from litgap.corpus.fulltext.entries import parse_entry

TITLE = "Tides, harbours and the boats that wait"
FULL, INITIALS, INVERTED, COMPACT = (
    ("Ada Quill", "Bo van Reed"),
    ("A. Quill", "B. van Reed"),
    ("Quill, A.", "van Reed, B."),
    ("Quill A", "van Reed B"),
)
STYLES = {
    "ACM": (f"Ada Quill and Bo van Reed. 2020. {TITLE}. Coastal Notes 12, 3 (2020), 45–67.", FULL),
    "ACL": (f"Ada Quill and Bo van Reed. 2020a. {TITLE}. In Proceedings of Coasts 2019, pages 1–9.", FULL),
    "plain": (f"Ada Quill and Bo van Reed. {TITLE}. In Proceedings of Coasts, pages 1990–1999, 2020.", FULL),
    "plain, no venue": (f"Ada Quill and Bo van Reed. {TITLE}, March 2020.", FULL),
    "IEEE": (f"[7] A. Quill and B. van Reed, “{TITLE},” Coastal Notes, vol. 12, no. 3, pp. 45–67, 2020.", INITIALS),
    "Elsevier": (f"A. Quill, B. van Reed, {TITLE}, Coastal Notes 12 (2020) 45–67.", INITIALS),
    "Elsevier book": (f"A. Quill, B. van Reed, {TITLE}, Harbour Press, Leeds, 2020.", INITIALS),
    "APA": (f"Quill, A., & van Reed, B. (2020). {TITLE}. Coastal Notes, 12(3), 45–67.", INVERTED),
    "Harvard": (f"Quill, A. and van Reed, B. (2020) ‘{TITLE}’, Coastal Notes, 12(3), pp. 45–67.", INVERTED),
    "LNCS": (f"3. Quill, A., van Reed, B.: {TITLE}. In: Coasts. pp. 1–9. Springer (2020)", INVERTED),
    "Nature": (f"Quill, A. & van Reed, B. {TITLE}. Coast. Notes 12, 45–67 (2020).", INVERTED),
    "ICML": (f"Quill, A., van Reed, B., et al. {TITLE}. Coastal Notes, 12(3):45–67, 2020.", INVERTED),
    "ACS": (f"(4) Quill, A.; van Reed, B. {TITLE}. Coast. Notes 2020, 12, 45–67.", INVERTED),
    "Vancouver": (f"Quill A, van Reed B, et al. {TITLE}. Coast Notes. 2020;12(3):45-67.", COMPACT),
    "Springer": (f"Quill A, van Reed B (2020) {TITLE}. Coast Notes 12:45–67", COMPACT),
    "GB/T": (f"Quill A, van Reed B. {TITLE}[J]. Coastal Notes, 2020, 12(3): 45-67.", COMPACT),
    "Chicago": (f"Quill, Ada, and Bo van Reed. 2020. “{TITLE}.” Coastal Notes 12 (3): 45–67.", ("Quill, Ada", FULL[1])),
    "biblatex": (f"Ada Quill et al. “{TITLE}”. In: Coastal Notes 12.3 (2020), pp. 45–67.", FULL[:1]),
    "Markdown": (f"- Quill, A., & van Reed, B. (2020). *{TITLE}*. Harbour Press.", INVERTED),
    "a middle initial": (f"Ada B. Quill. {TITLE}. Harbour Press, 2020.", ("Ada B. Quill",)),
    "one compact name": (f"Quill AB. {TITLE}. Leeds: Harbour Press; 2020.", ("Quill AB",)),
    "a company": (f"Tides, Inc. 2020. {TITLE}. Retrieved May 3, 2024 from https://example.org", ("Tides, Inc",)),
    "an account": (f"quill42. {TITLE}. https://example.org/2018/a, 2020. Accessed: 2024-05-03.", ("quill42",)),
    "no author": (f'"{TITLE}". 2020.', ()),
    "a page number": (f"Ada Quill, 13 and Bo van Reed. {TITLE}, 2020.", FULL),
}  # fmt: skip


@pytest.mark.parametrize(("text", "authors"), STYLES.values(), ids=STYLES)
def test_styles(text, authors):
    entry = parse_entry(text)
    assert (entry.authors, entry.title, entry.year) == (authors, TITLE, 2020)


@pytest.mark.parametrize("style", ["ACM", "IEEE", "Elsevier", "APA", "Nature", "ICML", "ACS", "Vancouver", "Springer"])
def test_volume_and_first_page(style):
    entry = parse_entry(STYLES[style][0])
    assert (entry.volume, entry.page) == ("12", "45")


def test_a_style_without_titles_gives_none():
    entry = parse_entry("A. Quill and B. Reed, Coast. Rev. Lett. 12, 345 (1999).")
    assert (entry.title, entry.venue, entry.volume, entry.page, entry.year) == (
        None,
        "Coast. Rev. Lett",
        "12",
        "345",
        1999,
    )


@pytest.mark.parametrize(
    "title",
    [
        "Is the tide in? A second look",
        "Is the tide in?",
        "Sail vs. steam in U.S. harbours",
        '"Mind the gap": Notes on jetties',
        "(No) effect of wind on Tide 2.0",
    ],
)
def test_punctuation_inside_a_title(title):
    stop = "" if title.endswith("?") else "."
    assert parse_entry(f"Ada Quill and Bo Reed. {title}{stop} In Proceedings of Coasts, 2020.").title == title


@pytest.mark.parametrize(
    ("ending", "field", "value"),
    [
        ("arXiv preprint arXiv:2401.00001v2, 2024.", "arxiv", "2401.00001"),
        ("2024. arXiv: 2401 . 00001 [cs.CR].", "arxiv", "2401.00001"),
        ("CoRR abs/1401.0001 2014.", "arxiv", "1401.0001"),
        ("URL https: //arxiv. org/abs/2401. 00001 .", "arxiv", "2401.00001"),
        ("doi:10.48550/ARXIV.2401.00001", "arxiv", "2401.00001"),
        ("doi:10.48550/ARXIV.2401.00001", "doi", None),
        ("[hep-th/9901001].", "arxiv", "hep-th/9901001"),
        ("arXiv:2401.0000", "arxiv", None),
        ("Coastal Notes, 2401.00001.", "arxiv", None),
        ("doi: 10.5555/ 123456. 7654321.", "doi", "10.5555/123456.7654321"),
        ("doi: 10 . 5555 / 123456 . 7654321.", "doi", "10.5555/123456.7654321"),
        ("https://doi.org/10.5555/J. tide.2020.001 Accessed 2024.", "doi", "10.5555/j.tide.2020.001"),
        ("doi:10.5555/CN.2014.45. 19", "doi", "10.5555/cn.2014.45"),
        ("(https://doi.org/10.5555/S01(97)11-0).", "doi", "10.5555/s01(97)11-0"),
        ("doi: 10.1162/tide a 00041.", "doi", "10.1162/tide_a_00041"),
        ("https://doi.org/10.1145/nnnnnnn.nnnnnnn", "doi", None),
        ("PMID: 123456.", "pmid", "123456"),
        ("https://www. example.org/tide- tables/ may.html , 2020.", "url", "https://www.example.org/tide-tables/may.html"),
        ("[the tables](https://example.org/t).", "url", "https://example.org/t"),
        ("https://example.org/2018/a. Accessed: 2024-05-03.", "year", None),
    ],
)  # fmt: skip
def test_identifiers(ending, field, value):
    assert getattr(parse_entry(f"Ada Quill. {TITLE}. {ending}"), field) == value


def test_accents_and_ligatures_are_mended_and_the_text_is_kept():
    entry = parse_entry("Ren´ ee M¨uller, Fran¸cois Li` evre, and Mar´ıa Sol.  Brieﬁng the ﬂeet,\n2020.")
    assert entry.authors == ("Renée Müller", "François Lièvre", "María Sol")
    assert entry.text == "Renée Müller, François Lièvre, and María Sol. Briefing the fleet, 2020."


def test_nothing_gives_nothing():
    entry = parse_entry(" \n")
    assert (entry.authors, entry.title, entry.text) == ((), None, None)
