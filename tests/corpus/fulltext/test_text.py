import textwrap

import pytest

from litgap.corpus.errors import UnreadableFileError
from litgap.corpus.fulltext import document
from litgap.corpus.fulltext.document import read_text

FAMILIES = (
    "Abel Birch Cole Dunn Eyre Frost Gale Hale Ives Judd Kemp Lark Moss Nash Orr Pike Rudd Shaw Tate Vane Webb Yates"
)
FAMILIES = FAMILIES.split()
TITLES = [f"Notes on the tides and the harbours of the {family} estuary" for family in FAMILIES]
YEAR_LAST = [
    f"Ada {family} and Bo Reed. {title}. In Proceedings of the Conference on Coasts, pages 1–9, 2020."
    for family, title in zip(FAMILIES, TITLES, strict=True)
]
YEAR_FIRST = [
    f"{family}, A., & Reed, B. (2020). {title}. Coastal Notes, 12(3), 45–67."
    for family, title in zip(FAMILIES, TITLES, strict=True)
]
FRONT = """Waiting for the Tide in
Small Harbours
Cy Marsh1, Di van Loon2
1 University of the Coast

Abstract
We measure how long boats wait outside small harbours, and why.

1 Introduction
"""
APPENDIX = "\n\nA Further Results\n\nThe estuary silted up in 2019, as [3] and [4] foresaw. Few boats came."


def wrapped(entry, indent=""):
    return textwrap.fill(entry, 60, subsequent_indent=indent)


def numbered(label, joint="\n", entries=YEAR_LAST):
    return joint.join(label.format(number) + entry for number, entry in enumerate(entries, 1))


def paper(references, body="Boats wait.", heading="References"):
    return f"{FRONT}{body}\n\n{heading}\n{references}"


def read(text):
    (record,) = read_text(text, "paper.txt").records
    return record


def titles(text):
    (references,) = read(text).lists
    assert references.status == "complete"
    return [entry.title for entry in references.entries]


LISTS = {
    "brackets": numbered("[{}] ", entries=map(wrapped, YEAR_LAST)),
    "brackets run together": numbered("[{}] ", " "),
    "full stops": numbered("{}. ", entries=map(wrapped, YEAR_FIRST)),
    "full stops run together": numbered("{}. ", " "),
    "full-width brackets": numbered("［{}］ "),
    "parentheses": numbered("({}) "),
    "bare numbers": numbered("{} "),
    "footnotes": numbered("[^{}]: "),
    "keys": numbered("[AR{:02}] "),
    "automatic numbers": numbered("1. "),
    "bullets": numbered("- "),
    "one a line": "\n".join(YEAR_FIRST),
    "paragraphs": "\n\n".join(map(wrapped, YEAR_FIRST)),
    "hanging indent": "\n".join(wrapped(entry, "    ") for entry in YEAR_LAST),
    "wrapped, year first": "\n".join(map(wrapped, YEAR_FIRST)),
    "wrapped, year last": "\n".join(map(wrapped, YEAR_LAST)),
    "run together, year first": " ".join(YEAR_FIRST),
    "run together, year last": " ".join(YEAR_LAST),
}


@pytest.mark.parametrize("references", LISTS.values(), ids=LISTS)
def test_a_list_in_a_paper_stops_before_the_appendix(references):
    text = paper(references + APPENDIX)
    assert titles(text) == TITLES
    assert "silted" not in read(text).lists[0].entries[-1].text


@pytest.mark.parametrize("references", LISTS.values(), ids=LISTS)
@pytest.mark.parametrize("heading", ["", "References\n"])
def test_a_pasted_bibliography_names_no_paper(references, heading):
    text = heading + references.replace("2020.", "2020. doi:10.5555/cited.", 1)
    found = read(text).paper
    assert (found.title, found.doi, found.arxiv, found.authors) == ("", None, None, ())
    assert titles(text) == TITLES


@pytest.mark.parametrize(
    "heading",
    ["REFERENCES", "## **Bibliography**", "7. References", "R EFERENCES", "Literature Cited", "Works cited:",
     "So it ends. 10 References", "Literaturverzeichnis", ""],
)  # fmt: skip
def test_headings(heading):
    assert titles(paper(LISTS["brackets"], "Boats wait. " * 400, heading)) == TITLES


def test_a_table_of_contents_is_not_the_list():
    assert (
        titles(paper(LISTS["one a line"], "Contents\nMethods\nReferences\nIndex\n\n" + "Boats wait. " * 99)) == TITLES
    )


