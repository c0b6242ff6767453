"""Reads a file of papers, knowing its format by what it holds. Only the reader that is needed is imported."""

import io
import re
from dataclasses import replace
from pathlib import Path
from typing import IO

from ..errors import Notice, UnreadableFileError
from ..records import Reading
from .contents import Contents
from .limits import LARGEST_FILE, LARGEST_WHOLE_FILE, check_size

_FORMATS = "litgap reads BibTeX, RIS, CSL-JSON, CSV, XLSX, database exports, lists of identifiers, PDF and text."
_EXPORT_AGAIN = "Export the papers as RIS, BibTeX or CSV."
_OTHER_BINARIES = {
    b"\xd0\xcf\x11\xe0": (
        "This is an old or a password-protected Office file",
        "Save it as XLSX or CSV, with no password.",
    ),
    b"\x1f\x8b": ("This file is compressed", "Unpack it, and add what it holds."),
    b"SQLite format": ("This is a database", _EXPORT_AGAIN),
    b"{\\rtf": ("This is an RTF document", "Save it as PDF or plain text."),
}
_OTHER_TEXTS = (
    (r"\A\s*+<(?:\?xml|!doctype|html|rdf:|xml)", "This is XML or a web page", _EXPORT_AGAIN),
    (r"^%0 \w.*\n%[A-Z0-9] ", "This is EndNote's tagged format", "In EndNote, export with the style RefMan (RIS)."),
    (r"^RT \w.*\n[A-Z][A-Z0-9] ", "This is RefWorks' tagged format", _EXPORT_AGAIN),
    (r"\AScopus\s++EXPORT DATE", "This is Scopus' plain text", "In Scopus, export a CSV file with references."),
    (
        r"\A\s*+(?:[0-9]{5,9}[\s,;]++){2,}+[0-9]*\Z",
        "These bare numbers could be ids of any database",
        "If they are PubMed's, put 'PMID:' before each.",
    ),
)
_SUFFIXES = {".bib": "BibTeX", ".ris": "RIS", ".nbib": "PubMed's format", ".json": "JSON", ".xlsx": "a workbook"}
_TAGGED = {
    "wos": r"^FN (?:Clarivate|Thomson|ISI)|^PT [A-Z][ \t]*\n+[A-Z][A-Z0-9] ",
    "ris": r"(?i:^[ \t]{0,8}TY[ \t\xa0]{1,3}[-–—]\s?[A-Z]{3})",
    "pubmed": r"^PMID\s?[-–—]\s?[0-9]",
    "bibtex": r"^[ \t]{0,40}@[A-Za-z]{2,40}[ \t]{0,9}[{(]",
}
_NAMES = {"wos": "Web of Science", "ris": "RIS", "pubmed": "PubMed", "bibtex": "BibTeX"}
_JSON = re.compile(r"""(?:\s++|//.*+)*+(?:\[[\s\[]*+(?:["\]]|\Z)|[\s\[]*+\{(?:\s++|//.*+)*+(?:["}']|\w{1,40}:))""")


def read_file(path: Path, *, category_column: str | None = None) -> Reading:
    """The records in a file, in order and unmerged. ``category_column`` names a sheet's column of categories."""
    try:
        if path.is_dir():
            raise UnreadableFileError(str(path), "This is a folder", "Name the files in it.")
        with path.open("rb") as stream:
            source = stream if stream.seekable() else io.BytesIO(stream.read(LARGEST_FILE + 1))
            return _read(source, str(path), category_column)
    except OSError as error:
        problem = f"The file cannot be read ({error.strerror or error})"
        raise UnreadableFileError(str(path), problem, "Check its name and its permissions.") from None


def read_bytes(data: bytes, name: str, *, category_column: str | None = None) -> Reading:
    """The same, for an upload or a pasted text."""
    return _read(io.BytesIO(data), name, category_column)


def _read(stream: IO[bytes], name: str, category_column: str | None) -> Reading:
    size = stream.seek(0, io.SEEK_END)
    check_size(name, size, LARGEST_FILE)
    stream.seek(0)
    start = stream.read(1024)
    if re.search(rb"(?:\A\s*|\n|[^ -~])%PDF-[0-9]", start):
        from ..fulltext.pdf import read_pdf

        check_size(name, size, LARGEST_WHOLE_FILE)
        return read_pdf(start + stream.read(), name)
    if start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        from .workbook import read_workbook

        return read_workbook(stream, name, category_column)
    for mark, (problem, remedy) in _OTHER_BINARIES.items():
        if start.startswith(mark):
            raise UnreadableFileError(name, problem, remedy)
    contents = Contents(stream, name)
    reading = _read_text(contents, category_column)
    return replace(reading, findings=contents.findings + reading.findings)


