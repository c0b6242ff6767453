"""A report as a PDF, set by Typst in this process."""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

import typst

from ..charts.fonts import font_warnings, fonts, without_glyphs
from ..saving import Output
from .draft import NARROW, Draft, printable
from .elements import Column, Translator
from .figures import pdf_of
from .templating import CORRECT_IT, BadTemplateError

_PACKAGE = re.compile(r"""\b(?:import|include)\s*\(?\s*"@""")


def write(draft: Draft) -> Output:
    source = draft.templates.render("page.typ", body=_Typst(draft).translate(), **draft.frame(_string))
    template = draft.templates.path_of("page.typ")
    if _PACKAGE.search(source):
        remedy = "Copy what you need from it into the template."
        raise BadTemplateError(str(template), "A Typst package would have to be downloaded", remedy)
    # A machine's own fonts would make its PDF differ from another's, so they are used only where they are needed.
    beyond = without_glyphs(source + "".join(chart.text for chart in draft.charts.values()), system=False)
    is_own = draft.templates.is_replaced("page.typ")
    with tempfile.TemporaryDirectory(prefix="litgap-") as folder:
        for name, chart in draft.charts.items():
            Path(folder, f"{name}.pdf").write_bytes(pdf_of(chart))
        Path(folder, "report.typ").write_bytes(source.encode())
        try:
            compiler = typst.Compiler(Path(folder, "report.typ"), Path(folder), fonts(system=is_own or bool(beyond)))
            data, warnings = compiler.compile_with_warnings(format="pdf")
        except typst.TypstError as error:
            raise _refusal(error, template, source) from error
    assert isinstance(data, bytes)
    # The built-in page, and so a copy of it, names the optional font.
    told = [f"{template}: {each.message}." for each in warnings if is_own and "noto sans cjk" not in each.message]
    return Output(data, warnings=(*told, *font_warnings(beyond)))


def _refusal(error: typst.TypstError, template: Path, source: str) -> BadTemplateError:
    """Typst counts the lines of the filled-in page, so the line is looked for in the template by its text."""
    place, found = str(template), re.search(r"report\.typ:(\d+):", error.diagnostic)
    lines = template.read_text(encoding="utf-8", errors="replace").splitlines()
    line = source.split("\n")[int(found[1]) - 1] if found else None
    if line in lines:
        place += f", line {lines.index(line) + 1}"
    return BadTemplateError(place, f"Typst cannot set the page: {error.message}", CORRECT_IT)


def _string(text: str) -> str:
    """A Typst string, in which nothing is markup."""
    return '"' + printable(text).replace("\\", "\\\\").replace('"', '\\"') + '"'


def _cells(cells: Sequence[str]) -> str:
    return "(" + "".join(f"[{cell}], " for cell in cells) + ")"


class _Typst(Translator):
    """Writes calls of the functions that page.typ defines. A semicolon ends each, so that no text can extend it."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self._labelled = set[str]()
        self._entries = len(self.tree.css(".references > li"))

    def text(self, text: str) -> str:
        return re.sub("[^ ](.*[^ ])?", lambda words: f"#{_string(words[0])};", text)

    def code(self, text: str) -> str:
        return f"#raw({_string(text)});"

    def styled(self, inside: str, style: str) -> str:
        return f"#{'emph' if style == 'em' else style}[{inside}];"

    def tag(self, inside: str, kind: str) -> str:
        return f"#tag({_string(kind)})[{inside}];"

    def link(self, inside: str, address: str) -> str:
        return f"#link({f'<{address[1:]}>' if address.startswith('#') else _string(address)})[{inside}];"

    def citation(self, number: int) -> str:
        text = self.text(f"[{number}]")
        return self.link(text, f"#ref:{number}") if 0 < number <= self._entries else text

    def line_break(self) -> str:
        return "#linebreak();"

    def heading(self, level: int, inside: str, anchor: str) -> str:
        call = f"#report-title[{inside}]" if level == 1 else f"#heading(level: {level - 1})[{inside}]"
        return call + self._label(anchor)

    def paragraph(self, inside: str, classes: Sequence[str]) -> str:
        text = f"#note[{inside}]" if "note" in classes else inside
        return f"#block(sticky: true)[{text}]" if "lead" in classes else text

    def box(self, inside: str, *, is_warning: bool) -> str:
        return f"#{'warning' if is_warning else 'quotation'}[{inside}]"

    def beside(self, columns: Sequence[str]) -> str:
        return f"#grid(columns: (1fr,) * {len(columns)}, column-gutter: 6mm, ..{_cells(columns)})"

    def section(self, inside: str, classes: Sequence[str]) -> str:
        return f"#pair-rule()\n\n{inside}" if "pair" in classes else inside

    def listing(self, items: Sequence[str], kind: str) -> str:
        if kind != "references":
            return f"#{'enum' if kind == 'ol' else 'list'}{_cells(items)}"
        labelled = [f"#metadata(none){self._label(f'ref:{number}')}{item}" for number, item in enumerate(items, 1)]
        return f"#references{_cells(labelled)}"

    def table(self, columns: Sequence[Column], header: Sequence[str] | None, rows: Sequence[Sequence[str]]) -> str:
        widths = "".join(f"{column.share:.3f}fr, " for column in columns)
        sides = "".join("right, " if column.is_number else "left, " for column in columns)
        body = "".join(f"  {_cells(row)},\n" for row in rows)
        return f"#data-table(({widths}), ({sides}), {_cells(header or ())}, (\n{body}))"

    def figure(self, name: str) -> str:
        chart, (title, caption) = self.draft.charts[name], self.draft.caption(name)
        if chart.style == NARROW:  # a page's own chart() has the whole width
            image = f'#image("{name}.pdf", width: 100%, alt: {_string(title)})'
            return f"#block(breakable: false)[{image}#note[#strong({_string(title)}) #{_string(caption)}]]"
        return f'#chart("{name}.pdf", {chart.height / chart.width:.3f}, {_string(title)}, {_string(caption)})'

    def _label(self, anchor: str) -> str:
        """Typst refuses a link to a label that stands twice."""
        is_new = anchor and anchor not in self._labelled
        self._labelled.add(anchor)
        return f"<{anchor}>" if is_new else ""
