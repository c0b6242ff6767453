"""Charts as a report holds them."""

import re
import tempfile
from pathlib import Path
from zlib import crc32

from markupsafe import escape

from ...analysis.wording.outline import basis
from ...corpus.text import slug
from ..charts.chart import Chart
from ..charts.fonts import register_for_charts
from ..charts.images import footnoted, svg_of
from .draft import Draft


def file_stem(draft: Draft) -> str:
    """What begins the name of each file beside a report. BibTeX and graphicx stumble on spaces, commas and dots."""
    name = slug(draft.options.name)
    plain = re.sub("[^a-z0-9-]", "", name).strip("-") or "report"
    return plain if name.isascii() else f"{plain}-{crc32(name.encode()):08x}"


def filed_charts(draft: Draft) -> dict[str, Chart]:
    """For files of their own, which may be passed on without the report."""
    return {name: footnoted(chart, basis(draft.study)) for name, chart in draft.charts.items()}


def inline_svg(chart: Chart, name: str) -> str:
    """SVG whose ids are its own. Vega numbers them by a counter that would differ from one run to the next."""
    ids: dict[str, str] = {}

    def renamed(found: re.Match[str]) -> str:
        return found[1] + ids.setdefault(found[2], f"chart-{name}-{len(ids)}")

    svg = re.sub("<[^>]*>", lambda tag: re.sub(r'( id="|="url\(#)([^")]+)', renamed, tag[0]), svg_of(chart))
    return svg.replace("<svg ", f'<svg role="img" aria-label="{escape(chart.title)}" ', 1)


def pdf_of(chart: Chart) -> bytes:
    """Drawn by vl-convert, which carries the font that the chart's labels were measured in."""
    import vl_convert

    register_for_charts()
    return vl_convert.svg_to_pdf(svg_of(chart))


def steady_pdf_of(chart: Chart) -> bytes:
    """For a file of its own. vl-convert orders a PDF's objects by chance, and Typst writes them again in one order."""
    import typst

    page = '#set document(date: none)\n#set page(width: auto, height: auto, margin: 0pt)\n#image("chart.pdf")'
    with tempfile.TemporaryDirectory(prefix="litgap-") as folder:
        Path(folder, "chart.pdf").write_bytes(pdf_of(chart))
        Path(folder, "page.typ").write_bytes(page.encode())
        data = typst.Compiler(Path(folder, "page.typ"), font_paths=typst.Fonts(False, False)).compile(pdf_tags=False)
    assert isinstance(data, bytes)
    return data
