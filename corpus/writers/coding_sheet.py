"""The coding sheet: one paper a row, to be edited in a spreadsheet and added back."""

import re

from ..corpus import Corpus
from ..dates import MONTH
from ..edits.facets import facet_cell
from ..model import Paper
from ..readers.carried import carrying
from ..readers.columns import DATA_COLUMN, FACET, ID_COLUMN
from ..text import slug
from .cells import Cell, Table, csv_bytes, xlsx_bytes

EDITABLE = ("title", "authors", "year", "categories", "notes", "keywords", "venue", "doi", "arxiv", "abstract")

_BEFORE_FACETS = EDITABLE.index("notes")
_DATA_PER_CELL = 30_000
_LOOKS_TYPED = re.compile(
    rf"'*+(?:(?=\D{{0,12}}\d)(?:[\d\s.,:/%$€£()+e-]|{MONTH}|[ap]m){{1,40}}|true|false|#\S{{3,9}})", re.IGNORECASE
).fullmatch


def coding_sheet_csv(corpus: Corpus) -> bytes:
    header, rows = _table(corpus)
    return csv_bytes(header, ([_as_text(cell) for cell in row] for row in rows))


def coding_sheet_xlsx(corpus: Corpus) -> bytes:
    categories = [(each.id, each.title, each.description) for each in corpus.field.categories]
    sheets: dict[str, Table] = {
        "Papers": _table(corpus),
        "Categories": (("category", "name", "description"), categories),
    }
    if values := [(facet.title, value.name, value.group) for facet in corpus.field.facets for value in facet.values]:
        sheets["Facets"] = (("facet", "value", "group"), values)
    return xlsx_bytes(sheets)


def cells_of_paper(paper: Paper) -> dict[str, str]:
    return {
        "title": paper.title,
        "authors": _fitted("; ".join(author.inverted for author in paper.authors)),
        "year": "" if paper.year is None else str(paper.year),
        "categories": "; ".join(paper.categories),
        "notes": _fitted(paper.notes or ""),
        "keywords": _fitted("; ".join(paper.keywords)),
        "venue": paper.venue or "",
        "doi": paper.doi or "",
        "arxiv": f"arXiv:{paper.arxiv}" if paper.arxiv else "",  # alone, it would be taken for a number
        "abstract": _fitted(paper.abstract or ""),
    }


def as_typed(cell: str) -> str:
    """A cell without the apostrophe that kept it from turning into a number or a date."""
    return cell[1:] if cell.startswith("'") and _LOOKS_TYPED(cell) else cell


def joined_data(cells: str) -> str:
    """The data that was spread over several cells, given one a line."""
    return "".join(cell.removeprefix("~").removesuffix("~") for cell in cells.split("\n"))


def _fitted(text: str) -> str:
    return text if len(text) <= _DATA_PER_CELL else f"{text[:_DATA_PER_CELL]}…"


def _as_text(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and _LOOKS_TYPED(cell) else cell


def _table(corpus: Corpus) -> tuple[list[str], list[list[Cell]]]:
    # A facet's heading must lead back to its id, which stays when it is renamed.
    facets = [f"{FACET} {each.title if slug(each.title) == each.id else each.id}" for each in corpus.field.facets]
    header = [
        ID_COLUMN,
        *EDITABLE[:_BEFORE_FACETS],
        *facets,
        *EDITABLE[_BEFORE_FACETS:],
        "reference_status",
        DATA_COLUMN,
    ]
    rows = [_row_of(paper, corpus) for paper in corpus.papers]
    width = max(map(len, rows), default=len(header))
    header += [f"{DATA_COLUMN}_{number}" for number in range(2, width - len(header) + 2)]
    return header, [row + [None] * (width - len(row)) for row in rows]


def _row_of(paper: Paper, corpus: Corpus) -> list[Cell]:
    cells: dict[str, Cell] = {**cells_of_paper(paper), "year": paper.year}
    data = carrying(paper, Paper(id=""), corpus.lists_of(paper.id))
    # The tildes keep a spreadsheet from trimming a piece, or taking it for a number or a formula.
    pieces = [f"~{data[start : start + _DATA_PER_CELL]}~" for start in range(0, len(data), _DATA_PER_CELL)]
    facts = [cells[name] for name in EDITABLE]
    facts[_BEFORE_FACETS:_BEFORE_FACETS] = (facet_cell(paper, facet.id) for facet in corpus.field.facets)
    return [paper.id, *facts, corpus.reference_status(paper.id), *pieces]
