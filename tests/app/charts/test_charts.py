import json
import struct
from xml.etree import ElementTree

import altair
import jsonschema
import pyarrow
import pytest

from benchmarks.calibration import Recipe, draw
from litgap.analysis.gaps.pairs import find_gaps
from litgap.analysis.study import Study
from litgap.app.charts.catalogue import CHARTS, charts_for
from litgap.app.charts.chart import Pick, Style, picked
from litgap.app.charts.heatmap import heatmap
from litgap.app.charts.images import captioned, png_of, svg_of
from litgap.app.charts.lettering import shortened, two_lines, width_of
from litgap.app.charts.maps import field_map, paper_map, root_cause_map
from litgap.corpus.storage.store import open_corpus
from tests.app.charts.reading import ODD_NAMES, drawn_items, large_field, odd_field, overlaps, rows, text_boxes
from tests.builders import cites, corpus_of, paper

SCREEN = Style(interactive=True)


@pytest.fixture(scope="module")
def study(bundled):
    return Study.of(bundled)


@pytest.fixture(scope="module")
def large():
    return large_field()


def without_data(chart):
    return {name: value for name, value in chart.spec.items() if name != "datasets"}


def names_and_nodes(chart, width, zoom=1):
    """The boxes of a map's labels, and of its nodes."""
    span = {"expr": f"[0, {1 / zoom}]"}
    spec = chart.spec | {"params": [p | span if p["name"].endswith("_span") else p for p in chart.spec["params"]]}
    items = drawn_items(type(chart)(chart.title, chart.caption, spec), width)
    names = text_boxes((kind, item) for kind, item in items if "lineBreak" in item)
    aims = [(item["x"], item["y"], item["size"] ** 0.5 / 2 - 3) for kind, item in items if is_node(kind, item)]
    return names, [("", x - r, y - r, x + r, y + r) for x, y, r in aims]


def is_node(kind, item):
    return kind == "symbol" and item["fill"] == "transparent" and item["strokeWidth"] == 0


def touching(names, nodes):
    """Labels on a label, or on a node's circle."""
    found = overlaps(names)
    for text, left, top, right, bottom in names:
        for _, x1, y1, x2, y2 in nodes:
            x, y = (x1 + x2) / 2, (y1 + y2) / 2
            if abs(complex(max(left - x, 0, x - right), max(top - y, 0, y - bottom))) < (x2 - x1) / 2:
                found.append((text, "a node"))
    return found


@pytest.mark.parametrize("name", CHARTS)
def test_every_chart_draws_on_screen_with_no_text_cut_off_or_overlapping(study, name):
    for width in (420, 850):
        is_fixed = name == "prisma"  # it is laid out for one width, and needs a search on record
        chart = CHARTS[name].draw(
            *((Study.of(open_corpus(edition="2026")), Style(width)) if is_fixed else (study, SCREEN))
        )
        items = drawn_items(chart, width)
        boxes = text_boxes(items)
        assert len(boxes) > 15
        assert overlaps(boxes) == []
        assert [box for box in boxes if box[1] < 0 or box[3] > width or box[2] < 0 or box[4] > chart.height] == []


@pytest.mark.parametrize("name", ["map", "heatmap", "growth", "ranks"])
def test_specifications_are_valid_vega_lite(study, name):
    schema = altair.vegalite.schema.load_schema()
    layered = {"definitions": schema["definitions"], "$ref": "#/definitions/TopLevelLayerSpec"}
    jsonschema.Draft7Validator(layered).validate(without_data(CHARTS[name].draw(study, SCREEN)))


@pytest.mark.parametrize("width", [560, 699, 840, 1100])
def test_the_field_map_names_every_category_clear_of_all_else(study, width):
    names, nodes = names_and_nodes(field_map(study, SCREEN), width)
    assert sorted(box[0] for box in names) == sorted(category.label for category in study.categories)
    assert len(nodes) == 17
    assert touching(names, nodes) == []


@pytest.mark.parametrize("width", [620])
def test_a_crowded_map_names_its_landmarks_and_more_as_it_is_zoomed(large, width):
    chart = field_map(large, SCREEN)
    views = [names_and_nodes(chart, width, zoom) for zoom in (1, 1.4, 6)]
    assert [touching(*view) for view in views] == [[], [], []]
    assert 40 < len(views[0][0]) < len(views[1][0]) < len(views[2][0])
    assert len(views[2][1]) == 160
    assert large.categories[0].label in [box[0] for box in views[0][0]]
    assert "Zoom in for more names" in chart.caption


def test_a_small_category_is_named_once_it_is_selected(large):
    for category in large.categories[-5:]:
        chart = field_map(large, Style(600), selected=[category.id])
        [ringed] = [row for row in rows(chart, "nodes") if row["ring"]]
        assert [
            row["faded"] for row in rows(chart, "labels") if (row["x"], row["y"]) == (ringed["x"], ringed["y"])
        ] == [False]
        assert "There is no room for" in chart.caption


