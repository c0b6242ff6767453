"""Writing ``field.yaml`` by changing only what differs, so that a person's comments and own keys stay."""

import io
from dataclasses import dataclass
from typing import Any

import msgspec
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.constructor import RoundTripConstructor
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import ScalarNode
from ruamel.yaml.representer import RoundTripRepresenter

from ..field import FORMAT, Field


@dataclass(frozen=True, eq=False)
class _AsTyped:
    """A value that YAML would take for a number or a date, and might respell."""

    tag: str
    text: str


class _Constructor(RoundTripConstructor):
    def as_typed(self, node: ScalarNode) -> _AsTyped:
        return _AsTyped(str(node.tag), node.value)


class _Representer(RoundTripRepresenter):
    def as_typed(self, value: _AsTyped) -> ScalarNode:
        return self.represent_scalar(value.tag, value.text)


for _kind in ("int", "float", "timestamp"):
    _Constructor.add_constructor(f"tag:yaml.org,2002:{_kind}", _Constructor.as_typed)
_Representer.add_representer(_AsTyped, _Representer.as_typed)


def write_field(new: Field, old: Field | None = None, old_text: str = "") -> str:
    yaml = YAML()
    yaml.Constructor, yaml.Representer = _Constructor, _Representer
    yaml.preserve_quotes, yaml.width = True, 4096
    yaml.indent(mapping=2, sequence=4, offset=2)

    def dumped(document: Any) -> str:
        yaml.dump(document, written := io.StringIO())
        return _with_lost_comments(written.getvalue(), old_text)

    if not old:
        return dumped(_update(CommentedMap(format=FORMAT), {}, _plain(new)))
    document = yaml.load(old_text)
    before, after = dumped(document), dumped(_update(document, _plain(old), _plain(new)))
    as_typed = _laid_out_as_before(*(text.splitlines() for text in (old_text, before, after)))
    return as_typed if as_typed == after or _says_the_same(as_typed, after) else after


def _laid_out_as_before(typed: list[str], before: list[str], after: list[str]) -> str:
    """ruamel.yaml rewraps and respaces all that it writes. Put back the person's lines where nothing has changed."""
    from rapidfuzz.distance import Indel

    moved = {
        block.a + line: block.b + line
        for block in Indel.opcodes(before, after).as_matching_blocks()
        for line in range(block.size)
    }
    lines, blocks = list(after), Indel.opcodes(before, typed).as_matching_blocks()
    ends = [(0, 0), *((block.a + block.size, block.b + block.size) for block in blocks)]
    for (start, typed_start), block in reversed(list(zip(ends, blocks, strict=False))):
        rewritten = [moved.get(line) for line in range(start, block.a)]
        if rewritten and (at := rewritten[0]) is not None and rewritten == list(range(at, at + len(rewritten))):
            lines[at : at + len(rewritten)] = typed[typed_start : block.b]
    return "\n".join(lines) + "\n"


def _says_the_same(text: str, other: str) -> bool:
    """Lines that are indented in two ways may not fit together."""
    try:
        return bool(YAML(typ="base", pure=True).load(text) == YAML(typ="base", pure=True).load(other))
    except YAMLError:
        return False


def _plain(field: Field) -> Any:
    return msgspec.json.decode(msgspec.json.encode(field))


def _update(node: Any, old: Any, new: Any) -> Any:
    if old == new:
        return node
    # An anchored node may stand elsewhere too, where it must not change.
    if getattr(getattr(node, "anchor", None), "value", None):
        node = node.copy() if isinstance(node, CommentedMap) else CommentedSeq(node) if isinstance(node, list) else node
    if isinstance(node, CommentedMap) and isinstance(old, dict) and isinstance(new, dict):
        return _update_mapping(node, old, new)
    if isinstance(node, CommentedSeq) and isinstance(old, list) and isinstance(new, list) and old:
        return _update_sequence(node, old, new)
    return _fresh(new)


def _update_mapping(node: CommentedMap, old: dict[str, Any], new: dict[str, Any]) -> CommentedMap:
    keys = {key.text if isinstance(key, _AsTyped) else str(key): key for key in node}
    for name in old.keys() - new.keys():
        if isinstance(old[name], dict):  # it may hold keys of the person's own
            node[keys[name]] = _update(node[keys[name]], old[name], {})
        if not isinstance(old[name], dict) or not node[keys[name]]:
            del node[keys[name]]
    for name, value in new.items():
        key = keys.get(name, name)
        if value != old.get(name):
            node[key] = _update(node.get(key), old.get(name, {}), value)
    return node


def _update_sequence(node: CommentedSeq, old: list[Any], new: list[Any]) -> CommentedSeq:
    for index in reversed(range(len(node))):
        if node[index] is None:
            del node[index]
    before = {_identity(item): index for index, item in enumerate(old)}
    after = {_identity(item) for item in new}
    items, comments = [], {}
    for index, item in enumerate(new):
        renamed = len(old) == len(new) and _identity(old[index]) not in after
        was = before.pop(_identity(item), index if renamed else None)
        items.append(_fresh(item) if was is None else _update(node[was], old[was], item))
        if was in node.ca.items:
            comments[index] = node.ca.items[was]
    list.__setitem__(node, slice(None), items)
    node.ca.items.clear()
    node.ca.items.update(comments)
    return node


def _identity(item: Any) -> str:
    return repr((item.get("id") or item.get("name"), item.get("a"), item.get("b")) if isinstance(item, dict) else item)


def _fresh(value: Any) -> Any:
    if isinstance(value, dict):
        return CommentedMap({key: _fresh(item) for key, item in value.items()})
    if isinstance(value, list):
        made = CommentedSeq(_fresh(item) for item in value)
        if all(isinstance(item, str) for item in value) and sum(map(len, value)) < 80:
            made.fa.set_flow_style()
        return made
    return value


def _with_lost_comments(text: str, old_text: str) -> str:
    """ruamel.yaml hangs a comment on the value above it, and drops it with that value: put those back."""
    lines, old_lines = text.splitlines(), old_text.splitlines()
    kept = {line.strip() for line in lines}
    for index, line in enumerate(old_lines):
        if line.lstrip().startswith("#") and line.strip() not in kept:
            below = next((each for each in old_lines[index:] if each.strip()[:1] not in ("", "#")), None)
            lines.insert(lines.index(below) if below and lines.count(below) == 1 else len(lines), line)
    return "\n".join(lines) + "\n"
