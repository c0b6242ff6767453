"""litgap's coding sheet, added back: the cells that were changed in a row are an edit of the paper that it names."""

import re
import unicodedata
from collections.abc import Iterable

from msgspec.structs import replace

from ..edits.category_sources import coded
from ..edits.facets import facet_cell
from ..edits.facets_names import NONE
from ..model import Paper
from ..records import Reading, Record
from ..text import slug
from ..writers.coding_sheet import EDITABLE, as_typed, cells_of_paper, joined_data
from . import carried
from .columns import DATA_COLUMN, FACET, ID_COLUMN, Columns
from .facts import arxiv_of_cell, clean
from .intake import Intake
from .sheet import Facts, Sheet

_CODE_PAGES = ("cp1252", "latin-1", "ascii", "mac_roman", "cp1250", "cp1251", "gbk")


def read_coding_sheet(rows: Iterable[tuple[int, Facts, bool]], columns: Columns, intake: Intake) -> Reading:
    sheet = Sheet(columns, intake)
    present = tuple(name for name in EDITABLE if name in columns.places)
    lines: dict[str, int] = {}
    for line, row, damaged in rows:
        row = {name: as_typed(cell) for name, cell in row.items()}
        if ID_COLUMN not in row:
            sheet.add(line, row, damaged)  # a paper that the person has added
            continue
        exported = _exported(row, line, intake)
        paper_id = exported.paper.id if exported else _id_of(row[ID_COLUMN])
        if damaged or paper_id in lines:
            problem = "is damaged" if damaged else f"has the same {ID_COLUMN} as {intake.unit} {lines[paper_id]}"
            remedy = f"Mend it, and add the sheet again. For a new paper, leave {ID_COLUMN} empty."
            intake.damaged(line, f"The row {problem}, so it was left out", remedy)
            continue
        lines[paper_id] = line
        record = exported or Record(Paper(id=paper_id), (), intake.place(line))
        intake.keep(_edited(record, row, present, sheet, line))
    sheet.finish()
    return intake.reading("coding sheet")


def _exported(row: Facts, line: int, intake: Intake) -> Record | None:
    """The paper as it was when the sheet was written."""
    if DATA_COLUMN not in row:
        return None
    record = carried.restored(Paper(id=""), joined_data(row[DATA_COLUMN]), intake, line)
    if record and not _is_same(row[ID_COLUMN], record.paper.id) and _id_of(row[ID_COLUMN]) != record.paper.id:
        message = f"The row's {DATA_COLUMN} belongs to another paper, and was not used"
        intake.tell("damaged-record", line, message, "When you sort the sheet, sort all its columns together.")
        return None
    return record and replace(record, exported=record.paper)


def _id_of(cell: str) -> str:
    """An id that is an arXiv id may have been taken for a number."""
    return (re.fullmatch("[0-9.,]+", cell) and arxiv_of_cell(cell)) or clean(cell)


def _edited(record: Record, row: Facts, present: tuple[str, ...], sheet: Sheet, line: int) -> Record:
    """A cell that is as it was written gives the paper's own value, which the cell may show only roughly.

    Where the row no longer says how it was written, every cell counts as changed.
    """
    written = cells_of_paper(record.paper)
    changed = [name for name in present if not (record.exported and _is_same(row.get(name, ""), written[name]))]
    typed = sheet.paper_of(
        line, {name: cell for name, cell in row.items() if name in changed or name.startswith(FACET)}
    )
    # A cell that cannot be read has been warned of. Neither it nor an empty title may wipe what is stored.
    unread = [name for name in changed if not getattr(typed, name) and name in row and name in ("year", "doi", "arxiv")]
    edits = [name for name in changed if name not in unread and (name != "title" or typed.title)]
    paper = replace(record.paper, **{name: getattr(typed, name) for name in edits})
    if set(paper.categories) != set(record.paper.categories):
        paper = coded(paper, paper.categories)
    for column, values in (typed.facets or {}).items():
        facet = column if column in (record.paper.facets or ()) else slug(column)
        if not (record.exported and _is_same(row.get(FACET + column, ""), facet_cell(record.paper, facet))):
            facet = facet if facet in (paper.facets or ()) else column
            paper = _with_coding(paper, facet, values)
            edits.append(FACET + facet)
    added = sheet.list_of(line, row, damaged=False)  # from a column that the person put in
    lists = (*record.lists, added) if added else record.lists
    return replace(record, paper=paper, lists=lists, edits=tuple(edits))


def _with_coding(paper: Paper, facet: str, values: tuple[str, ...]) -> Paper:
    facets = {name: each for name, each in (paper.facets or {}).items() if name != facet}
    facets |= {facet: tuple(value for value in values if value.casefold() != NONE)} if values else {}
    sources = {name: each for name, each in (paper.facet_sources or {}).items() if name != facet}
    return replace(paper, facets=facets or None, facet_sources=sources or None)


def _is_same(cell: str, written: str) -> bool:
    """Whether a cell is what was written, or what a spreadsheet makes of that when it saves in a narrow encoding."""
    cell, written = clean(cell), clean(as_typed(written))
    if cell == written or cell == written.removeprefix("'"):
        return True
    if written.isascii():
        return False
    nearest = "".join(letter if letter.encode("cp1252", "ignore") else _bare(letter) for letter in written)
    saved = {text.encode(page, "replace").decode(page) for text in (written, nearest) for page in _CODE_PAGES}
    return re.sub(r"\?+", "?", cell) in {re.sub(r"\?+", "?", text) for text in saved}


def _bare(letter: str) -> str:
    return {"ł": "l", "Ł": "L", "đ": "d", "ı": "i"}.get(letter) or unicodedata.normalize("NFD", letter)[0]
