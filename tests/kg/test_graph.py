import io
import json
import time
from collections import Counter
from xml.etree import ElementTree

import networkx as nx
import pytest

from litgap.corpus.errors import BadValueError
from litgap.corpus.field import Category, Incident, RootCause, Stage
from litgap.corpus.model import Correction
from litgap.kg.graph import build_graph
from litgap.kg.graph_files import gexf_of, graphml_of, node_link_of, vosviewer_of
from tests.builders import cites, corpus_of, paper

FORMATS = {
    "graphml": (graphml_of, lambda data: nx.read_graphml(io.BytesIO(data))),
    "gexf": (gexf_of, lambda data: nx.read_gexf(io.BytesIO(data))),
    "node-link": (node_link_of, lambda data: nx.node_link_graph(json.loads(data), edges="edges")),
}


@pytest.fixture(scope="module")
def graph(bundled):
    return build_graph(bundled)


def test_the_bundled_graph_is_whole(graph):
    kinds = Counter(kind for _, kind in graph.nodes(data="kind"))
    assert kinds == {"paper": 39, "category": 17, "root-cause": 4, "stage": 4, "incident": 4}
    edges = Counter(kind for *_, kind in graph.edges(data="kind"))
    assert (edges["cites"], edges["belongs-to"], edges["addresses"], edges["at-stage"]) == (81, 39, 20, 14)
    assert sum(status == "missing" for _, status in graph.nodes(data="reference_status")) == 7
    assert sum(bool(relation) for *_, relation in graph.edges(data="relation")) == 4


def test_one_id_in_every_kind_makes_separate_nodes():
    said = (Correction("y", relation="compares-with", where="Table 2"),)
    corpus = corpus_of(
        *(paper("x", "x", corrections=said), paper("y"), cites("x", "y")),
        categories=(Category("x", stage="x", root_causes={"x": 1}),),
        root_causes=(RootCause("x"),),
        stages=(Stage("x"),),
        incidents=(Incident("x", category="x"),),
    )
    assert {(a, b): facts for a, b, facts in build_graph(corpus).edges(data=True)} == {
        ("paper:x", "paper:y"): {"kind": "cites", "rule": "doi", "relation": "compares-with", "where": "Table 2"},
        ("paper:x", "category:x"): {"kind": "belongs-to"},
        ("category:x", "root-cause:x"): {"kind": "addresses", "weight": 1.0},
        ("category:x", "stage:x"): {"kind": "at-stage"},
        ("incident:x", "category:x"): {"kind": "illustrates"},
    }


@pytest.mark.parametrize("name", FORMATS)
def test_a_file_reads_back_as_the_same_graph(graph, name):
    write, read = FORMATS[name]
    data = write(graph)
    back = read(data)
    assert dict(back.nodes(data=True)) == dict(graph.nodes(data=True))
    assert set(back.edges) == set(graph.edges)
    assert all(facts.items() <= back.edges[a, b].items() for a, b, facts in graph.edges(data=True))
    assert b"Rashidi" in data


def test_gexf_does_not_change_with_the_day(graph, monkeypatch):
    today = gexf_of(graph)
    monkeypatch.setattr(time, "strftime", lambda *_: "1999-01-01")
    assert gexf_of(graph) == today


@pytest.mark.parametrize("name", FORMATS)
def test_control_characters_and_markup_leave_a_valid_file(name):
    title = '<meta a="b"></meta> & 可视化 Å\x00\x0b\uffff'
    graph = build_graph(corpus_of(paper("a\x01", title=title), paper("a%01"), paper("a\x02"), name=title))
    write, read = FORMATS[name]
    back = read(write(graph))
    assert len([node for node in back if node.startswith("paper:")]) == 3
    assert back.nodes["paper:a%01"]["title"].startswith('<meta a="b"></meta> & 可视化 Å')


def test_vosviewer_gets_papers_links_and_clusters():
    parts = paper("a", "x", title="<img src=x> {label}"), paper("b", "y"), paper("c", year=None, doi=None)
    corpus = corpus_of(*parts, cites("a", "b"), cites("b", "a"), cites("c", "a"))
    network = json.loads(vosviewer_of(build_graph(corpus)))["network"]
    first, _, last = network["items"]
    assert network["links"] == [
        {"source_id": 1, "target_id": 2, "strength": 2},
        {"source_id": 3, "target_id": 1, "strength": 1},
    ]
    assert [each["label"] for each in network["clusters"]] == ["x", "y", "Other papers"]
    assert first["description"] == "&lt;img src=x&gt; &#123;label&#125;<br>Reference list: complete"
    assert (first["weights"], first["url"]) == ({"Citations": 2}, "https://doi.org/10.5555/a")
    assert (last["cluster"], "scores" in last, "url" in last) == (3, False, False)


def test_vosviewer_is_refused_a_map_that_it_would_not_open():
    with pytest.raises(BadValueError, match="fewer than 3 papers"):
        vosviewer_of(build_graph(corpus_of(paper("a"))))


def test_graphml_and_gexf_keep_to_their_schemas(graph):
    keys = [each.get("id") for each in ElementTree.fromstring(graphml_of(graph)).iterfind("{*}key")]
    assert len(keys) == len(set(keys)) > 0
    assert set(ElementTree.fromstring(gexf_of(graph)).find("{*}graph").attrib) == {"defaultedgetype", "mode"}


def test_vosviewer_is_given_places_when_there_are_no_links():
    items = json.loads(vosviewer_of(build_graph(corpus_of(*map(paper, "abcde")))))["network"]["items"]
    assert len({(item["x"], item["y"]) for item in items}) == 5


@pytest.mark.parametrize("write", [graphml_of, gexf_of, node_link_of, vosviewer_of])
def test_every_file_states_its_basis(graph, write):
    based = graph.copy()
    based.graph["basis"] = "As of 2026-03"
    assert b"As of 2026-03" in write(based)
