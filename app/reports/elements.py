"""The HTML that the templates give, as a tree, and the walk over it that the other formats share."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from html.parser import HTMLParser
from itertools import groupby

from ...analysis.views.papers import web_address

HEADINGS = ("h1", "h2", "h3", "h4")
_BOXES = {"div", "section", "header", "footer", "article", "aside", "main", "nav", "blockquote"}
_BLOCKS = {*HEADINGS, *_BOXES, "h5", "h6", "p", "ul", "ol", "li", "table", "figure", "hr", "pre", "dl", "dt", "dd"}
_EMPTY = {"br", "hr", "img", "col", "meta", "link", "input", "wbr"}
_UNSEEN = {"script", "style", "svg"}
_STYLES = {"b": "strong", "strong": "strong", "i": "em", "em": "em", "code": "code", "small": "small"}
# HTML lets these go unclosed: each ends where one of these begins.
_ENDED_BY = {"p": _BLOCKS, "li": {"li"}, "td": {"td", "th", "tr", "tbody"}, "tr": {"tr", "tbody"}}
_ENDED_BY["th"] = _ENDED_BY["td"]
_SPACES = re.compile(r"[ \t\n\r\u2028\u2029]+")


@dataclass
class Element:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Element | str"] = field(default_factory=list)

    @property
    def classes(self) -> list[str]:
        return self.attributes.get("class", "").split()

    @property
    def anchor(self) -> str:
        """Its id, if that is one that every format can take."""
        name = self.attributes.get("id", "")
        return name if re.fullmatch(r"[A-Za-z][A-Za-z0-9-]*", name) else ""

    def parts(self, *tags: str) -> list["Element"]:
        return [child for child in self.children if isinstance(child, Element) and child.tag in tags]

    def walk(self) -> Iterator["Element"]:
        yield self
        for child in self.children:
            if isinstance(child, Element):
                yield from child.walk()


@dataclass(frozen=True)
class Column:
    share: float  # of the page's width
    is_number: bool


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [Element("div")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        while tag in _ENDED_BY.get(self.open[-1].tag, ()):
            self.open.pop()
        element = Element(tag, {name: value or "" for name, value in attrs})
        if tag not in _UNSEEN:
            self.open[-1].children.append(element)
        if tag not in _EMPTY:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        depths = [depth for depth, element in enumerate(self.open) if depth and element.tag == tag]
        if depths:
            del self.open[depths[-1] :]

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)


def parse(html: str) -> Element:
    parser = _Parser()
    parser.feed(html)
    parser.close()
    return parser.open[0]


class Translator(ABC):
    """From the tree to another language. An element that it does not know gives up its text, so no word is lost."""

    def __init__(self, tree: Element) -> None:
        self._tree = tree
        self.anchors = {each.anchor for each in tree.walk() if each.tag in HEADINGS} - {""}

    def translate(self) -> str:
        return self.blocks(self._tree)

    def blocks(self, parent: Element) -> str:
        parts = []
        for is_block, run in groupby(parent.children, lambda each: isinstance(each, Element) and each.tag in _BLOCKS):
            if is_block:
                parts += [self._block(each) for each in run if isinstance(each, Element)]
            else:
                parts.append(self._block(Element("p", {}, list(run))))
        return "\n\n".join(filter(None, parts))

    def line(self, parent: Element) -> str:
        return self._inline(Element("span", {}, _trimmed(parent.children)))

    def _block(self, element: Element) -> str:
        if element.tag in HEADINGS:
            return self.heading(HEADINGS.index(element.tag) + 1, self.line(element), element.anchor)
        if element.tag in ("ul", "ol"):
            items = [self.line(each) for each in element.parts("li")]
            return self.listing(items, element) if items else ""
        if element.tag == "table":
            return self._table(element)
        if "data-chart" in element.attributes:
            return self.figure(element.attributes["data-chart"])
        if element.tag == "p":
            text = self.line(element)
            return text and self.paragraph(text, element.classes)
        inside = self.blocks(element)
        if inside and (element.tag == "blockquote" or "warning" in element.classes):
            return self.box(inside, is_warning="warning" in element.classes)
        return self.section(inside, element.classes)

    def _table(self, table: Element) -> str:
        cells = [found for each in table.walk() if each.tag == "tr" and (found := each.parts("th", "td"))]
        if not cells:
            return ""
        size = max(map(len, cells))
        cells = [row + [Element("td")] * (size - len(row)) for row in cells]
        rows = [[self.line(cell) for cell in row] for row in cells]
        header = rows.pop(0) if cells[0][0].tag == "th" and cells[0][-1].tag == "th" else None
        caption = [self.paragraph(self.line(each), ["note", "lead"]) for each in table.parts("caption")]
        return "\n\n".join([*caption, self.table(_columns(cells[0]), header, rows)])

    def _inline(self, node: "Element | str") -> str:
        if isinstance(node, str):
            return self.text(_SPACES.sub(" ", node))
        if node.tag == "br":
            return self.line_break()
        if node.attributes.get("data-paper", "").isdecimal():
            return self.citation(int(node.attributes["data-paper"]))
        if node.tag == "code":
            return self.code(_SPACES.sub(" ", "".join(each for each in node.children if isinstance(each, str))))
        inside, address = "".join(map(self._inline, node.children)), node.attributes.get("href", "")
        if not inside.strip():
            return inside
        if address.startswith("#") and address[1:] in self.anchors:
            return self.link(inside, address)
        if url := web_address(address):
            return self.link(inside, url)
        if "tag" in node.classes:
            return self.tag(inside, node.classes[-1])
        if node.tag in _STYLES:
            return self.styled(inside, _STYLES[node.tag])
        return f" {inside} " if node.tag in _BLOCKS else inside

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
    def listing(self, items: Sequence[str], element: Element) -> str: ...
    @abstractmethod
    def table(self, columns: Sequence[Column], header: Sequence[str] | None, rows: Sequence[Sequence[str]]) -> str: ...
    @abstractmethod
    def figure(self, name: str) -> str: ...


def _trimmed(children: Sequence["Element | str"]) -> list["Element | str"]:
    nodes = list(children)
    if nodes and isinstance(nodes[0], str):
        nodes[0] = nodes[0].lstrip()
    if nodes and isinstance(nodes[-1], str):
        nodes[-1] = nodes[-1].rstrip()
    return nodes


def _columns(cells: Sequence[Element]) -> list[Column]:
    """A cell of the first row may give its column's width in per cent. The others share what is left."""
    widths = [re.fullmatch(r"([1-9][0-9]?)%", cell.attributes.get("width", "")) for cell in cells]
    given = [int(width[1]) if width else 0 for width in widths]
    rest = max(10, (100 - sum(given)) / max(1, given.count(0)))
    shares = [width or rest for width in given]
    return [Column(share / sum(shares), "number" in cell.classes) for share, cell in zip(shares, cells, strict=True)]
