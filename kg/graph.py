"""A corpus as one typed networkx graph."""

import re
from collections.abc import Iterator
from typing import Any, TypeAlias
from urllib.parse import quote

import networkx as nx

from ..corpus.corpus import Corpus
from .citations import RULES, Citations
from .resolver import resolve

Graph: TypeAlias = "nx.DiGraph[str]"
Facts: TypeAlias = dict[str, Any]
_ENCODED = re.compile("[%\x00-\x1f\ufffe\uffff]")


def node_id(kind: str, name: str) -> str:
    """``paper:2403.04960``, ``category:mcp``. No kind holds a colon, so ids of different kinds never collide.

    What XML cannot hold is percent-encoded, so that a node has one id in every format.
    """
    return f"{kind}:{_ENCODED.sub(lambda found: quote(found[0]), name)}"


def build_graph(corpus: Corpus, citations: Citations | None = None) -> Graph:
    """Papers, categories, root causes, stages and incidents, and what joins them.

    Every node has ``kind``, ``corpus_id`` and ``label``. Every edge has a
    ``kind``: ``cites``, ``belongs-to``, ``addresses``, ``at-stage`` or ``illustrates``. Attributes are single strings,
    numbers or booleans, and one that is unknown is absent. A paper whose ``reference_status`` is not ``complete``
    may cite more than the graph shows.
    """
    graph: Graph = nx.DiGraph(name=corpus.field.name, **_known(_provenance(corpus)))
    for kind, name, facts in _nodes(corpus):
        graph.add_node(node_id(kind, name), kind=kind, corpus_id=name, **_known(facts))
    links = resolve(corpus) if citations is None else citations
    for source, kind, target, facts in (*_coding(corpus), *_citing(corpus, links)):
        graph.add_edge(source, target, kind=kind, **_known(facts))
    return graph


def _known(facts: Facts) -> Facts:
    return {name: value for name, value in facts.items() if value is not None and value != ""}


def _provenance(corpus: Corpus) -> Facts:
    credit = corpus.field.credit
    parts = (", ".join(credit.authors), credit.title, credit.url, credit.licence) if credit else ()
    return {"scope": corpus.field.scope, "credit": ". ".join(part for part in parts if part)}


def _nodes(corpus: Corpus) -> Iterator[tuple[str, str, Facts]]:
    for paper in corpus.papers:
        facts = {key: getattr(paper, key) for key in ("label", "title", "year", "venue", "doi", "arxiv", "retracted")}
        facts |= {"date": paper.first_date, "authors": "; ".join(map(str, paper.authors))}
        yield "paper", paper.id, facts | {"reference_status": corpus.reference_status(paper.id)}
    field = corpus.field
    for category in field.categories:
        facts = {"label": category.label, "title": category.title, "description": category.description}
        yield "category", category.id, facts | {"role": category.role}
    for kind, parts in (("root-cause", field.root_causes), ("stage", field.stages)):
        for part in parts:
            yield kind, part.id, {"label": part.title, "description": part.description}
    for incident in field.incidents:
        facts = {"label": incident.id, "description": incident.description, "product": incident.product}
        yield "incident", incident.id, facts | {"date": incident.published, "cvss": _real(incident.cvss)}


def _real(number: float | None) -> float | None:
    """GraphML and GEXF give each attribute one type."""
    return None if number is None else float(number)


def _coding(corpus: Corpus) -> Iterator[tuple[str, str, str, Facts]]:
    for paper in corpus.papers:
        for name in paper.categories:
            yield node_id("paper", paper.id), "belongs-to", node_id("category", name), {}
    for category in corpus.field.categories:
        source = node_id("category", category.id)
        for name, weight in category.root_causes.items():
            if weight:
                yield source, "addresses", node_id("root-cause", name), {"weight": _real(weight)}
        if category.stage:
            yield source, "at-stage", node_id("stage", category.stage), {}
    for incident in corpus.field.incidents:
        if incident.category:
            yield node_id("incident", incident.id), "illustrates", node_id("category", incident.category), {}


def _citing(corpus: Corpus, citations: Citations) -> Iterator[tuple[str, str, str, Facts]]:
    ids = [node_id("paper", paper.id) for paper in corpus.papers]
    columns = (citations.citing, citations.cited, citations.rule)
    for row, (citing, cited, rule) in enumerate(zip(*(column.tolist() for column in columns), strict=True)):
        facts: Facts = {"rule": RULES[rule]}
        if corpus.papers[citing].corrections:  # the whole citation costs the unpacking of its list
            citation = citations[row]
            facts |= {"relation": citation.relation, "where": citation.where}
        yield ids[citing], "cites", ids[cited], facts
