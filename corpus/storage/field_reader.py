"""Reading ``field.yaml``, with the line of every fault.

Values are read from the YAML nodes as the schema expects them, not as YAML would guess them. That keeps the
version ``1.10``, the paper id ``2502.01820`` and the category ``no`` as they were typed.
"""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from typing import Any, NoReturn

import msgspec
from msgspec import inspect
from ruamel.yaml import YAML
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from ..errors import BrokenCorpusError, NewerFormatError, Notice, place_of
from ..field import FORMAT, FacetValue, Field

Where = tuple[str | int, ...]
_DEEPEST = 16
MAX_BYTES = 20_000_000
_MAX_VALUES = 2_000_000  # aliases can unfold a few lines into billions of values
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


@dataclass(frozen=True)
class FieldFile:
    field: Field
    lines: Mapping[Where, int]
    notices: tuple[Notice, ...]


def read_field(text: str, name: str) -> FieldFile:
    root = _compose(text, name)
    reader = _Reader(name)
    if not isinstance(root, MappingNode):
        reader.fail(root, "The file should hold keys and values", "Begin it with `format: 1` and `name: Your field`.")
    reader.check_format(root)
    return FieldFile(reader.read(root, _schema(), ()), reader.lines, tuple(reader.notices))


@cache
def _schema() -> inspect.Type:
    return inspect.type_info(Field)


def _compose(text: str, name: str) -> Node | None:
    if len(text) > MAX_BYTES:
        raise BrokenCorpusError(name, "The file is larger than 20 MB", "Check that it is the right file.")
    remedy = "Indent with spaces, close every bracket and quote, and put quotes around text that holds ': '."
    yaml = YAML(typ="safe", pure=True)
    yaml.max_depth = _DEEPEST
    try:
        root: Node | None = yaml.compose(text)
    except MaxDepthExceededError as error:
        place = place_of(name, error.problem_mark.line + 1)
        raise BrokenCorpusError(place, f"It is nested more than {_DEEPEST} levels deep", remedy) from None
    except MarkedYAMLError as error:
        line = error.problem_mark.line + 1
        start = error.context_mark.line + 1 if error.context_mark else line
        since = f" ({error.context} that starts on line {start})" if start != line else ""
        if odd := re.search(r"(?m)(?:^ *-?|^[ \w-]+:)\xa0", "\n".join(text.split("\n")[:line])):
            place = place_of(name, text.count("\n", 0, odd.end()) + 1)
            raise BrokenCorpusError(place, "Not valid YAML: it holds a no-break space", "Type a plain space.") from None
        raise BrokenCorpusError(place_of(name, line), f"Not valid YAML: {error.problem}{since}", remedy) from None
    except YAMLError as error:
        place = place_of(name, text.count("\n", 0, getattr(error, "position", 0)) + 1)
        raise BrokenCorpusError(place, "Not valid YAML: it holds a control character", "Remove it.") from None
    except (AssertionError, ValueError):
        raise BrokenCorpusError(place_of(name, 1), "Not valid YAML", remedy) from None
    return root


def _is_blank(node: Node) -> bool:
    return isinstance(node, ScalarNode) and str(node.tag).endswith(":null")


