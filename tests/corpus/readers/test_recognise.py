"""Lists of identifiers, files that litgap does not read, and the limits."""

import gzip
import io
import zipfile

import pytest

from litgap.corpus.errors import UnreadableFileError
from litgap.corpus.readers import archive, recognise, workbook
from litgap.corpus.readers.limits import DEEPEST_NESTING, LARGEST_FILE, LONGEST_RECORD, LONGEST_TITLE
from tests.corpus.readers.samples import papers, read, warnings


def zipped(name, content):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return data.getvalue()


def test_a_list_of_identifiers():
    found = papers(
        "# to read\nDOI\n1. https://doi.org/10.5555/A\n- arXiv:2111.99901v2, 2502.0182  # later\n\n"
        '"10.48550/arXiv.2304.99902"\nhttps://openalex.org/W123\nPMID: 99000001\n'
    )
    assert [paper.doi or paper.arxiv or paper.openalex or paper.pmid for paper in found] == [
        "10.5555/a", "2111.99901", "2502.01820", "10.48550/arxiv.2304.99902", "W123", "99000001"
    ]  # fmt: skip
    assert ({paper.title for paper in found}, found[3].arxiv) == ({""}, "2304.99902")


def test_a_line_that_is_no_identifier_is_named():
    reading = read("10.5555/a\nthe bog paper\n10.5555/b\n", "ids.txt")
    assert (len(reading.records), warnings(reading)[0].place) == (2, "ids.txt, line 2")


def test_a_paper_that_quotes_an_entry_is_not_a_library():
    text = (
        "Counting sheep from kites\n\nNell Yarrowby\n\nAbstract\n\n" + "We count sheep from the air. " * 40 + "\n\n"
        "@misc{kites,\n title={Cite us}\n}\n\nReferences\n\n"
        + "".join(f"[{n}] S. Veek. Bog water of the north, part {n}. Mire Research, 2001.\n" for n in range(1, 6))
    )
    [record] = read(text, "paper.md").records
    assert len(record.lists[0].entries) == 5


REFUSED = {
    "is empty": b" \n",
    "is compressed": gzip.compress(b"title\n", mtime=0),
    "Office file": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "not an XLSX workbook": zipped("word/document.xml", ""),
    "workbook is damaged": zipped("xl/workbook.xml", ""),
    "XML": b'<?xml version="1.0"?><records/>',
    "no file of papers": zipped("notes/README.md", "Read me."),
    "list of records": b"Title: Bogs\nAuthor: Veek, S. 2019\n\nTitle: Fens\nAuthor: Orr, B. 2020\n",
    "PMID:": b"99000001\n99000002\n",
    "not text": b"\x89PNG\r\n\x1a\n" + bytes(range(32)),
    "No paper could be read": b"title,year\n",
    "looks like BibTeX": b"Not found",
}


@pytest.mark.parametrize("reason", REFUSED)
def test_refusals_name_the_file_and_the_cause(reason):
    with pytest.raises(UnreadableFileError, match=rf"^mine\.bib: .*{reason}"):
        read(REFUSED[reason], "mine.bib")


def test_a_file_that_is_not_there(tmp_path):
    with pytest.raises(UnreadableFileError, match="cannot be read"):
        recognise.read_file(tmp_path / "absent.bib")


def test_the_limit_on_size(monkeypatch):
    assert LARGEST_FILE > 100_000 * 10_000  # a real Web of Science record takes some 8,000 bytes
    monkeypatch.setattr(recognise, "LARGEST_FILE", 1_000_000)
    with pytest.raises(UnreadableFileError, match="holds 2 MB, and the limit is 1 MB"):
        read(b" " * 1_000_001)


def test_the_limit_on_a_workbook_unzipped(monkeypatch):
    monkeypatch.setattr(workbook, "LARGEST_WHOLE_FILE", 1_000_000)
    with pytest.raises(UnreadableFileError, match="Unzipped, the workbook holds 2 MB"):
        read(zipped("xl/sharedStrings.xml", " " * 2_000_000))


@pytest.mark.parametrize(
    "frame",
    [
        "PT J\nTI A\nAB {}\nER\n",
        "TY  - JOUR\nAB  - {}",
        "title,abstract\nA,{}\n",
        '[{{"title": "{}"}}]',
        "@book{{a,title={{{}}}}}",
    ],
)
def test_the_limit_on_a_record(frame):
    with pytest.raises(UnreadableFileError, match="longer than the limit of 10,000,000"):
        read(frame.format("x" * (LONGEST_RECORD + 300_000)))


@pytest.mark.parametrize(
    ("frame", "brackets"), [('[{"title": "A", "x": %s}]', "[]"), ("@book{a, title={A}, note=%s}", "{}"), ("%s", "[]")]
)
@pytest.mark.parametrize("depth", [DEEPEST_NESTING + 1, 50_000])
def test_the_limit_on_nesting(frame, brackets, depth):
    with pytest.raises(UnreadableFileError, match="nested more than"):
        read(frame % (brackets[0] * depth + brackets[1] * depth))


def test_an_overlong_title_costs_only_its_record():
    reading = read(f"title,year\n{'x' * (LONGEST_TITLE + 1)},2020\nBogs,2021\n")
    assert (len(reading.records), len(warnings(reading))) == (1, 1)


def test_macros_cannot_multiply_without_end():
    doubling = "".join(f"@string{{m{n + 1} = m{n} # m{n}}}\n" for n in range(60))
    with pytest.raises(UnreadableFileError, match="longer than the limit"):
        read("@string{m0 = {ha}}\n" + doubling + "@book{a, title=m60}")


@pytest.mark.parametrize("rows", [",2020\n" * 2_000, 'x","\n' * 2_000])
def test_a_file_that_is_mostly_damage_is_refused(rows):
    with pytest.raises(UnreadableFileError, match=r"are damaged|left open"):
        read(f"title,year\n{rows}")


def test_an_archive_reads_as_its_files_do():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as written:
        written.writestr("b/two.csv", "title,year\nFens,2021\n")
        written.writestr("a.ris", "TY  - JOUR\nTI  - Bogs\nER  -\n")
        written.writestr("inner.zip", zipped("three.csv", "title,year\nMires,2021\n"))
        for name in ("__MACOSX/._a.ris", "customizations_log.csv", "logo.png"):
            written.writestr(name, "x")
    reading = read(data.getvalue(), "all.zip")
    assert [record.place for record in reading.records] == ["all.zip/a.ris, line 1", "all.zip/b/two.csv, line 2"]
    assert [notice.place for notice in warnings(reading)] == ["all.zip", "all.zip/inner.zip"]
    with pytest.raises(UnreadableFileError, match="archive is damaged"):
        read(data.getvalue()[:-40], "all.zip")


def test_the_limits_on_an_archive(monkeypatch):
    monkeypatch.setattr(archive, "LARGEST_WHOLE_FILE", 1_000_000)
    with pytest.raises(UnreadableFileError, match="Unpacked, the archive holds 2 MB"):
        read(zipped("a.csv", " " * 2_000_000))
    monkeypatch.setattr(archive, "MOST_MEMBERS", 0)
    with pytest.raises(UnreadableFileError, match="the limit is 0"):
        read(zipped("a.csv", ""))
