"""The formats of a report, for the command line and the app alike."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ...analysis.study import Study
from ...corpus.errors import BadValueError
from ..exports import XLSX
from ..saving import Output, archived
from .options import Options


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
        ReportFormat("html", "text/html", "HTML", "One page to read and explore, with no server."),
        ReportFormat("pdf", "application/pdf", "PDF", "Typeset pages, to attach to a paper."),
        ReportFormat("md", "text/markdown", "Markdown", "The text and tables, with the charts as SVG."),
        ReportFormat("zip", "application/zip", "LaTeX (zip)", "LaTeX with its .bib and figures, in one archive."),
        ReportFormat("tex", "application/x-tex", "LaTeX", "LaTeX, with its .bib and figures beside it."),
        ReportFormat("csv", "text/csv", "CSV", "One row for each gap, finding or chosen pair."),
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


def make_report(study: Study, format: str = "html", **chosen: Any) -> Output:
    """A report in one of the ``FORMATS``, with any of the ``Options``."""
    from .contents import contents_of

    if format not in FORMATS:
        raise BadValueError("", f"There is no report format '{format}'", f"Use one of: {', '.join(FORMATS)}.")
    options = Options(**chosen)
    contents = contents_of(study, options)
    if format in TABLES:
        from . import tables

        return Output({"csv": tables.csv_of, "xlsx": tables.xlsx_of, "json": tables.json_of}[format](contents))

    from . import latex, markdown, pdf, web_page
    from .draft import Draft

    draft = Draft(study, contents, options, format)
    made: Output = {"html": web_page, "md": markdown, "pdf": pdf, "tex": latex, "zip": latex}[format].write(draft)
    made = replace(made, warnings=(*draft.warnings, *made.warnings))
    return archived(made, f"{options.name}.tex") if format == "zip" else made
