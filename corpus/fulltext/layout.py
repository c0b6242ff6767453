"""A PDF page as text that keeps what its layout says: indents, gaps between paragraphs, and the largest type."""

import ctypes
import re
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median

import pypdfium2
import pypdfium2.raw as pdfium

from .noise import BREAK

_LINE = re.compile(rf"[^\s{BREAK}][^\r\n{BREAK}]*{BREAK}?")
_SAME_MARGIN = 2.5  # points
_INDENTS = (4.0, 45.0)  # less is a ragged margin, and more is another column


@dataclass(frozen=True)
class Line:
    text: str
    x: float
    y: float
    size: float
    upright: bool


def lines_of(page: pypdfium2.PdfTextPage, with_gaps: bool) -> list[Line]:
    """The lines in the order in which they are drawn, which follows the columns. A wide gap can be two spaces."""
    text = page.get_text_range()
    lines: list[Line] = []
    units, last = 0, 0
    for match in _LINE.finditer(text):
        # pdfium counts in UTF-16, where a mathematical letter takes two places.
        units += len(text[last : match.start()].encode("utf-16-le", "surrogatepass")) // 2
        last = match.start()
        index = pdfium.FPDFText_GetCharIndexFromTextIndex(page, units)
        x, y, size, upright = _setting(page, index)
        words = _with_gaps(page, match[0], index, size) if with_gaps and len(lines) < 60 else match[0]
        lines.append(Line(words.rstrip(), x, y, size, upright))
    return lines


def _setting(page: pypdfium2.PdfTextPage, index: int) -> tuple[float, float, float, bool]:
    """Where a character stands, its size, and whether it is upright."""
    x, y, matrix = ctypes.c_double(), ctypes.c_double(), pdfium.FS_MATRIX()
    pdfium.FPDFText_GetCharOrigin(page, index, x, y)
    pdfium.FPDFText_GetMatrix(page, index, matrix)
    size = pdfium.FPDFText_GetFontSize(page, index) * abs(matrix.d)
    return x.value, y.value, size, abs(matrix.b) < 0.1 * abs(matrix.a)


def _with_gaps(page: pypdfium2.PdfTextPage, text: str, start: int, size: float) -> str:
    """Authors are often parted by nothing but space."""

    def widened(space: re.Match[str]) -> str:
        before, after = pdfium.FS_RECTF(), pdfium.FS_RECTF()
        pdfium.FPDFText_GetLooseCharBox(page, start + space.start() - 1, before)
        pdfium.FPDFText_GetLooseCharBox(page, start + space.end(), after)
        return "  " if after.left - before.right > 0.7 * size else " "

    return re.sub(r" +(?=[^\Wa-z\d])", widened, text[:500]) + text[500:]


def page_text(lines: list[Line]) -> str:
    """Lines that stand to the right of their neighbours are indented, and a gap is a blank line."""
    steps = [above.y - below.y for above, below in pairwise(lines) if above.y - below.y > 3]
    usual = sorted(steps)[len(steps) // 4] if steps else 0.0
    written = []
    for index, (line, indented) in enumerate(zip(lines, _indented(lines), strict=True)):
        gap = index > 0 and lines[index - 1].y - line.y > 1.25 * usual > 0
        written.append(("\n" if gap else "") + ("  " if indented else "") + line.text)
    return "\n".join(written)


def _indented(lines: list[Line]) -> list[bool]:
    runs: list[list[Line]] = []
    for line in lines:
        if runs and abs(line.x - runs[-1][0].x) <= _SAME_MARGIN:
            runs[-1].append(line)
        else:
            runs.append([line])
    flags = []
    for index, run in enumerate(runs):
        to_the_right = any(_is_indent(run[0], other[0]) for other in runs[max(0, index - 2) : index + 3])
        # A line under a heading that hangs in the margin is still a first line, if the next is indented from it.
        below = runs[index + 1][0] if index + 1 < len(runs) and len(run) == 1 else None
        hangs = below is not None and _is_indent(below, run[0]) and 0 < run[0].y - below.y < 1.4 * run[0].size
        flags += [to_the_right and not hangs] * len(run)
    return flags


def _is_indent(line: Line, margin: Line) -> bool:
    return _INDENTS[0] <= line.x - margin.x <= _INDENTS[1]


def largest_type(lines: list[Line]) -> list[str]:
    """Runs of lines set larger than the body, the largest first."""
    upright = [line for line in lines if line.upright]
    body = median(line.size for line in upright) if upright else 0.0
    runs = [
        (size, "\n".join(line.text for line in run)) for size, run in groupby(upright, lambda line: round(line.size, 1))
    ]
    return [text for size, text in sorted(runs, key=lambda run: -run[0]) if size > 1.12 * body and len(text) > 3]
