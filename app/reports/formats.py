"""The formats of a report, for the command line and the app alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ...analysis.study import Study
from ...corpus.errors import BadValueError
from ..exports import XLSX
from ..saving import Output

if TYPE_CHECKING:
    from ...analysis.backtest.forecast import Backtest


@dataclass(frozen=True)
class ReportFormat:
    name: str
    mime: str
    title: str
    description: str

    @property
    def suffix(self) -> str:
        return f".{self.name}"


FORMATS = {
    each.name: each
    for each in (
        ReportFormat("html", "text/html", "HTML", "One web page with its charts, to read, send or print."),
        ReportFormat("pdf", "application/pdf", "PDF", "Typeset pages, to attach to a paper."),
        ReportFormat("md", "text/markdown", "Markdown", "The text and tables, without charts."),
        ReportFormat("zip", "application/zip", "LaTeX (zip)", "LaTeX with its .bib and figures, in one archive."),
        ReportFormat("tex", "application/x-tex", "LaTeX", "LaTeX, with its .bib and figures beside it."),
        ReportFormat("csv", "text/csv", "CSV", "One row for each gap or chosen pair."),
        ReportFormat("xlsx", XLSX, "Excel", "All the tables, one to a sheet."),
        ReportFormat("json", "application/json", "JSON", "All the report's data, for programs."),
    )
}
DOWNLOADS = tuple(each for each in FORMATS.values() if each.name != "tex")
TABLES = ("csv", "xlsx", "json")
_OTHER_SUFFIXES = {"htm": "html", "markdown": "md"}


def format_for(path: Path) -> ReportFormat:
    """The format that a file's extension names."""
    name = path.suffix.lower().removeprefix(".")
    if found := FORMATS.get(_OTHER_SUFFIXES.get(name, name)):
        return found
    suffixes = ", ".join(each.suffix for each in FORMATS.values())
    remedy = f"End the name with one of {suffixes}. For the corpus, its graph or a chart, use `litgap export`."
    raise BadValueError(str(path), "The extension names no report format", remedy)


def make_report(
    study: Study,
    format: str = "html",
    *,
    pairs: Sequence[tuple[str, str]] = (),
    top: int | None = None,
    backtest: "Backtest | None" = None,
    templates: Path | None = None,
    name: str = "report",
) -> Output:
    """A report on the chosen ``pairs``, else on the ``top`` gaps, else on the whole field.

    ``templates`` is a folder whose files replace the built-in ones. ``name`` begins the names of LaTeX's files.
    """
    from .contents import contents_of

    if format not in FORMATS:
        raise BadValueError("", f"There is no report format '{format}'", f"Use one of: {', '.join(FORMATS)}.")
    contents = contents_of(study, pairs, top, backtest)
    if format in TABLES:
        from . import tables

        return Output({"csv": tables.csv_of, "xlsx": tables.xlsx_of, "json": tables.json_of}[format](contents))

    from . import latex, markdown, pdf, web_page
    from .draft import Draft
    from .templating import Templates

    writers = {"html": web_page, "md": markdown, "pdf": pdf, "tex": latex}
    write = latex.write_archive if format == "zip" else writers[format].write
    return write(Draft(study, contents, Templates(templates), name, with_charts=format != "md"))
