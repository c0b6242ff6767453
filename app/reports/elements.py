"""The HTML that the templates give, as a tree, and the walk over it that the other formats share."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ...analysis.views.papers import web_address
from .draft import Draft

HEADINGS = ("h1", "h2", "h3", "h4")
_BOXES = {"div", "section", "header", "footer", "article", "aside", "main", "nav", "blockquote"}
_BLOCKS = {*HEADINGS, *_BOXES, "h5", "h6", "p", "ul", "ol", "li", "table", "figure", "hr", "pre", "dl", "dt", "dd"}
_STYLES = {"b": "strong", "strong": "strong", "i": "em", "em": "em", "code": "code", "small": "small"}
_SPACES = re.compile(r"[ \t\n\r\u2028\u2029]+")


@dataclass(frozen=True)
class Column:
    share: float  # of the page's width
    is_number: bool


def _classes(element: LexborNode) -> list[str]:
    return _attribute(element, "class").split()


class Translator(ABC):
    """From the tree to another language. An element that it does not know gives up its text, so no word is lost."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.tree = draft, LexborHTMLParser(f"<!DOCTYPE html><body>{draft.html}")
        self.tree.strip_tags(["script", "style", "svg"])
        self.anchors = {_anchor(each) for each in self.tree.css(",".join(HEADINGS))} - {""}

    def translate(self) -> str:
        return self.blocks(self.tree.body) if self.tree.body else ""

    def blocks(self, parent: LexborNode) -> str:
        parts: list[str] = []
        for is_block, run in groupby(parent.iter(include_text=True), lambda each: each.tag in _BLOCKS):
            if is_block:
                parts += map(self._block, run)
            elif text := "".join(map(self._inline, run)).strip(" "):
                parts.append(self.paragraph(text, ()))
        return "\n\n".join(filter(None, parts))

    def line(self, parent: LexborNode) -> str:
        return self._inside(parent).strip(" ")

    def _inside(self, parent: LexborNode) -> str:
        return "".join(map(self._inline, parent.iter(include_text=True)))

    def _block(self, element: LexborNode) -> str:
        classes = _classes(element)
        if element.tag in HEADINGS:
            return self.heading(HEADINGS.index(element.tag) + 1, self.line(element), _anchor(element))
        if element.tag in ("ul", "ol"):
            items = [self.line(each) for each in _parts(element, "li")]
            return self.listing(items, "references" if "references" in classes else element.tag) if items else ""
        if element.tag == "table":
            return self._table(element)
        if (chart := _attribute(element, "data-chart")) in self.draft.charts:
            return self.figure(chart)
        if element.tag == "p":
            text = self.line(element)
            return text and self.paragraph(text, classes)
        if "beside" in classes:
            return self.beside([text for each in element.iter() if (text := self._block(each))])
        inside = self.blocks(element)
        if inside and (element.tag == "blockquote" or "warning" in classes):
            return self.box(inside, is_warning="warning" in classes)
        return self.section(inside, classes)

    def _table(self, table: LexborNode) -> str:
        cells = [found for each in table.css("tr") if (found := _parts(each, "th", "td"))]
        if not cells:
            return ""
        size = max(map(len, cells))
        rows = [[*map(self.line, row), *[""] * (size - len(row))] for row in cells]
        header = rows.pop(0) if cells[0][0].tag == "th" and cells[0][-1].tag == "th" else None
        caption = [self.paragraph(self.line(each), ["note", "lead"]) for each in _parts(table, "caption")]
        return "\n\n".join([*caption, self.table(_columns(cells[0], size), header, rows)])

    def _inline(self, node: LexborNode) -> str:
        if node.is_text_node:
            return self.text(_SPACES.sub(" ", node.text_content or ""))
        if node.tag == "br":
            return self.line_break()
        if (number := _attribute(node, "data-paper")).isdecimal():
            return self.citation(int(number))
        if node.tag == "code":
            return self.code(_SPACES.sub(" ", node.text()))
        inside, address = self._inside(node), _attribute(node, "href")
        if not inside.strip():
            return inside
        if address.startswith("#") and address[1:] in self.anchors:
            return self.link(inside, address)
        if url := web_address(address):
            return self.link(inside, url)
        if "tag" in _classes(node):
            return self.tag(inside, _classes(node)[-1])
        if node.tag in _STYLES:
            return self.styled(inside, _STYLES[node.tag])
        return f" {inside} " if node.tag in _BLOCKS else inside

    def beside(self, columns: Sequence[str]) -> str:
        return "\n\n".join(columns)

    def section(self, inside: str, classes: Sequence[str]) -> str:
        return inside

    @abstractmethod
    def text(self, text: str) -> str:
        """What prints the text as it stands. Every word of the report passes through here, or through ``code``."""

    @abstractmethod
    def code(self, text: str) -> str: ...
    @abstractmethod
    def styled(self, inside: str, style: str) -> str: ...
    @abstractmethod
    def tag(self, inside: str, kind: str) -> str: ...
    @abstractmethod
    def link(self, inside: str, address: str) -> str: ...
    @abstractmethod
    def citation(self, number: int) -> str: ...
    @abstractmethod
    def line_break(self) -> str: ...
    @abstractmethod
    def heading(self, level: int, inside: str, anchor: str) -> str: ...
    @abstractmethod
    def paragraph(self, inside: str, classes: Sequence[str]) -> str: ...
    @abstractmethod
    def box(self, inside: str, *, is_warning: bool) -> str: ...
    @abstractmethod
    def listing(self, items: Sequence[str], kind: str) -> str:
        """``kind`` is ``ul``, ``ol`` or ``references``."""

    @abstractmethod
    def table(self, columns: Sequence[Column], header: Sequence[str] | None, rows: Sequence[Sequence[str]]) -> str: ...
    @abstractmethod
    def figure(self, name: str) -> str: ...


def _attribute(element: LexborNode, name: str) -> str:
    return element.attributes.get(name) or ""


def _anchor(element: LexborNode) -> str:
    """Its id, if that is one that every format can take."""
    return name if re.fullmatch(r"[A-Za-z][A-Za-z0-9-]*", name := _attribute(element, "id")) else ""


def _parts(parent: LexborNode, *tags: str) -> list[LexborNode]:
    return [child for child in parent.iter() if child.tag in tags]


def _columns(cells: Sequence[LexborNode], size: int) -> list[Column]:
    """A cell of the first row may give its column's width in per cent. The others share what is left."""
    widths = [re.fullmatch(r"([1-9][0-9]?)%", _attribute(cell, "width")) for cell in cells]
    given = [int(width[1]) if width else 0 for width in widths] + [0] * (size - len(cells))
    rest = max(10, (100 - sum(given)) / max(1, given.count(0)))
    shares = [width or rest for width in given]
    numbers = {place for place, cell in enumerate(cells) if "number" in _classes(cell)}
    return [Column(share / sum(shares), place in numbers) for place, share in enumerate(shares)]
