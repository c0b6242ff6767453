"""A report as a PDF, set by Typst in this process."""

import re
import tempfile
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import typst

from ...analysis.evidence.directions import listed
from ..charts.fonts import font_folders
from .draft import Draft, printable
from .elements import Column, Element, Translator
from .figures import pdf_of
from .formats import Report
from .templating import BadTemplateError

_IN_NO_FONT = "\U0010fffd"
_PACKAGE = re.compile(r"""\b(?:import|include)\s*\(?\s*"@""")


def write(draft: Draft) -> Report:
    source = draft.templates.render("page.typ", body=_Typst(draft).translate(), **draft.frame(_string))
    template = draft.templates.path_of("page.typ")
    if _PACKAGE.search(source):
        remedy = "Copy what you need from it into the template."
        raise BadTemplateError(str(template), "A Typst package would have to be downloaded", remedy)
    # A machine's own fonts would make its PDF differ from another's, so they are used only where they are needed.
    beyond = _without_glyphs(set(source) | set(draft.chart_text), system=False)
    fonts = _fonts(system=bool(beyond) or draft.templates.is_replaced("page.typ"))
    with tempfile.TemporaryDirectory(prefix="litgap-") as folder:
        for name, chart in draft.charts.items():
            Path(folder, f"{name}.pdf").write_bytes(pdf_of(chart))
        Path(folder, "report.typ").write_bytes(source.encode())
        try:
            compiler = typst.Compiler(Path(folder, "report.typ"), root=Path(folder), font_paths=fonts)
            data, warnings = compiler.compile_with_warnings(format="pdf")
        except typst.TypstError as error:
            raise _refusal(error, template, source) from error
    assert isinstance(data, bytes)
    told = [f"{template}: {each.message}." for each in warnings if draft.templates.is_replaced("page.typ")]
    return Report(data, warnings=(*told, *_glyph_warnings(_without_glyphs(set(beyond), system=True))))


@cache
def _fonts(*, system: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=system, font_paths=font_folders())


def _without_glyphs(letters: set[str], *, system: bool) -> list[str]:
    """Typst draws a box in silence. So each letter is drawn alone, and compared with one that no font has."""
    tried = sorted(each for each in letters if ord(each) > 0x17F and unicodedata.category(each) not in ("Cf", "Zs"))
    if not tried:
        return []
    pages = "#pagebreak()".join(f"#{_string(each)};" for each in (_IN_NO_FONT, *tried))
    compiler = typst.Compiler(
        f"#set page(width: 3em, height: 3em, margin: 0pt)\n{pages}".encode(), font_paths=_fonts(system=system)
    )
    drawn = compiler.compile(format="svg")
    assert isinstance(drawn, list)
    return [letter for letter, page in zip(tried, drawn[1:], strict=True) if page == drawn[0]]


def _glyph_warnings(letters: Sequence[str]) -> list[str]:
    if not letters:
        return []
    names = listed([f"U+{ord(each):04X} {unicodedata.name(each, 'with no name')}" for each in letters])
    return [f"No font on this machine has {names}, so the PDF shows a box there. Install one, or use HTML."]


def _refusal(error: typst.TypstError, template: Path, source: str) -> BadTemplateError:
    """Typst counts the lines of the filled-in page, so the line is looked for in the template by its text."""
    place, found = str(template), re.search(r"report\.typ:(\d+):", error.diagnostic)
    lines = template.read_text(encoding="utf-8", errors="replace").splitlines()
    line = source.split("\n")[int(found[1]) - 1] if found else None
    if line in lines:
        place += f", line {lines.index(line) + 1}"
    remedy = "Correct the template, or remove it to use the built-in one."
    return BadTemplateError(place, f"Typst cannot set the page: {error.message}", remedy)


def _string(text: str) -> str:
    """A Typst string, in which nothing is markup."""
    return '"' + printable(text).replace("\\", "\\\\").replace('"', '\\"') + '"'


def _cells(cells: Sequence[str]) -> str:
    return "(" + "".join(f"[{cell}], " for cell in cells) + ")"


class _Typst(Translator):
    """Writes calls of the functions that page.typ defines. A semicolon ends each, so that no text can extend it."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft.tree)
        self._draft, self._labelled = draft, set[str]()
        self._entries = max(
            (len(each.parts("li")) for each in draft.tree.walk() if "references" in each.classes), default=0
        )

    def text(self, text: str) -> str:
        return f"#{_string(text)};" if text.strip() else text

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

    def section(self, inside: str, classes: Sequence[str]) -> str:
        return f"#pair-rule()\n\n{inside}" if "pair" in classes else inside

    def listing(self, items: Sequence[str], element: Element) -> str:
        if "references" not in element.classes:
            return f"#{'enum' if element.tag == 'ol' else 'list'}{_cells(items)}"
        labelled = [f"#metadata(none){self._label(f'ref:{number}')}{item}" for number, item in enumerate(items, 1)]
        return f"#references{_cells(labelled)}"

    def table(self, columns: Sequence[Column], header: Sequence[str] | None, rows: Sequence[Sequence[str]]) -> str:
        widths = "".join(f"{column.share:.3f}fr, " for column in columns)
        sides = "".join("right, " if column.is_number else "left, " for column in columns)
        body = "".join(f"  {_cells(row)},\n" for row in rows)
        return f"#data-table(({widths}), ({sides}), {_cells(header or ())}, (\n{body}))"

    def figure(self, name: str) -> str:
        if name not in self._draft.charts:
            return ""
        chart, (title, caption) = self._draft.charts[name], self._draft.caption(name)
        return f'#chart("{name}.pdf", {chart.height / chart.width:.3f}, {_string(title)}, {_string(caption)})'

    def _label(self, anchor: str) -> str:
        """Typst refuses a link to a label that stands twice."""
        is_new = anchor and anchor not in self._labelled
        self._labelled.add(anchor)
        return f"<{anchor}>" if is_new else ""