@pytest.mark.parametrize("size", [7, 15])
def test_a_second_list_is_added_to_the_first(size):
    first, second = numbered("[{}] ", entries=YEAR_LAST[:size]), numbered("[{}] ", entries=YEAR_LAST[size:])
    assert titles(paper(f"{first}{APPENDIX}\n\nSupplementary References\n{second}")) == TITLES


def test_a_table_may_interrupt_a_list():
    table = "\nTable 2: Waiting times\n" + "north quay 12 14 16\n" * 60
    assert titles(paper("\n".join(YEAR_FIRST[:9]) + table + "\n".join(YEAR_FIRST[9:]))) == TITLES


def test_an_undated_first_entry_is_kept():
    assert (
        titles(paper("Ada Aarn and Bo Reed. Early soundings. Manuscript.\n" + LISTS["one a line"]))[0]
        == "Early soundings"
    )


def test_running_heads_and_page_numbers_do_not_break_a_title():
    lines = paper(LISTS["brackets"]).split("\n")
    pages = ["\n".join(lines[start : start + 13]) for start in range(0, len(lines), 13)]
    assert (
        titles("".join(f"{page}\n{number}\n\fMarsh and van Loon {number}\n" for number, page in enumerate(pages, 1)))
        == TITLES
    )


def test_running_heads_in_text_without_pages():
    head = "Preprint for the Workshop on Small Harbours"
    body = " ".join(f"Boats wait. {page} {head} {word} wait." for page, word in enumerate(["Men", "Gulls", "Nets"], 1))
    assert titles(paper(LISTS["brackets run together"].replace("the Kemp", f"the 4 {head} Kemp"), body)) == TITLES


def test_line_numbers():
    lines = paper(LISTS["brackets"]).split("\n")
    assert titles("\n".join(f"{number} {line}" for number, line in enumerate(lines, 101))) == TITLES


def test_a_hyphen_is_kept_only_where_it_belongs():
    entry = "[1] A. Quill. Deep-\nwater har-\nbours. https://example.org/tide-\ntables, 2020."
    (entry,) = read(paper(entry, "Deep-water harbours are rare.")).lists[0].entries
    assert (entry.title, entry.url) == ("Deep-water harbours", "https://example.org/tide-tables")


CUT_SHORT = {
    "a lost number": (paper(LISTS["brackets"].replace("[7] ", "")), "missing from it (7)"),
    "a number lost in one of two lists": (
        paper(LISTS["brackets"].replace("[7] ", "") + f"{APPENDIX}\nReferences\n{LISTS['brackets']}"),
        "missing from it (7)",
    ),
    "a lost start": (LISTS["brackets"].partition("[4]")[2].join(["[4]", ""]), "missing from it (1, 2, 3)"),
    "a higher number cited": (paper(LISTS["brackets"], "Boats wait [2, 23]."), "the text cites [23]"),
    "an unfinished entry": (paper(LISTS["brackets"][:-50]), "middle of its last entry"),
    "an unfinished name": (paper(LISTS["one a line"] + "\nYork, A., & Reed, B"), "middle of its last entry"),
    "a name cited": (paper(LISTS["one a line"], "Boats wait (Zorn et al., 2020)."), "not in it (Zorn)"),
    "a co-author's name": (paper("\n".join(YEAR_FIRST[:9]), "As Reed et al. (2020) say."), "not in it (Reed)"),
    "half an alphabet": ("\n".join(YEAR_FIRST[:15]), "stops at O"),
    "references left over": (paper(LISTS["brackets"] + APPENDIX + " arXiv:2401.00001" * 4), "stand outside"),
}


@pytest.mark.parametrize(("text", "reason"), CUT_SHORT.values(), ids=CUT_SHORT)
def test_a_list_that_may_be_cut_short_is_partial(text, reason):
    reading = read_text(text, "paper.txt")
    (finding,) = reading.findings
    assert reading.records[0].lists[0].status == "partial"
    assert finding.place == "paper.txt"
    assert reason in finding.message


def test_intervals_and_arrays_are_not_citations():
    assert titles(paper(LISTS["brackets"], "Depth is in [0, 23], x[24] or [1, 100] metres [22].")) == TITLES


def test_title_authors_and_abstract():
    found = read(paper(LISTS["brackets"])).paper
    assert found.title == "Waiting for the Tide in Small Harbours"
    assert [(author.given, author.family) for author in found.authors] == [("Cy", "Marsh"), ("Di", "van Loon")]
    assert found.abstract == "We measure how long boats wait outside small harbours, and why."


def test_the_arxiv_stamp_dates_the_list_and_the_id_dates_the_paper():
    record = read(paper(LISTS["brackets"], "arXiv:2401.00001v3 [cs.CR] 7 Oct 2025"))
    assert (record.paper.arxiv, record.paper.date) == ("2401.00001", "2024-01")
    assert (record.lists[0].version, record.lists[0].date) == ("v3", "2025-10-07")


