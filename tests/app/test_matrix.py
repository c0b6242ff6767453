"""The matrix as a chart, a command and a page."""

import csv
import json
import random

import openpyxl
import pytest

from litgap.analysis.study import Study
from litgap.analysis.views.matrix import evidence_matrix
from litgap.app.charts.chart import Style
from litgap.app.charts.matrix import least_width, matrix_chart
from litgap.corpus.edits.facets import facet_cell
from litgap.corpus.field import Facet, FacetValue
from litgap.corpus.storage.store import create_corpus, open_corpus
from tests.analysis.views.test_matrix import SMALL
from tests.app.charts.reading import ODD_NAMES, drawn_items, overlaps, text_boxes
from tests.app.web.driving import parameters_of, press, text_of, visit
from tests.builders import corpus_of, paper


@pytest.fixture
def folder(tmp_path):
    create_corpus(tmp_path / "field", SMALL.corpus)
    return tmp_path / "field"


def field_of(rows, columns, papers):
    rng, sides = random.Random(1), {"rows": rows, "columns": columns}
    coded = [paper(f"p{n}", facets={id: (rng.choice(names),) for id, names in sides.items()}) for n in range(papers)]
    return corpus_of(*coded, facets=tuple(Facet(id, values=tuple(map(FacetValue, v))) for id, v in sides.items()))


def test_a_chart_of_49_by_59_names_every_value_and_draws_every_filled_cell():
    rows = [f"Tetrachlorodiphenyldichloroethylene and its salts (T{number})" for number in range(49)]
    study = Study.of(field_of(rows, [f"outcome {number}" for number in range(59)], 400))
    matrix = evidence_matrix(study, "rows", "columns")
    chart = matrix_chart(study, matrix)
    items = drawn_items(chart, chart.width)
    upright = text_boxes([(kind, item) for kind, item in items if not item.get("angle")])
    assert not overlaps(upright)
    assert all(left >= 0 and right <= chart.width for _, left, _, right, _ in upright)
    assert [text for text, *_ in upright if "(T48)" in text]
    columns = sorted(item["x"] for _, item in items if item.get("angle"))
    assert (len(columns), chart.width) == (59, least_width(matrix))
    assert columns[1] - columns[0] >= 14
    arcs = [item for kind, item in items if kind == "arc"]
    assert len(arcs) == sum(bool(cell.papers) for cell in matrix.cells)
    assert all(item["endAngle"] - item["startAngle"] >= 6.28319 for item in arcs)
    assert "shows the 20 values of rows with the most papers, of 49" in matrix_chart(study, matrix, most=20).caption


def test_a_bubbles_area_is_its_papers_and_its_slices_are_the_third_facet():
    chart = matrix_chart(SMALL, evidence_matrix(SMALL, "drug", "outcome", colour="age"), Style(interactive=True))
    bubbles = chart.spec["datasets"]["bubbles"]
    two, one = ([each for each in bubbles if (each["row"], each["column"]) == (0, column)] for column in (0, 1))
    assert two[0]["scale"] ** 2 == pytest.approx(2 * one[0]["scale"] ** 2, abs=0.01)
    assert [(each["fill"], each["end"]) for each in two] == [("#1f5fa8", 3.1416), ("#f2b632", 6.2832)]


def test_odd_values_stay_text(run, tmp_path):
    create_corpus(tmp_path / "odd", field_of(ODD_NAMES, ODD_NAMES, 20))
    for name in ("m.svg", "m.xlsx", "m.csv"):
        run("-C", tmp_path / "odd", "matrix", "rows", "columns", "-o", tmp_path / name)
    assert "&lt;b&gt;x&lt;/b&gt;" in (tmp_path / "m.svg").read_text(encoding="utf-8")
    assert "'=width" in (tmp_path / "m.csv").read_text(encoding="utf-8")
    assert {cell.data_type for cell in openpyxl.load_workbook(tmp_path / "m.xlsx")["Matrix"]["A"]} == {"s"}
    assert ODD_NAMES[0] in text_of(visit(tmp_path / "odd", "matrix", row=ODD_NAMES[0], column=ODD_NAMES[0]))


def test_the_command_gives_every_cell_and_a_sheet(run, folder, tmp_path):
    found = json.loads(run("-C", folder, "matrix", "drug", "outcome", "--json").stdout)
    cells = {cell["row"] + cell["column"]: (cell["papers"], cell["expected"]) for cell in found["cells"]}
    assert (len(cells), cells["ax"], cells["bx"]) == (6, (["p0", "p1"], 1.2), ([], 0.8))
    assert found["rows"]["uncoded"] == ["p6", "p7"]
    assert "Only age: l." in run("-C", folder, "matrix", "drug", "outcome", "--only", "age=l").stdout
    run("-C", folder, "matrix", "drug", "outcome", "-o", tmp_path / "m.csv")
    with (tmp_path / "m.csv").open(encoding="utf-8-sig") as file:
        assert list(csv.reader(file))[:2] == [["drug by outcome", "x", "y", "(uncoded)"], ["a", "2", "1", "1"]]
    assert "This field has: drug, outcome, age, year" in run("-C", folder, "matrix", "drug", code=2).stderr


def test_the_facet_command_changes_values_one_step_at_a_time(run, folder):
    for change in (["a", "b", "--merge"], ["a", "--rename", "aspirin"], ["c", "--order"], ["c", "--group", "Old"]):
        run("-C", folder, "facet", "drug", *change)
    run("-C", folder, "facet", "drug", "new", "--query", "p7")
    shown = json.loads(run("-C", folder, "facet", "drug", "--json").stdout)
    assert [tuple(each.values()) for each in shown["values"]] == [
        ("c", 1, "Old", None),
        ("aspirin", 5, None, None),
        ("new", 1, None, "p7"),
    ]
    run("-C", folder, "undo")
    assert len(open_corpus(folder).field.facets[0].values) == 2
    run("-C", folder, "facet", "drug", "a", "--merge", "--order", code=2)


def test_the_page_lists_a_cells_papers_and_follows_its_address(folder):
    app = visit(folder, "matrix", rows="drug", columns="outcome", row="a", column="x", only=["age=l", "age=gone"])
    assert "Invented study p1" in text_of(app)
    assert "Invented study p0" not in text_of(app)
    app.selectbox("address-rows").select("outcome").run()
    assert [parameters_of(app).get(name) for name in ("rows", "columns", "row")] == [["outcome"], ["drug"], None]
    assert "Empty and sparse cells" in text_of(visit(folder, "matrix", rows="gone", columns="drug", row="gone"))


def test_values_are_merged_in_the_app(folder):
    app = visit(folder, "matrix", tab="facets", facet="drug", part="rename")
    app.multiselect[0].select("b").select("a").run()
    press(app, "Merge")
    assert [facet_cell(each, "drug") for each in open_corpus(folder).papers[:4]] == ["b"] * 4
