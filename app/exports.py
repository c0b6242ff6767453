"""Everything that can be exported, for the command line and the app alike."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ..analysis.study import Study
from ..corpus.errors import BadValueError
from ..corpus.writers.formats import FORMATS, export_corpus
from .saving import Output


@dataclass(frozen=True)
class Export:
    name: str
    suffix: str
    description: str
    mime: str
    kind: Literal["corpus", "graph", "chart"]


XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
EXPORTS = {
    each.name: each
    for each in (
        Export("bibtex", ".bib", FORMATS[".bib"], "application/x-bibtex", "corpus"),
        Export("ris", ".ris", FORMATS[".ris"], "application/x-research-info-systems", "corpus"),
        Export("csl-json", ".csl.json", FORMATS[".csl.json"], "application/json", "corpus"),
        Export("csv", ".csv", FORMATS[".csv"], "text/csv", "corpus"),
        Export("xlsx", ".xlsx", FORMATS[".xlsx"], XLSX, "corpus"),
        Export("graphml", ".graphml", "GraphML", "application/graphml+xml", "graph"),
        Export("gexf", ".gexf", "GEXF", "application/gexf+xml", "graph"),
        Export("node-link", ".json", "node-link JSON", "application/json", "graph"),
        Export("vosviewer", ".vosviewer.json", "VOSviewer JSON", "application/json", "graph"),
        Export("svg", ".svg", "SVG", "image/svg+xml", "chart"),
        Export("png", ".png", "PNG", "image/png", "chart"),
    )
}


def export_for(path: Path) -> Export:
    """The export that a file's extension names. The longest wins, so ``.csl.json`` is not taken for ``.json``."""
    fitting = [each for each in EXPORTS.values() if f".{path.name}".lower().endswith(each.suffix)]
    if not fitting:
        suffixes = ", ".join(each.suffix for each in EXPORTS.values())
        remedy = f"End the name with one of {suffixes}, or give --format. For a report, use `litgap report`."
        raise BadValueError(str(path), "The extension names no export format", remedy)
    return max(fitting, key=lambda each: len(each.suffix))


def make_export(study: Study, name: str, *, chart: str = "map", keys: str = "id") -> Output:
    """The file for the export of this name. ``chart`` is what an image shows, and ``keys`` the style of BibTeX's."""
    if EXPORTS[name].kind == "corpus":
        return Output(export_corpus(study.corpus, EXPORTS[name].suffix, keys=keys))
    return _graph(study, name) if EXPORTS[name].kind == "graph" else _image(study, name, chart)


def _graph(study: Study, name: str) -> Output:
    from ..analysis.wording.outline import basis
    from ..kg.graph import build_graph
    from ..kg.graph_files import gexf_of, graphml_of, node_link_of, vosviewer_of

    write = {"graphml": graphml_of, "gexf": gexf_of, "node-link": node_link_of, "vosviewer": vosviewer_of}[name]
    graph = build_graph(study.corpus, study.citations)
    graph.graph["basis"] = basis(study)
    return Output(write(graph))


def _image(study: Study, name: str, chart: str) -> Output:
    from ..analysis.wording.outline import basis
    from .charts.catalogue import chart_named
    from .charts.fonts import font_warnings
    from .charts.images import captioned, png_of, svg_of

    drawn = captioned(chart_named(study, chart), basis(study))
    if name == "svg":
        return Output(svg_of(drawn).encode())
    return Output(png_of(drawn), warnings=font_warnings(drawn.text))