def test_markdown_front_matter():
    record = read(
        '---\ntitle: "Slack Water"\ndoi: 10.5555/own\ndate: 2030-01-01\n---\nText.\n\n# References\n' + LISTS["bullets"]
    )
    assert (record.paper.title, record.paper.doi, record.lists[0].date) == ("Slack Water", "10.5555/own", None)


@pytest.mark.parametrize(
    "line",
    [
        "https://doi.org/10.5555/own",
        "Coastal Notes | (2020) 12:45 | https://doi.org/10.5555/own",
        "© 2020 Harbour Press\nDOI: 10.5555/own",
        "Citation: Marsh C, van Loon D (2020) Waiting for the Tide in Small Harbours.\nCoast Notes 12. doi:10.5555/own",
    ],
)
def test_the_papers_own_doi(line):
    assert read(paper(LISTS["brackets"], f"Boats wait.\n{line}")).paper.doi == "10.5555/own"


@pytest.mark.parametrize(
    "line",
    [
        "We build on arXiv:2401.00001v2 and on the earlier tables in doi:10.5555/other, which are wrong.",
        "The tables are available at\nhttps://doi.org/10.5555/other",
        "1 Quill, A. (2019). Soundings. Coastal Notes, 3, 1–2.\nhttps://doi.org/10.5555/other",
        "Correction to: Coastal Notes https://doi.org/10.5555/other",
        "https://doi.org/10.5281/zenodo.1",
        "https://doi.org/10.5555/one\nhttps://doi.org/10.5555/other",
    ],
)
def test_another_works_identifier_is_not_the_papers(line):
    found = read(
        paper("[1] A. Quill. Soundings. arXiv:2401.00002v1 [cs.CR] 7 Jan 2024.\ndoi:10.5555/cited", line)
    ).paper
    assert (found.doi, found.arxiv) == (None, None)


def test_a_paper_without_a_list_says_so():
    reading = read_text(FRONT + "Boats wait.", "paper.txt")
    assert reading.records[0].lists == ()
    assert [finding.check for finding in reading.findings] == ["no-references"]


@pytest.mark.parametrize(
    "text",
    ["", "Shopping\n1. eggs\n2. milk\n3. tea", "Dear Ada,\n\nWe met in 2019. It rained.\n\nYours, Bo", "a,b\n1,2\n3,4",
     "References\nAvailable on request.", "[1] started 2020-01-01\n[2] stopped 2020-01-02"],
)  # fmt: skip
def test_a_text_that_is_no_paper_is_refused_by_name(text):
    with pytest.raises(UnreadableFileError, match=r"^notes\.txt: This does not look like a paper"):
        read_text(text, "notes.txt")


def test_the_length_limit(monkeypatch):
    monkeypatch.setattr(document, "LONGEST_TEXT", 100)
    with pytest.raises(UnreadableFileError, match="limit of 100 characters"):
        read_text(LISTS["brackets"], "long.txt")


@pytest.mark.parametrize(
    "change",
    [("Ada", "\x1b[32mAda\x1b[0m"), ("\n", "\r\n"), ("\n", "\r"), (" ", "\u00a0"), ("\n", "  \n"), ("    ", "\t")],
)
def test_other_line_ends_and_spaces(change):
    text = paper(LISTS["hanging indent"] + APPENDIX)
    assert read(text.replace(*change)) == read(text)


@pytest.mark.parametrize(
    ("clean", "marred", "authors"),
    [
        ("Ada Gale and Bo Reed. 2020.", "9Ada Gale and Bo Reed. 2020.", ("Ada Gale", "Bo Reed")),
        ("Ada Gale and Bo Reed. 2020.", "Ada Gale and Bo Reed. 14 2020.", ("Ada Gale", "Bo Reed")),
        ("Ada Gale and Bo Reed.", "Ada Gali ´c and Bo Rivi `ere.", ("Ada Galić", "Bo Rivière")),
    ],
)
def test_a_page_number_or_a_loose_accent_costs_no_entry(clean, marred, authors):
    entries = (
        f"Ada {name} and Bo Reed. 2020. {title}. Coastal Notes." for name, title in zip(FAMILIES, TITLES, strict=True)
    )
    text = f"{FRONT}Boats wait.\n\nReferences\n{' '.join(entries).replace(clean, marred)}\n"
    found = read_text(text, "paper.txt").records[0].lists[0].entries
    assert ([each.title for each in found], found[6].authors, found[6].year) == (TITLES, authors, 2020)