def test_a_grade_is_told_by_the_line_and_not_its_colour(study):
    def dashes(shown):
        return {(row["a"], row["b"]): row["dash"] for row in rows(field_map(shown, SCREEN), "lines")}

    bundled, planted = dashes(study), dashes(Study.of(draw(Recipe(planted=0), 0)))
    assert len({bundled["access-control", "isolation"], bundled["mcp", "toctou"], planted["c00", "c01"]}) == 3


def test_the_heatmap_gives_each_status_a_mark_and_outlines_the_gaps(study):
    chart = heatmap(study, SCREEN, selected=("toctou", "mcp"))
    cells = {(row["a"], row["b"]): row for row in rows(chart, "cells")}
    shapes = [row["shape"] for row in cells.values()]
    assert sorted(map(shapes.count, set(shapes))) == [2, 23, 36, 75]
    assert {ids for ids, row in cells.items() if row["outline"]} == {(pair.a, pair.b) for pair in find_gaps(study)}
    assert [ids for ids, row in cells.items() if row["chosen"]] == [("mcp", "toctou")]
    assert "partly checked · 4 of 10 chances checked" in cells["mcp", "toctou"]["facts"]
    assert "Isolation † (5)" in {row["text"] for row in rows(chart, "names")}


def test_a_missing_list_has_a_shape_of_its_own(study):
    shapes = {row["a"]: row["shape"] for row in rows(paper_map(study, SCREEN), "nodes")}
    missing = {each.id for each in study.corpus.papers if study.corpus.reference_status(each.id) == "missing"}
    assert {name for name, shape in shapes.items() if shape != "circle"} == missing
    assert len(missing) == 7


@pytest.mark.parametrize(
    ("draw", "selected"), [(field_map, ["mcp"]), (root_cause_map, ["mcp"]), (heatmap, ("mcp", "toctou"))]
)
def test_a_click_changes_only_data(study, draw, selected):
    before, after = draw(study, SCREEN), draw(study, SCREEN, selected=selected)
    assert without_data(before) == without_data(after)
    assert before.spec["datasets"] != after.spec["datasets"]


@pytest.mark.parametrize("name", [name for name in CHARTS if name != "prisma"])  # which names no category
def test_a_persons_text_stays_text(name):
    field = odd_field()
    chart = CHARTS[name].draw(field, SCREEN)
    code = json.dumps(without_data(chart), ensure_ascii=False)
    assert not any(fragment in code for fragment in ("<b>", "datum['a']", "可视化", "Ångström"))
    picture = ElementTree.fromstring(svg_of(captioned(CHARTS[name].draw(field, Style(1100)))))
    words = "".join(picture.itertext())
    assert all(text in words for text in (ODD_NAMES[0], ODD_NAMES[2], ODD_NAMES[3]))
    assert not [element for element in picture.iter() if element.tag.endswith(("}b", "}script"))]


def test_a_click_gives_back_the_id_as_it_is_stored():
    arguments = field_map(odd_field(), SCREEN).on_screen()
    nodes = pyarrow.ipc.open_stream(arguments["spec"]["datasets"]["nodes"]).read_all().to_pylist()
    assert {picked({"pick": [row]}) for row in nodes} == {Pick("category", name) for name in ODD_NAMES}


@pytest.mark.parametrize("selection", [None, {}, {"pick": {}}, {"pick": [{"kind": "", "a": ""}]}, {"pick": [{}]}])
def test_a_click_on_nothing_picks_nothing(selection):
    assert picked(selection) is None


@pytest.mark.parametrize(
    ("parts", "drawn"),
    [
        ((), []),
        ((paper("a", year=None),), ["papers"]),
        ((paper("a", "x"),), ["map", "papers", "root-causes", "growth", "matrix"]),
        (
            (paper("a", "x"), paper("b", "y"), cites("a")),
            ["map", "papers", "root-causes", "heatmap", "growth", "ranks", "matrix"],
        ),
    ],
)
def test_a_tiny_corpus_gives_the_charts_that_it_can(parts, drawn):
    field = Study.of(corpus_of(*parts))
    charts = {name: each.draw(field, SCREEN) for name, each in CHARTS.items()}
    assert [each.name for each in charts_for(field)] == drawn == [name for name in charts if not charts[name].empty]
    assert not [name for name, chart in charts.items() if "NaN" in json.dumps(chart.spec)]
    assert all(each.draw(field, Style()).caption for each in CHARTS.values())


def test_images_are_repeatable_and_fit_for_print(bundled):
    first, second = (heatmap(Study.of(bundled), Style(480)) for _ in range(2))
    assert svg_of(first) == svg_of(second)
    png = png_of(first)
    assert struct.unpack(">I", png[16:20]) == (480 * 300 // 96,)
    assert round(struct.unpack_from(">I", png, png.index(b"pHYs") + 4)[0] * 0.0254) == 300


@pytest.mark.parametrize("text", ["W" * 50, "可视化" * 30, "one two three four five six seven eight nine ten"])
def test_long_text_is_cut_to_its_room(text):
    lines = (shortened(text, 12, 90), *two_lines(text, 12, 90))
    assert all(0 < width_of(line, 12) <= 90 for line in lines)
    assert lines[0].endswith("…")
    assert lines[-1].endswith("…")
