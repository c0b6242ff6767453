"""The graph in the formats that other tools read. The same graph always gives the same bytes."""

import html
import io
import re
from math import isqrt
from typing import Any
from urllib.parse import quote

import msgspec
import networkx as nx

from ..corpus.errors import BadValueError
from .graph import Graph

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_VOSVIEWER_LEAST_ITEMS, _VOSVIEWER_MOST_CLUSTERS = 3, 1000


def graphml_of(graph: Graph) -> bytes:
    file = io.BytesIO()
    nx.write_graphml_xml(_fit_for_xml(graph), file)
    return file.getvalue()


def gexf_of(graph: Graph) -> bytes:
    file = io.BytesIO()
    nx.write_gexf(_fit_for_xml(graph), file)
    # networkx stamps the file with the day, has no place for the credit, and gives a name that GEXF does not allow.
    about = html.escape(_NOT_IN_XML.sub(" ", f"{graph.name}. {_about(graph)}".strip()), quote=False)
    meta = f"<meta><creator>litgap</creator><description>{about}</description></meta>".encode()
    unnamed = re.sub(rb'(<graph [^>]*?) name="[^"]*"', rb"\1", file.getvalue(), count=1)
    return re.sub(rb"<meta .*?</meta>", lambda _: meta, unnamed, count=1, flags=re.DOTALL)


def node_link_of(graph: Graph) -> bytes:
    return _json(nx.node_link_data(graph, edges="edges"))


def vosviewer_of(graph: Graph) -> bytes:
    """Papers and their citations, clustered by each paper's first category. VOSviewer lays them out itself.

    Its links have no direction, so two papers that cite each other make one link of strength 2.
    """
    papers = [node for node, facts in graph.nodes.items() if facts["kind"] == "paper"]
    if len(papers) < _VOSVIEWER_LEAST_ITEMS:
        raise BadValueError("", "VOSviewer opens no map of fewer than 3 papers", "Add papers, or export GraphML.")
    numbers = {node: number for number, node in enumerate(papers, 1)}
    categories = [node for node, facts in graph.nodes.items() if facts["kind"] == "category"]
    clusters = {node: number for number, node in enumerate(categories[: _VOSVIEWER_MOST_CLUSTERS - 1], 1)}
    items = [_item(graph, node, number, clusters) for node, number in numbers.items()]
    names = [*(graph.nodes[node]["label"] for node in clusters), "Other papers"]
    links = [
        {"source_id": numbers[citing], "target_id": numbers[cited], "strength": 1 + graph.has_edge(cited, citing)}
        for (citing, cited), facts in graph.edges.items()
        if facts["kind"] == "cites" and (numbers[citing] < numbers[cited] or not graph.has_edge(cited, citing))
    ]
    side = isqrt(len(items) - 1) + 1
    for place, item in enumerate(() if links else sorted(items, key=lambda item: item["cluster"])):
        item["y"], item["x"] = divmod(place, side)  # without links, VOSviewer must be told where the papers stand
    used = sorted({item["cluster"] for item in items})
    network = {"items": items, "links": links, "clusters": [{"cluster": n, "label": names[n - 1]} for n in used]}
    words = {"item": "Paper", "items": "Papers", "cluster": "Category", "clusters": "Categories"}
    info = {"title": graph.name, "description": _as_html(_about(graph))}
    return _json({"network": network, "config": {"terminology": words}, "info": info})


def _about(graph: Graph) -> str:
    """The credit, and the ``basis`` that an export gives the graph: the settings and the date behind it."""
    return ". ".join(text.rstrip(".") for key in ("credit", "basis") if (text := graph.graph.get(key)))


def _item(graph: Graph, node: str, number: int, clusters: dict[str, int]) -> dict[str, Any]:
    facts = graph.nodes[node]
    lines = (facts.get("title"), facts.get("authors"), f"Reference list: {facts['reference_status']}")
    item = {
        "id": number,
        "label": facts["label"],
        "description": "<br>".join(_as_html(line) for line in lines if line),
        "cluster": next((clusters[each] for each in graph.successors(node) if each in clusters), len(clusters) + 1),
        "weights": {"Citations": graph.in_degree(node)},
    }
    if "year" in facts:
        item["scores"] = {"Year": facts["year"]}
    for name, site in (("arxiv", "https://arxiv.org/abs/"), ("doi", "https://doi.org/")):
        if name in facts:
            item["url"] = site + quote(facts[name])
    return item


def _as_html(text: str) -> str:
    """VOSviewer shows a description as HTML, and fills in what stands between braces."""
    return html.escape(text).replace("{", "&#123;").replace("}", "&#125;")


def _fit_for_xml(graph: Graph) -> Graph:
    """XML cannot hold control characters, even escaped. A space takes their place."""
    fit = graph.copy()
    for facts in (fit.graph, *fit.nodes.values(), *fit.edges.values()):
        facts.update({name: _NOT_IN_XML.sub(" ", value) for name, value in facts.items() if isinstance(value, str)})
    return fit


def _json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=1) + b"\n"
