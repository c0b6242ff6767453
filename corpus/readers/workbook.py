"""XLSX workbooks."""

import datetime
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import IO, Any

from ..errors import UnreadableFileError
from ..records import Reading
from .columns import columns_of, header_score
from .contents import Contents
from .delimited import Row
from .intake import Intake
from .limits import LARGEST_WHOLE_FILE, check_size
from .tables import ROWS_ABOVE_HEADER, no_header, read_table

_ESCAPE = re.compile(r"(_x005F_)|_x000D_(?=\n)")  # Excel's underscore and carriage return, which openpyxl leaves
_MOST_ROWS = 1_048_576  # Excel's own limit
# openpyxl has no error of its own for a damaged workbook, and passes on whatever its parts raise.
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, SyntaxError, LookupError, ValueError, TypeError, AttributeError, ArithmeticError,
    EOFError, OSError, RuntimeError,
)  # fmt: skip


def read_workbook(contents: Contents) -> Reading:
    name = contents.name
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # openpyxl warns of styles and extensions, which do not matter here
        sheets = _open(contents.stream, name)
        tables = [(sheet, *header) for sheet in sheets if (header := _header_of(sheet, name))]
        if not tables:
            rows = (cells for sheet in sheets for _, cells, _ in _rows_of(sheet, name))
            raise no_header(name, ", ".join(next(rows, [])))
        tables.sort(key=lambda table: header_score(table[2]) < 2)
        sheet, number, cells = tables[0]
        intake = Intake(name, "row" if len(sheets) == 1 else f"sheet '{sheet.title}', row")
        if others := [f"'{other.title}'" for other, _, header in tables[1:] if header_score(header) > 1]:
            message = f"Only the sheet '{sheet.title}' was read, though {', '.join(others)} may hold papers too"
            intake.tell("other-sheets", None, message, "To add another sheet, save it as a file of its own.")
        columns = columns_of(cells, contents.chosen, intake, number)
        body = _rows_of(sheet, name, number + 1, _MOST_ROWS, len(cells))
        return read_table(columns, body, intake, "XLSX")


def _open(stream: IO[bytes], name: str) -> list[Any]:
    from openpyxl import load_workbook

    try:
        members = zipfile.ZipFile(stream).infolist()
        if not any(member.filename.startswith("xl/") for member in members):
            message = "This is a document, and not an XLSX workbook"
            remedy = "Save a spreadsheet as XLSX or CSV, or save a paper as PDF or text."
            raise UnreadableFileError(name, message, remedy)
        size = sum(member.file_size for member in members)
        check_size(name, size, LARGEST_WHOLE_FILE, "Unzipped, the workbook")
        sheets = load_workbook(stream, read_only=True, data_only=True, keep_links=False).worksheets
        return [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    except _DAMAGE:
        raise _damaged(name) from None


def _header_of(sheet: Any, name: str) -> tuple[int, list[str]] | None:
    rows = _rows_of(sheet, name)
    scored = [(min(header_score(cells), 2), -number, cells) for number, cells, _ in islice(rows, ROWS_ABOVE_HEADER)]
    score, number, cells = max(scored, default=(0, 0, []))
    return (-number, cells) if score else None


def _rows_of(sheet: Any, name: str, first: int = 1, last: int = 1_000, width: int = 2_000) -> Iterator[Row]:
    """The rows that hold something. Formatting alone can make a sheet as large as Excel allows."""
    try:
        sheet.reset_dimensions()  # some programs state a wrong size, which would hide rows
        for number, values in enumerate(sheet.iter_rows(first, last, 1, width, values_only=True), first):
            cells = [] if values.count(None) == len(values) else [_text_of(value) for value in values]
            if filled := [place for place, cell in enumerate(cells, 1) if cell]:
                yield number, cells[: filled[-1]], False
    except _DAMAGE:
        raise _damaged(name) from None


def _text_of(value: object) -> str:
    if isinstance(value, str):
        text = _ESCAPE.sub(lambda escape: "_" if escape[1] else "", value) if "_x00" in value else value
        return text.replace("\r\n", "\n")
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def _damaged(name: str) -> UnreadableFileError:
    return UnreadableFileError(name, "The workbook is damaged", "Open it in a spreadsheet, and save it as XLSX or CSV.")
