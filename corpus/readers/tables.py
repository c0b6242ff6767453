"""Finds the table in a CSV file or a workbook, and hands its rows to the reader that its header calls for."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from ..errors import UnreadableFileError
from ..records import Reading
from ..writers.cells import unguarded
from .columns import ABSTRACKR, CODING_SHEET, DATA_COLUMN, FACET, SHEET, Columns, columns_of, header_score
from .contents import Contents
from .delimited import Row, cells_of, rows_of, unquoted_rows_of
from .facts import clean
from .formats import CSV
from .intake import SCOPUS, WEB_OF_SCIENCE, Intake

ROWS_ABOVE_HEADER = 30
_DOI = re.compile(r"\W{0,9}(?:https?://[\w.]{0,9}doi\.org/|doi:? ?)?10\.[0-9]{4,9}/", re.IGNORECASE).match
_DELIMITERS = "\t,;|"
_IN_A_HEADER = ("title", "Title", "doi", "DOI", "TI")


@dataclass(frozen=True)
class Header:
    line: int
    delimiter: str
    cells: list[str]


def is_named_as_table(contents: Contents) -> bool:
    return contents.suffix in CSV.suffixes.split() or bool(contents.chosen.facets)


def find_header(head: str, *, named_as_table: bool) -> Header | None:
    """The first row that names columns of papers. Prose can seem to, so a lone column needs more to vouch for it."""
    lines = [(number, line) for number, line in enumerate(head.split("\n"), 1) if line.strip(' \t,;"')]
    weak = None
    for position, (number, line) in enumerate(lines[:ROWS_ABOVE_HEADER]):
        number, line = _with_its_rest(number, line, lines[position + 1 : position + 20])
        splits = [(delimiter, cells_of(line[:50_000], delimiter)) for delimiter in _DELIMITERS if delimiter in line]
        delimiter, cells = max(splits or [("\t", [line.strip('" ')])], key=lambda split: header_score(split[1]))
        score, header = header_score(cells), Header(number, delimiter, cells)
        if score > 1 and (named_as_table or position == 0 or _is_followed_by_rows(header, lines[position + 1 :])):
            return header
        if score == 1 and not weak and (named_as_table or (position == 0 and len(cells) > 1 and delimiter == "\t")):
            weak = header
    return weak


def _with_its_rest(number: int, line: str, following: list[tuple[int, str]]) -> tuple[int, str]:
    """A header whose cells hold line breaks, as one line, and the number of its last."""
    whole = line
    for last, more in following if line.count('"') % 2 and re.search(r'[,;\t]"[^"]{1,60}$', line[-62:]) else ():
        whole += f" {more}"
        if whole.count('"') % 2 == 0:
            return last, whole
    return number, line


def _is_followed_by_rows(header: Header, lines: list[tuple[int, str]]) -> bool:
    widths = [len(cells_of(line, header.delimiter)) for _, line in lines[:5]]
    may_be_own = header.delimiter != "|" or header.line < 6  # a Markdown table further down is part of a paper
    return may_be_own and bool(widths) and 2 * widths.count(len(header.cells)) > len(widths)


def read_delimited(contents: Contents) -> Reading:
    header = find_header(contents.head, named_as_table=is_named_as_table(contents))
    assert header
    intake = Intake(contents.name)
    columns = columns_of(header.cells, contents.chosen, intake, header.line)
    lines = islice(contents.lines(), header.line, None)
    # A spreadsheet that has saved the file has put quotation marks round cells; Web of Science never does.
    requoted = re.search(
        r'^"?\w"?\t"[^"\t]+"\t|(?:^|\t)"[^"\t]*+""(?:[^"\t]|"")*+"(?:\t|$)', contents.head, re.MULTILINE
    )
    if columns.source == WEB_OF_SCIENCE and header.delimiter == "\t" and not requoted:
        rows = unquoted_rows_of(lines, header.line + 1)
    else:
        rows = rows_of(lines, header.delimiter, len(header.cells), header.line + 1, intake)
    return read_table(columns, rows, intake, "CSV")


def read_table(columns: Columns, rows: Iterable[Row], intake: Intake, container: str) -> Reading:
    facts = _facts_of(columns, rows, intake)
    if columns.source == WEB_OF_SCIENCE:
        from .wos import read_rows

        return read_rows(facts, columns, intake)
    if columns.source == CODING_SHEET:
        from .coding_sheet import read_coding_sheet

        return read_coding_sheet(facts, columns, intake)
    from .sheet import read_sheet

    format = f"{container} sheet" if columns.source == SHEET else f"{columns.source} {container}"
    return read_sheet(facts, columns, intake, format)


def no_header(name: str, first_row: str) -> UnreadableFileError:
    message = f"No row names a column 'title', 'doi' or 'arxiv'. The first row is '{clean(first_row[:120])}'"
    return UnreadableFileError(name, message, "Put a header above the papers, such as: title, authors, year, doi.")


def _facts_of(columns: Columns, rows: Iterable[Row], intake: Intake) -> Iterator[tuple[int, dict[str, str], bool]]:
    """Each row's cells by what they mean, without the empty ones."""
    width, header = len(columns.header), [name.lower() for name in columns.header]
    strange = _StrangeColumns(columns, intake)
    for line, cells, damaged in rows:
        if not any(cell.strip(" \t\n-:\x1a\xa0") for cell in cells) or _repeats(cells, header):
            continue
        if any(name in cells for name in _IN_A_HEADER) and header_score(cells) > 2:
            columns = _next_columns(cells, columns, intake, line)
            width, header = len(columns.header), [name.lower() for name in columns.header]
            strange = _StrangeColumns(columns, intake)
            continue
        if columns.source == ABSTRACKR and not any(cells[1:]):  # a line that heads the unlabelled papers
            continue
        if columns.source == SCOPUS:
            cells = _realigned(cells, header)
        if width - 1 in columns.places.get("references", ()) and _are_dois(cells[width - 1 :]):
            cells[width - 1 :] = ["; ".join(cells[width - 1 :])]  # listed without quotation marks
        if any(cell.strip() for cell in cells[width:]):
            message = f"The row has {len(cells)} cells and the header has {width}, so it was left out"
            intake.damaged(line, message, "Put quotation marks round any cell that holds the separator.")
            continue
        cells += [""] * (width - len(cells))
        strange.look_at(line, cells)
        facts = {}
        for meaning, places in columns.places.items():
            values = [value for place in places if (value := unguarded(cells[place].strip(" \xa0\n")).strip())]
            if values:
                facts[meaning] = values[0] if len(values) == 1 else _joined(meaning, values, columns)
        yield line, facts, damaged


