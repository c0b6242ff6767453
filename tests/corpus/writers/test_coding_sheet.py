"""The coding sheet, edited and added back."""

import csv
import io

import pytest
from msgspec.structs import replace
from openpyxl import load_workbook

from litgap.corpus.edits.adding import add_readings
from litgap.corpus.model import Author, Entry
from litgap.corpus.writers.cells import LONGEST_CELL
from litgap.corpus.writers.formats import export_corpus
from tests.builders import cites, corpus_of, paper
from tests.corpus.readers.samples import read, warnings

FIRST = paper("2502.01820", "peat", title="Łódź 中文 bogs", arxiv="2502.01820", notes="3/4", categorised_by="keywords")
SECOND = paper("2603.22489", "1.10", title="=1+1", authors=(Author(family="Bog, Fen and Co"),), pages="1-12")
LONG_LIST = cites("2502.01820", *(Entry(title=f"Work {n} of many", year=1990) for n in range(2000)), status="partial")
CORPUS = corpus_of(FIRST, SECOND, LONG_LIST)


def rows():
    return list(csv.DictReader(io.StringIO(export_corpus(CORPUS, ".csv").decode("utf-8-sig"))))


def saved(rows, encoding="utf-8", **options):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), **options)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode(encoding, "replace")


def added(data):
    return add_readings(CORPUS, [read(data, "sheet.csv")]).corpus


def noted(paper, notes):
    return replace(paper, notes=notes, set_by_person=("notes",))


def as_excel_saves(cell):
    try:
        return f"{float(cell):.15g}"
    except ValueError:
        return cell[:LONGEST_CELL]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("without_apostrophes", [False, True])
def test_an_unedited_sheet_changes_nothing(encoding, without_apostrophes):
    def resaved(name, cell):
        return as_excel_saves(cell.lstrip("'") if without_apostrophes and name == "litgap_id" else cell)

    corpus = added(
        saved([{name: resaved(name, cell) for name, cell in row.items()} for row in rows()], encoding, delimiter=";")
    )
    assert (corpus.papers, corpus.lists) == (CORPUS.papers, CORPUS.lists)


def test_edits_replace_and_blanks_clear():
    first, second = rows()
    corpus = added(
        saved([first | {"categories": "1.10; peat", "notes": ""}, second | {"year": "2019", "notes": "New"}])
    )
    second = replace(corpus.papers[1], earlier_records=())
    assert second == replace(SECOND, year=2019, notes="New", set_by_person=("year", "notes"))
    assert (corpus.papers[0].categories, corpus.papers[0].notes) == (("1.10", "peat"), None)
    assert corpus.papers[0].categorised_by != "keywords"


def test_a_column_that_was_removed_changes_nothing():
    corpus = added(b"litgap_id,notes\n2502.0182,Only this\n")
    assert (corpus.papers, corpus.lists) == ((noted(FIRST, "Only this"), SECOND), CORPUS.lists)


def test_a_cell_that_cannot_be_read_wipes_nothing():
    data = saved([rows()[0] | {"year": "20x0", "doi": "ask Sara", "title": ""}])
    assert (added(data).papers, len(warnings(read(data)))) == (CORPUS.papers, 2)


def test_a_row_without_an_id_is_a_new_paper():
    new = dict.fromkeys(rows()[0], "") | {"title": "Fens of the south", "categories": "peat"}
    assert [each.title for each in added(saved([*rows(), new])).papers] == [FIRST.title, SECOND.title, new["title"]]


def test_a_copied_row_is_named_and_left_out():
    first, second = rows()
    reading = read(saved([first, second, second | {"title": "Another paper"}]))
    assert (len(reading.records), "same litgap_id as line 3" in warnings(reading)[0].message) == (2, True)


def test_lists_never_go_to_another_rows_paper():
    first, second = rows()
    reading = read(saved([first | {"litgap_id": second["litgap_id"]}]))
    assert (reading.records[0].lists, len(warnings(reading))) == ((), 1)


def test_a_column_of_references_can_be_put_in():
    corpus = added(b"litgap_id,references\n2603.22489,10.5555/a; 10.5555/b\n")
    assert (corpus.papers, corpus.reference_status("2603.22489")) == (CORPUS.papers, "complete")


def test_the_workbook_can_be_edited():
    book, data = load_workbook(io.BytesIO(export_corpus(CORPUS, ".xlsx"))), io.BytesIO()
    sheet = book["Papers"]
    assert max(len(str(cell.value)) for cell in sheet[2]) < LONGEST_CELL
    sheet.cell(3, [cell.value for cell in sheet[1]].index("notes") + 1, "笔记")
    book.save(data)
    corpus = added(data.getvalue())
    assert (corpus.papers, corpus.lists) == ((FIRST, noted(SECOND, "笔记")), CORPUS.lists)
