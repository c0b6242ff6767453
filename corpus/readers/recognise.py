"""Reads a file of papers, knowing its format by what it holds. Only the reader that is needed is imported."""

import io
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..encoding import encoding_named
from ..errors import Notice, UnreadableFileError
from ..records import Reading
from .contents import Chosen, Contents
from .formats import BIBTEX, CSV, FORMAT_NAMES, FORMATS, IDENTIFIERS, JSON, TEXT, Format
from .limits import LARGEST_FILE, check_size

_FORMATS = f"litgap reads {FORMAT_NAMES}."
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
    (r"\AScopus\s++EXPORT DATE", "This is Scopus' plain text", "In Scopus, export a CSV file with references."),
    (
        r"\A\s*+(?:[0-9]{5,9}[\s,;]++){2,}+[0-9]*\Z",
        "These bare numbers could be ids of any database",
        "If they are PubMed's, put 'PMID:' before each.",
    ),
)


def read_file(
    path: Path | str,
    *,
    category_column: str | None = None,
    facet_columns: Sequence[str] = (),
    encoding: str | None = None,
) -> Reading:
    """The records in a file, in order and unmerged.

    ``category_column`` names a sheet's column of categories, and ``facet_columns`` those to read as facets.
    ``encoding`` is that of a file that is not Unicode, and is otherwise guessed.
    """
    path = Path(path)
    try:
        if path.is_dir():
            raise UnreadableFileError(str(path), "This is a folder", "Name the files in it.")
        with path.open("rb") as stream:
            source = stream if stream.seekable() else io.BytesIO(stream.read(LARGEST_FILE + 1))
            return read_contents(
                Contents(
                    source,
                    str(path),
                    Chosen(category_column, tuple(facet_columns), encoding and encoding_named(encoding)),
                )
            )
    except OSError as error:
        problem = f"The file cannot be read ({error.strerror or error})"
        raise UnreadableFileError(str(path), problem, "Check its name and its permissions.") from None


def read_bytes(
    data: bytes,
    name: str,
    *,
    category_column: str | None = None,
    facet_columns: Sequence[str] = (),
    encoding: str | None = None,
) -> Reading:
    """The same, for an upload or a pasted text."""
    return read_contents(
        Contents(
            io.BytesIO(data), name, Chosen(category_column, tuple(facet_columns), encoding and encoding_named(encoding))
        )
    )


def read_contents(contents: Contents) -> Reading:
    check_size(contents.name, contents.size, LARGEST_FILE)
    start = contents.stream.read(1024)
    for mark, (problem, remedy) in _OTHER_BINARIES.items():
        if start.startswith(mark):
            raise UnreadableFileError(contents.name, problem, remedy)
    for format in FORMATS:
        if isinstance(format.mark, bytes) and re.search(format.mark, start):
            return format.read(contents)
    format = _format_of_text(contents)
    reading = format.read(contents)
    notices = [*contents.notices, *reading.findings, *_of_other_formats(contents, format)]
    for column in filter(None, (contents.chosen.category, *contents.chosen.facets)) if format is not CSV else ():
        notices.append(Notice("no-column", contents.name, f"This is not a sheet, so it has no column '{column}'"))
    return replace(reading, findings=tuple(notices))


def _format_of_text(contents: Contents) -> Format:
    from .identifier_list import is_identifier_list
    from .tables import find_header, is_named_as_table, no_header

    head = contents.head
    _refuse_other_formats(head, contents.name)
    named = next((each for each in FORMATS if contents.suffix in each.suffixes.split()), TEXT)
    line, marked = _first_marked(head, named)
    header = None if marked is JSON else find_header(head, named_as_table=is_named_as_table(contents) and not marked)
    if header and (not marked or header.line < line):
        return CSV
    if marked or is_identifier_list(head):
        return marked or IDENTIFIERS
    if re.match(r"(?i)\s*+<(?:\?xml|!doctype|html|rdf:|xml)", head):
        message = "This is a web page, or XML that is not EndNote's or PubMed's, which litgap does not read"
        raise UnreadableFileError(contents.name, message, _EXPORT_AGAIN)
    if _lists_records(head):
        message = "This seems to be a list of records, in a format that litgap does not read"
        raise UnreadableFileError(contents.name, message, _EXPORT_AGAIN)
    if named is TEXT or re.search(r"(?im)^\W{0,9}(?:abstract|references)\W{0,9}$|\\bibitem", head):
        return TEXT
    if named is CSV:
        raise no_header(contents.name, head.strip().partition("\n")[0])
    raise UnreadableFileError(contents.name, f"The file holds nothing that looks like {named.name}", _FORMATS)


def _lists_records(head: str) -> bool:
    """Whether titles and authors are labelled again and again. A paper may quote records, but not so near its top."""
    labels = ("title|ti|t1|题名|篇名", r"authors?|author\(s\)|author names|au|a1|作者")
    found = [
        list(re.finditer(rf"(?im)^\W{{0,3}}(?:{each})(?: {{0,3}}[-:：=】}}]| *$)", head[:30_000])) for each in labels
    ]
    return all(len(each) > 1 for each in found) and found[1][0].start() < 5_000


def _refuse_other_formats(head: str, name: str) -> None:
    if not head.strip():
        raise UnreadableFileError(name, "The file is empty", "Check that it was saved or downloaded in full.")
    sample = head[:4_000]
    if len(re.findall("[\x00-\x08\x0e-\x19]", sample)) > len(sample) / 20:
        raise UnreadableFileError(name, "This file is not text, and is of no format that litgap knows", _FORMATS)
    for pattern, problem, remedy in _OTHER_TEXTS:
        if re.search(pattern, sample, re.IGNORECASE * pattern.startswith("\\A") | re.MULTILINE):
            raise UnreadableFileError(name, f"{problem}, which litgap does not read", remedy)


def _marked(text: str) -> dict[Format, int]:
    """The formats that have a record in a text, and where the first of each starts."""
    text = text.replace("\xa0", " ")  # as in text copied from a web page
    found = {each: re.search(each.mark, text, re.MULTILINE) for each in FORMATS if isinstance(each.mark, str)}
    return {each: match.start() for each, match in found.items() if match}


def _first_marked(head: str, named: Format) -> tuple[int, Format | None]:
    """The line of the first record, and its format."""
    format, start = min(_marked(head).items(), key=lambda found: found[1], default=(None, 0))
    # A paper may quote a BibTeX entry. A library has little but comments before its first.
    if format is BIBTEX and named is not BIBTEX and len(re.sub(r"(?m)^[ \t]*%.*|\s+", "", head[:start])) > 500:
        entries = len(re.findall(str(BIBTEX.mark), head, re.MULTILINE))
        format = format if entries > 5 and start < len(head) / 4 else None
    return head.count("\n", 0, start) + 1, format


def _of_other_formats(contents: Contents, format: Format) -> list[Notice]:
    """Where exports in two formats were joined, the reader of the first takes the second for comments."""
    marked = _marked(f"{contents.head}\n{contents.tail()}") if format.mark and "\\A" not in str(format.mark) else {}
    names = " and ".join(each.name for each in marked if each is not format)
    message = f"The file also holds {names} records, which were not read"
    return [Notice("mixed-formats", contents.name, message, "Save them as a file of their own.")] if names else []
