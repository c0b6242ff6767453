"""Fields to draw, and what Vega makes of a chart."""

import random
from itertools import combinations

import vl_convert

from litgap.analysis.study import Study
from litgap.app.charts.lettering import width_of
from litgap.corpus.field import Category, RootCause, Stage
from tests.builders import cites, corpus_of, paper

WORDS = ["flow", "graph", "volume", "uncertainty", "perception", "rendering", "interactive", "multivariate", "maps"]
ODD_NAMES = ['<b>x</b> & "y"', "datum['a'] \\ ' + 1", "=width", "可视化分析", "bell\x07 Ångström"]


def large_field(categories=160, papers=1200):
    """A few large categories and many small ones, which cite mostly their neighbours."""
    rng = random.Random(1)
    causes = tuple(RootCause(f"RC{number}") for number in range(9))
    kinds = tuple(
        Category(f"c{n}", " ".join(rng.sample(WORDS, rng.randint(1, 3))), root_causes={rng.choice(causes).id: 1.0})
        for n in range(categories)
    )
    homes = sorted([*range(categories), *(int(categories * rng.random() ** 3) for _ in range(papers - categories))])
    parts = [paper(f"p{n}", f"c{home}", year=rng.randint(2000, 2020)) for n, home in enumerate(homes)]
    lists = [cites(f"p{n}", *(f"p{(n + rng.randint(1, 90)) % papers}" for _ in range(4))) for n in range(papers)]
    return Study.of(corpus_of(*parts, *lists, categories=kinds, root_causes=causes))


def odd_field():
    """Every id, name and title could be taken for markup or code."""
    kinds = tuple(Category(name, name, stage=name, root_causes={ODD_NAMES[0]: 1.0}) for name in ODD_NAMES)
    papers = [paper(f"p{n}", name, title=name, short_name=name) for n, name in enumerate(ODD_NAMES * 2)]
    lists = [cites("p0", "p1"), *(cites(each.id) for each in papers[1:])]
    causes, stages = (tuple(kind(name, name) for name in ODD_NAMES) for kind in (RootCause, Stage))
    return Study.of(corpus_of(*papers, *lists, categories=kinds, root_causes=causes, stages=stages))


def rows(chart, name):
    return chart.spec["datasets"][name]


def drawn_items(chart, width):
    """Each mark's type and properties, as Vega draws the chart in a container of this width."""
    scene = vl_convert.vegalite_to_scenegraph(chart.spec | {"width": width})["scenegraph"]
    return [(marks["marktype"], item) for marks in scene["items"][0]["items"] for item in marks["items"]]


def text_boxes(items):
    """Text, left, top, right and bottom. Halos are left out."""
    boxes = []
    for item in (item for kind, item in items if kind == "text" and "stroke" not in item):
        lines, size = str(item["text"]).split("\n"), item["fontSize"]
        width = max(width_of(line, size) for line in lines)
        left = item["x"] + item.get("dx", 0) - width * {"left": 0, "center": 0.5, "right": 1}[item["align"]]
        top = item["y"] + item.get("dy", 0) - size / 2
        boxes.append((" ".join(lines), left, top, left + width, top + size * len(lines)))
    return boxes


def overlaps(boxes):
    return [
        (a[0], b[0]) for a, b in combinations(boxes, 2) if a[1] < b[3] and b[1] < a[3] and a[2] < b[4] and b[2] < a[4]
    ]
