"""A report as LaTeX, with its bibliography and figures."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from ...analysis.views.papers import links_of, web_address
from ...corpus.model import Paper
from ...corpus.writers.bibtex import bibtex_of, latex_of
from ...corpus.writers.keys import citation_keys
from ..charts.fonts import font_warnings
from ..saving import Output
from .draft import Draft
from .elements import Column, Translator
from .figures import file_stem, filed_charts, steady_pdf_of

_SECTIONS = {1: "reporttitle", 2: "section", 3: "subsection", 4: "subsubsection"}
_STYLES = {"strong": "textbf", "em": "emph", "small": "smalltext"}
# What LaTeX's standard fonts can print under any engine.
_ORDINARY = re.compile(
    "[\x00-\xff\u0100-\u0125\u0128-\u0137\u0139-\u013e\u0141-\u0148\u014a-\u0165\u0168-\u017e–—‘’“”†‡•…]"
)


def write(draft: Draft) -> Output:
    stem, charts = file_stem(draft), filed_charts(draft)
    beside = {f"{stem}-{name}.pdf": steady_pdf_of(chart) for name, chart in charts.items()}
    bibliography = bibtex_of(draft.study.corpus, map(_with_link, draft.papers), keys=draft.options.keys)
    if bibliography:
        beside = {f"{stem}.bib": bibliography.encode()} | beside
    translator = _Latex(draft, stem)
    body, frame = translator.translate(), draft.frame(translator.text)
    unusual = sorted(set(_ORDINARY.sub("", body + bibliography + frame["field"])))
    page = draft.templates.render("page.tex", body=body, letters=[f"{ord(each):X}" for each in unusual], **frame)
    return Output(page.encode(), beside, font_warnings("".join(chart.text for chart in charts.values())))


class _Latex(Translator):
    """Writes the commands that page.tex defines."""

    def __init__(self, draft: Draft, stem: str) -> None:
        super().__init__(draft)
        self._stem = stem
        keys = citation_keys(draft.study.corpus, draft.options.keys)
        self._keys = {number: keys[name] for name, number in draft.cited.items()}

    def text(self, text: str) -> str:
        words = re.sub("[^ \xa0]+", lambda word: latex_of(word[0]), text)
        return words.replace("\xa0", "~").replace('"', r"\textquotedbl{}")

    def code(self, text: str) -> str:
        return rf"\texttt{{{self.text(text)}}}"

    def styled(self, inside: str, style: str) -> str:
        return rf"\{_STYLES[style]}{{{inside}}}"

    def tag(self, inside: str, kind: str) -> str:
        return rf"\{'remark' if kind == 'mark' else 'status'}{{{inside}}}"

    def link(self, inside: str, address: str) -> str:
        if address.startswith("#"):
            return rf"\hyperref[{address[1:]}]{{{inside}}}"
        escaped = re.sub("[%#&]", r"\\\g<0>", address)
        return rf"\href{{{escaped}}}{{{inside}}}"

    def citation(self, number: int) -> str:
        return rf"\cite{{{self._keys[number]}}}" if number in self._keys else ""

    def line_break(self) -> str:
        return r"\newline{}"

    def heading(self, level: int, inside: str, anchor: str) -> str:
        return rf"\{_SECTIONS[level]}{{{inside}}}" + (rf"\label{{{anchor}}}" if anchor else "")

    def paragraph(self, inside: str, classes: Sequence[str]) -> str:
        return rf"\note{{{inside}}}" if "note" in classes else inside

    def box(self, inside: str, *, is_warning: bool) -> str:
        return _environment("warning" if is_warning else "quote", inside)

    def listing(self, items: Sequence[str], kind: str) -> str:
        if kind == "references":
            return rf"\bibliography{{{self._stem}}}"
        lines = "\n".join(rf"\item{{}}{item}" for item in items)
        return _environment("enumerate" if kind == "ol" else "itemize", lines)

    def table(self, columns: Sequence[Column], header: Sequence[str] | None, rows: Sequence[Sequence[str]]) -> str:
        kinds = "".join(f"{'R' if column.is_number else 'L'}{{{column.share:.3f}}}" for column in columns)
        head = [_row([rf"\textbf{{{cell}}}" for cell in header]), r"\midrule\endhead"] if header else []
        return _environment("datatable", "\n".join([*head, *map(_row, rows)]), f"{{{kinds}}}")

    def figure(self, name: str) -> str:
        chart = self.draft.charts[name]
        return rf"\chart{{{self._stem}-{name}.pdf}}{{{self.text(chart.title)}}}{{{self.text(chart.caption)}}}"


def _with_link(paper: Paper) -> Paper:
    """LaTeX would link any address, and prints no DOI for a paper of no known kind."""
    other = None if paper.kind else next((address for _, address in links_of(paper)), None)
    return replace(paper, url=web_address(paper.url) or other)


def _row(cells: Sequence[str]) -> str:
    # The end of the row above would take a leading * or [ for its own argument.
    return (r"\relax " if cells[0].startswith(("*", "[")) else "") + " & ".join(cells) + r" \\"


def _environment(name: str, inside: str, arguments: str = "") -> str:
    return f"\\begin{{{name}}}{arguments}\n{inside}\n\\end{{{name}}}"
