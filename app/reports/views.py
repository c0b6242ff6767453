"""The data of what the HTML page opens on a click: each paper, category, camp, pair and cell of the matrix.

A list of papers is given by their positions in the page's one index, which keeps a large field's page small.
"""

from collections.abc import Collection, Iterable, Mapping

import numpy as np

from ...analysis.gaps.findings import find_findings
from ...analysis.gaps.pairs import pair_of
from ...analysis.study import Study
from ...analysis.views.matrix import EvidenceMatrix
from ...analysis.views.papers import links_of, times_cited
from ...analysis.wording.census import list_in_words
from ...analysis.wording.maps import pair_facts, pair_name
from ...analysis.wording.matrix import cell_name, cell_sentence
from ...corpus.edits.facets import MODEL, source_of
from ...corpus.model import Paper
from ..charts.chart import Chart
from .options import Options
from .records import Data, category_record, described, evidence_record, paper_record, plain
from .sections import matrix_of

_EVERY_PAIR = 32  # up to this many categories, each pair has a view, whether or not a chart shows it
_MOST_FINDINGS, _IN_FULL = 300, 40


def views_of(study: Study, contents: Data, charts: Mapping[str, Chart], options: Options) -> Data:
    """All that views.html sees besides the report's data."""
    pairs, matrix = _pairs(study, contents, charts), matrix_of(study, options)
    causes, camps = study.corpus.field.root_causes, find_findings(study).camps
    return plain(
        {
            "papers": _papers(study, options.include),
            "categories": [
                category_record(study, each)
                | {"papers": _most_cited_first(study, study.members(each.id).tolist())}
                | {"pairs": [pair for pair in pairs if each.id in (pair["a"], pair["b"])]}
                for each in study.categories
            ],
            "category_names": {each.id: each.title for each in study.categories},
            "causes": [
                described(study, cause)
                | {"categories": [each.id for each in study.categories if each.root_causes.get(cause.id)]}
                for cause in causes
            ],
            "camp_papers": [_most_cited_first(study, _positions(study, camp.papers)) for camp in camps],
            "stories": [
                evidence_record(study, pair_of(study, pair["a"], pair["b"]), in_full=pair["in_full"]) for pair in pairs
            ],
            "cells": _cells(study, matrix) if matrix else [],
            "charts": [
                {"name": name, "title": chart.title, "targets": list(chart.targets.values())}
                for name, chart in charts.items()
            ],
        }
    )


def _pairs(study: Study, contents: Data, charts: Mapping[str, Chart]) -> list[Data]:
    """The findings, in their order, and then the other pairs that the page can link to, by citations."""
    listed = [*(each["pair"] for each in contents["findings"]["evidence"]), *contents["findings"]["pairs"]]
    found = list(dict.fromkeys((each["a"], each["b"]) for each in listed))[:_MOST_FINDINGS]
    others = {(each.a, each.b) for chart in charts.values() for each in chart.targets if each.kind == "pair"}
    others |= {(a, b) for claim in contents["claims"] for a, b in claim["pairs"]}
    others |= {(each["a"], each["b"]) for each in contents["pairs"][:_MOST_FINDINGS]}
    if len(ids := [each["id"] for each in contents["outline"]["topics"]]) <= _EVERY_PAIR:
        others |= {(a, b) for a in ids for b in ids if a < b}
    rest = sorted(others - set(found), key=lambda ends: (-pair_of(study, *ends).citations, ends))
    pairs, in_full = [pair_of(study, *ends) for ends in (*found, *rest)], found[:_IN_FULL]
    return [
        {"a": pair.a, "b": pair.b, "name": pair_name(study, pair), "facts": pair_facts(pair)}
        | {"in_full": (pair.a, pair.b) in in_full}
        for pair in pairs
    ]


def _papers(study: Study, include: Collection[str]) -> list[Data]:
    corpus, links = study.corpus, study.citations
    cites: list[list[int]] = [[] for _ in corpus.papers]
    cited_by: list[list[int]] = [[] for _ in corpus.papers]
    for citing, cited in zip(links.citing.tolist(), links.cited.tolist(), strict=True):
        cites[citing].append(cited)
        cited_by[cited].append(citing)
    return [
        paper_record(study, paper)
        | {name: getattr(paper, name) for name in ("categories", "categorised_by", "keywords", "summary", "summary_by")}
        | {
            "identifiers": [each for each in (paper.doi, paper.arxiv) if each],
            "links": links_of(paper),
            "facets": _facets(study, paper),
            "abstract": paper.abstract if "abstracts" in include else None,
            "notes": paper.notes if "notes" in include else None,
            "mentions": _mentions(study, position) if "sentences" in include else [],
            "lists": [list_in_words(each) for each in corpus.lists_of(paper.id)],
            "cites": cites[position],
            "cited_by": cited_by[position],
        }
        for position, paper in enumerate(corpus.papers)
    ]


def _facets(study: Study, paper: Paper) -> list[Data]:
    values = paper.facets or {}
    return [
        {"title": facet.title, "names": values[facet.id], "by_model": source_of(paper, facet.id) == MODEL}
        for facet in study.corpus.field.facets
        if values.get(facet.id)
    ]


def _mentions(study: Study, position: int) -> list[Data]:
    rows = range(*np.searchsorted(study.citations.citing, [position, position + 1]))
    return [
        {"cited": paper_record(study, link.cited), "section": each.section, "sentence": each.sentence}
        for link in map(study.citations.__getitem__, rows)
        for each in (link.entry.mentions if link.entry else ())
        if each.sentence
    ]


def _cells(study: Study, matrix: EvidenceMatrix) -> list[Data]:
    return [
        {"row": cell.row.id, "column": cell.column.id, "name": cell_name(cell), "grade": cell.grade}
        | {"sentence": cell_sentence(matrix, cell), "papers": _most_cited_first(study, _positions(study, cell.papers))}
        for cell in (*matrix.cells, *matrix.apart)
    ]


def _positions(study: Study, ids: Iterable[str]) -> list[int]:
    return [study.corpus.positions[id] for id in ids]


def _most_cited_first(study: Study, positions: list[int]) -> list[int]:
    cited = times_cited(study)
    return sorted(positions, key=lambda position: -cited[position])