@dataclass
class _Reader:
    name: str
    lines: dict[Where, int] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)

    def place(self, node: Node | None) -> str:
        return place_of(self.name, node.start_mark.line + 1 if node else 1)

    def fail(self, node: Node | None, message: str, remedy: str) -> NoReturn:
        raise BrokenCorpusError(self.place(node), message, remedy)

    def check_format(self, root: Node) -> None:
        for key, _, node in self.items(root, ()):
            if key.lower() == "format":
                number = self.number(node, inspect.IntType(ge=1), (key,))
                if number > FORMAT:
                    message = f"This corpus has format {number}, and this litgap reads up to format {FORMAT}"
                    raise NewerFormatError(self.place(node), message, "Upgrade litgap to open it.")

    def read(self, node: Node, kind: inspect.Type, where: Where) -> Any:
        self.lines[where] = node.start_mark.line + 1
        if len(self.lines) > _MAX_VALUES:
            self.fail(node, "The file unfolds into too many values", "Use fewer YAML aliases.")
        match kind:
            case inspect.UnionType():
                return self.read(node, kind.types[0], where)
            case inspect.StructType() if kind.cls is FacetValue and isinstance(node, ScalarNode) and node.value.strip():
                return FacetValue(self.text(node, where))
            case inspect.StructType():
                return self.record(node, kind, where)
            case inspect.DictType():
                return {
                    key: self.read(item, kind.value_type, (*where, key)) for key, _, item in self.items(node, where)
                }
            case inspect.VarTupleType() | inspect.TupleType():
                return self.sequence(node, kind, where)
            case inspect.IntType() | inspect.FloatType():
                return self.number(node, kind, where)
            case inspect.BoolType():
                return _TRUTHS[self.choice(node, tuple(_TRUTHS), where)]
            case inspect.LiteralType():
                return self.choice(node, tuple(map(str, kind.values)), where)
        return self.text(node, where)

    def items(self, node: Node, where: Where, depth: int = 0) -> Iterator[tuple[str, Node, Node]]:
        if not isinstance(node, MappingNode) or depth > 4:
            self.fail(node, f"{_named(where)} should hold keys and values", "Write each as `key: value`.")
        seen: set[str] = set()
        merged: list[Node] = []
        for key_node, item in node.value:
            key = self.text(key_node, where)
            if key in seen:
                self.fail(key_node, f"`{key}` is given twice", "Remove one, or begin a new list item with `- `.")
            seen.add(key)
            if key == "<<":
                merged = item.value[:8] if isinstance(item, SequenceNode) else [item]
            else:
                yield key, key_node, item
        for source in merged:
            for key, key_node, item in self.items(source, where, depth + 1):
                if key not in seen:
                    seen.add(key)
                    yield key, key_node, item

    def record(self, node: Node, kind: inspect.StructType, where: Where) -> msgspec.Struct:
        known = {each.name: each for each in kind.fields}
        values = {}
        for key, key_node, item in self.items(node, where):
            if key not in known:
                self.unknown_key(key, key_node, item, list(known), where)
            elif not _is_blank(item):
                values[key] = self.read(item, known[key].type, (*where, key))
        for each in kind.fields:
            if each.required and not values.get(each.name):
                self.fail(node, f"{_named(where)} has no `{each.name}`", f"Add `{each.name}: …` there.")
        made: msgspec.Struct = kind.cls(**values)
        return made

    def unknown_key(self, key: str, key_node: Node, item: Node, known: list[str], where: Where) -> None:
        if (*where, key.lower()) == ("format",):
            return
        if _is_blank(item) and key_node.end_mark.index == item.end_mark.index:
            self.fail(
                key_node, f"`{key}` stands alone after a comma", "Quote text that holds a comma; write 0.5, not 0,5."
            )
        message = f"litgap does not use the key `{key}`"
        meant = get_close_matches(key.lower(), known, n=1, cutoff=0.8)
        if meant:
            self.notices.append(Notice("unknown-key", self.place(key_node), message, f"Did you mean `{meant[0]}`?"))
        elif key in _all_keys() or where == ("scoring",):
            remedy = f"Check its indentation. The keys here are: {', '.join(known)}."
            self.notices.append(Notice("unknown-key", self.place(key_node), f"{message} here", remedy))
        else:
            self.notices.append(Notice("unknown-key", self.place(key_node), message, "It is kept as it is.", "note"))

    def sequence(self, node: Node, kind: inspect.VarTupleType | inspect.TupleType, where: Where) -> tuple[Any, ...]:
        if isinstance(node, MappingNode):
            self.fail(node, f"{_named(where)} should be a list", "Begin each item with `- `.")
        items = node.value if isinstance(node, SequenceNode) else [node]
        kinds = kind.item_types if isinstance(kind, inspect.TupleType) else (kind.item_type,) * len(items)
        if len(kinds) != len(items):
            self.fail(node, f"{_named(where)} should list {len(kinds)} values", "Write it as `[first, second]`.")
        return tuple(
            self.read(item, kinds[index], (*where, index)) for index, item in enumerate(items) if not _is_blank(item)
        )

    def text(self, node: Node, where: Where) -> str:
        if not isinstance(node, ScalarNode):
            self.fail(node, f"{_named(where)} should be plain text", "Put quotes around it.")
        return str(node.value).strip()

    def choice(self, node: Node, options: tuple[str, ...], where: Where) -> str:
        text = self.text(node, where)
        if text.lower() not in options:
            self.fail(node, f"{_named(where)} cannot be '{text}'", f"Use one of: {', '.join(options)}.")
        return text.lower()

    def number(self, node: Node, kind: inspect.IntType | inspect.FloatType, where: Where) -> float:
        text, whole = self.text(node, where), isinstance(kind, inspect.IntType)
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        low, high = kind.ge or 0, kind.le or 1e9
        if not low <= value <= high or (whole and not value.is_integer()):
            limits = f"from {low:g} to {high:g}" if kind.le else f"of {low:g} or more"
            remedy = f"Give a whole number {limits}." if whole else f"Give a number {limits}, with a decimal point."
            self.fail(node, f"{_named(where)} cannot be '{text}'", remedy)
        return int(value) if whole else value


@cache
def _all_keys() -> frozenset[str]:
    """Keys that mean something somewhere in the file, so that one in the wrong place is likely a slip."""
    keys, waiting = set[str](), [_schema()]
    while waiting:
        kind = waiting.pop()
        if isinstance(kind, inspect.StructType):
            keys.update(each.name for each in kind.fields)
            waiting.extend(each.type for each in kind.fields)
        elif isinstance(kind, inspect.VarTupleType):
            waiting.append(kind.item_type)
    return frozenset(keys)


def _named(where: Where) -> str:
    if not where:
        return "The field"
    last = where[-1]
    return f"Item {last + 1} of {_named(where[:-1])}" if isinstance(last, int) else f"`{last}`"
