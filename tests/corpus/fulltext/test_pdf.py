import io
from functools import cache

import pypdfium2
import pytest
import typst

from litgap.corpus.errors import UnreadableFileError
from litgap.corpus.fulltext import pdf
from litgap.corpus.fulltext.pdf import read_pdf
from litgap.corpus.text import title_key
from tests.corpus.fulltext.test_text import FAMILIES, TITLES

BIBTEX = "".join(
    f"@article{{{family}, author={{Ada {family} and Renée Müller}}, title={{{title}}}, year=2020, volume=12,"
    f" journal={{Coastal Notes}}, pages={{45--67}}, doi={{10.5555/notes.2020.{1000 + number}}}}}\n"
    for number, (family, title) in enumerate(zip(FAMILIES, TITLES, strict=True))
)
STAMP = (
    "#place(left + horizon, dx: -1cm, rotate(-90deg, reflow: true, "
    "text(20pt)[arXiv:2401.00001v2 \\[cs.CR\\] 7 Oct 2025]))"
)


@cache
def typeset(style="ieee", columns=2, first="", last=""):
    source = f"""
#set page("a5", columns: {columns}, numbering: "1", header: [Coastal Notes, volume 13])
#set par(justify: true)
#place(top + center, scope: "parent", float: true)[
  #text(18pt)[Waiting for the Tide in Small Harbours: A Study of Patience]

  Cy Marsh #h(2em) Di van Loon #h(2em) Eve Sound
]
{first}
= Abstract
We measure how long boats wait outside small harbours, and why.
= 1 Introduction
{" ".join(f"Boats wait for $x^2$ hours @{family}." for family in FAMILIES)}
#bibliography(bytes(```{BIBTEX}```.text), style: "{style}", title: "References")
= A Further Results
#lorem(200)
{last}
"""
    return typst.compile(source.encode(), ignore_system_fonts=True)


def first_pages(data, count):
    copy, saved = pypdfium2.PdfDocument.new(), io.BytesIO()
    copy.import_pages(pypdfium2.PdfDocument(data), list(range(count)))
    copy.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("style", "columns"),
    [("ieee", 2), ("apa", 1), ("apa", 2), ("chicago-author-date", 2), ("vancouver", 1), ("harvard-cite-them-right", 2),
     ("springer-lecture-notes-in-computer-science", 1), ("association-for-computing-machinery", 2), ("mla", 1)],
)  # fmt: skip
def test_layouts(style, columns):
    reading = read_pdf(typeset(style, columns), "paper.pdf")
    (references,) = reading.records[0].lists
    assert (references.status, references.date, reading.findings) == ("complete", None, ())
    assert [title_key(entry.title) for entry in references.entries] == list(map(title_key, TITLES))
    assert [entry.doi for entry in references.entries] == [f"10.5555/notes.2020.{1000 + n}" for n in range(len(TITLES))]
    assert "Lorem" not in references.entries[-1].text


def test_identity():
    (record,) = read_pdf(typeset(first=STAMP), "paper.pdf").records
    assert record.paper.title == "Waiting for the Tide in Small Harbours: A Study of Patience"
    assert [author.family for author in record.paper.authors] == ["Marsh", "van Loon", "Sound"]
    assert record.paper.abstract == "We measure how long boats wait outside small harbours, and why."
    assert (record.paper.arxiv, record.paper.doi) == ("2401.00001", None)
    assert (record.lists[0].version, record.lists[0].date) == ("v2", "2025-10-07")


def test_stale_properties_are_not_believed():
    data = typeset(first='#set document(title: "Template for Authors", author: "Some One")')
    found = read_pdf(data, "paper.pdf").records[0].paper
    assert found.title.startswith("Waiting for the Tide")
    assert len(found.authors) == 3


@pytest.mark.parametrize("style", ["ieee", "apa"])
def test_lost_pages_make_the_list_partial(style):
    (references,) = read_pdf(first_pages(typeset(style), 2), "paper.pdf").records[0].lists
    assert references.status == "partial"
    assert len(references.entries) < len(TITLES)


def test_a_scanned_page_among_the_others_makes_the_list_partial():
    reading = read_pdf(typeset(last="#page(header: none, numbering: none, rect(fill: gray))"), "paper.pdf")
    assert reading.records[0].lists[0].status == "partial"
    assert "1 page of the PDF could not be read" in reading.findings[0].message


def encrypted():
    lock = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<%s>/U<%s>>>/ID[<00><00>]" % (b"11" * 32, b"22" * 32)
    head, _, tail = first_pages(typeset(), 1).rpartition(b"/Root")
    return head + lock + b"/Root" + tail


@pytest.mark.parametrize(
    ("make", "problem"),
    [
        (lambda: typst.compile(b"#rect(fill: gray)", ignore_system_fonts=True), "probably scanned"),
        (encrypted, "is encrypted"),
        (lambda: typeset()[:2000], "damaged"),
        (lambda: b"", "damaged"),
        (lambda: typst.compile(b"#lorem(300)", ignore_system_fonts=True), "does not look like a paper"),
    ],
    ids=["scanned", "encrypted", "cut", "empty", "no paper"],
)
def test_refusals_name_the_file(make, problem):
    with pytest.raises(UnreadableFileError, match=rf"^odd\.pdf: .*{problem}"):
        read_pdf(make(), "odd.pdf")


def test_the_page_limit(monkeypatch):
    monkeypatch.setattr(pdf, "MOST_PAGES", 2)
    with pytest.raises(UnreadableFileError, match="the limit is 2"):
        read_pdf(typeset(), "book.pdf")