def _read_text(contents: Contents, category_column: str | None) -> Reading:
    from .tables import find_header, no_header, read_delimited

    head, suffix = contents.head, Path(contents.name).suffix.lower()
    _refuse_other_formats(head, contents.name)
    is_json, named_as_table = _JSON.match(head), suffix in (".csv", ".tsv", ".tab")
    line, format = (0, "json") if is_json else _tagged_format(head, suffix)
    header = None if is_json else find_header(head, named_as_table=named_as_table and not format)
    if header and (not format or header.line < line):
        return read_delimited(contents, header, category_column)
    reading = _read_format(contents, format) if format else _read_identifiers(contents)
    if not reading and named_as_table and not _is_a_paper(head):
        raise no_header(contents.name, head.strip().partition("\n")[0])
    if not reading and suffix in _SUFFIXES and not _is_a_paper(head):
        raise UnreadableFileError(
            contents.name, f"The file holds nothing that looks like {_SUFFIXES[suffix]}", _FORMATS
        )
    if not reading:
        from ..fulltext.document import read_text

        reading = read_text(contents.whole(), contents.name)
    if format in _TAGGED:
        reading = replace(reading, findings=(*reading.findings, *_of_other_formats(contents, format)))
    if category_column is not None:
        message = f"This is not a sheet, so it has no column '{category_column}' to take categories from"
        reading = replace(reading, findings=(*reading.findings, Notice("no-column", contents.name, message)))
    return reading


def _refuse_other_formats(head: str, name: str) -> None:
    if not head.strip():
        raise UnreadableFileError(name, "The file is empty", "Check that it was saved or downloaded in full.")
    sample = head[:4_000]
    if len(re.findall("[\x00-\x08\x0e-\x19]", sample)) > len(sample) / 20:
        raise UnreadableFileError(name, "This file is not text, and is of no format that litgap knows", _FORMATS)
    for pattern, problem, remedy in _OTHER_TEXTS:
        if re.search(pattern, sample, re.IGNORECASE * pattern.startswith("\\A") | re.MULTILINE):
            raise UnreadableFileError(name, f"{problem}, which litgap does not read", remedy)


def _tagged_format(head: str, suffix: str) -> tuple[int, str]:
    """The format whose first record comes first, and the line of that record."""
    found = [(match.start(), name) for name, tag in _TAGGED.items() if (match := re.search(tag, head, re.MULTILINE))]
    start, format = min(found, default=(0, ""))
    # A paper may quote a BibTeX entry. A library has little but comments before its first.
    if format == "bibtex" and suffix != ".bib" and len(re.sub(r"(?m)^[ \t]*%.*|\s+", "", head[:start])) > 500:
        entries = len(re.findall(_TAGGED["bibtex"], head, re.MULTILINE))
        format = format if entries > 5 and start < len(head) / 4 else ""
    return head.count("\n", 0, start) + 1, format


def _of_other_formats(contents: Contents, format: str) -> tuple[Notice, ...]:
    """Where exports in two formats were joined, the reader of the first takes the second for comments."""
    ends = f"{contents.head}\n{contents.tail()}"
    others = [name for name, tag in _TAGGED.items() if name != format and re.search(tag, ends, re.MULTILINE)]
    remedy = "Save them as a file of their own, and add that."
    message = "The file also holds {} records, which were not read"
    return tuple(Notice("mixed-formats", contents.name, message.format(_NAMES[name]), remedy) for name in others)


def _is_a_paper(head: str) -> bool:
    return bool(re.search(r"^\W{0,9}(?:abstract|references)\W{0,9}$|\\bibitem", head, re.IGNORECASE | re.MULTILINE))


def _read_format(contents: Contents, format: str) -> Reading:
    if format == "wos":
        from .wos import read_plain

        return read_plain(contents)
    if format == "ris":
        from .ris import read_ris

        return read_ris(contents)
    if format == "pubmed":
        from .pubmed import read_pubmed

        return read_pubmed(contents)
    if format == "bibtex":
        from .bibtex import read_bibtex

        return read_bibtex(contents)
    from .json_items import read_json

    return read_json(contents)


def _read_identifiers(contents: Contents) -> Reading | None:
    from .identifier_list import is_identifier_list, read_identifiers

    return read_identifiers(contents) if is_identifier_list(contents.head) else None