def _next_columns(cells: list[str], earlier: Columns, intake: Intake, line: int) -> Columns:
    """Exports that were joined need not have the same columns."""
    columns = columns_of(cells, earlier.chosen, intake, line)
    if columns.source != earlier.source or columns.source == CODING_SHEET:
        message = "A second table begins here, of another kind than the first"
        raise UnreadableFileError(intake.place(line), message, "Save each as a file of its own, and add them together.")
    return columns


def _are_dois(cells: list[str]) -> bool:
    return len(cells) > 1 and all(_DOI(cell) for cell in cells if cell.strip())


def _repeats(cells: list[str], header: list[str]) -> bool:
    """Where two exports were joined, the header comes again."""
    same = all(cell.strip().lower() == name for cell, name in zip(cells, header, strict=False))
    return same and len(cells) > 1 and not any(cells[len(header) :])


def _realigned(cells: list[str], header: list[str]) -> list[str]:
    """Scopus gives a row as many cells of funding text as the paper has, whatever its header says."""
    funding = max((place for place, name in enumerate(header) if name.startswith("funding")), default=None)
    eid = next((place for place in range(len(cells) - 1, 0, -1) if cells[place].startswith("2-s2.0-")), None)
    if funding is None or eid is None or "eid" not in header:
        return cells
    surplus = eid - header.index("eid")
    return [*cells[: funding + 1 + min(surplus, 0)], *[""] * -surplus, *cells[funding + 1 + surplus :]]


def _joined(meaning: str, values: list[str], columns: Columns) -> str:
    if meaning == DATA_COLUMN:
        return "\n".join(values)
    if meaning not in ("categories", "votes") and not meaning.startswith(FACET) and not columns.is_series(meaning):
        return values[0]
    return ("\n" if meaning == "references" else "; ").join(values)


class _StrangeColumns:
    """Tells of a column that was not read though it lists DOIs, since those may be the references."""

    def __init__(self, columns: Columns, intake: Intake) -> None:
        read = {place for places in columns.places.values() for place in places}
        wanted = columns.source == SHEET and not {"references", "doi"} <= columns.places.keys()
        self._places = [place for place in range(len(columns.header)) if wanted and place not in read]
        self._header, self._intake, self._own = columns.header, intake, columns.places.get("doi", ())

    def look_at(self, line: int, cells: list[str]) -> None:
        for place in [place for place in self._places if "10." in cells[place]]:
            if _DOI(cells[place]) and not any(cells[at] and cells[place].endswith(cells[at]) for at in self._own):
                self._places.remove(place)
                message = (
                    f"The column '{self._header[place]}' holds DOIs, and was not read: its name does not say whether "
                    "they are the paper's own, those that it cites, or those that cite it"
                )
                remedy = "Rename it 'doi' for the paper's own, or 'references' for those that it cites."
                self._intake.tell("ambiguous-column", line, message, remedy)
