"""The files of a corpus that hold one JSON record a line."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, TypeVar

import msgspec

from ..errors import BrokenCorpusError, place_of
from ..model import EXTRA, Author, Correction, Paper, ReferenceList, Stored

Item = TypeVar("Item", bound=Stored)
_NESTED: dict[str, type[Stored]] = {
    "authors": Author,
    "corrections": Correction,
    "earlier_records": Paper,
    "paper": Paper,
    "lists": ReferenceList,
}
_LINE = re.compile(rb"[^\n]*\n|[^\n]+")
_HAS_EXTRA = f'"{EXTRA}":'.encode()
_RAW_VALUES = msgspec.json.Decoder(dict[str, msgspec.Raw])


def read_lines(data: bytes, kind: type[Item], name: str) -> list[Item]:
    decoder = msgspec.json.Decoder(kind)
    try:
        return decoder.decode_lines(data)
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError):
        return [_read_line(line, decoder, kind, place_of(name, number)) for number, line in _numbered(data)]


def line_of(data: bytes, index: int) -> int:
    """The line that holds the record at this index. Blank lines hold none."""
    numbers = [number for number, _ in _numbered(data)]
    return numbers[min(index, len(numbers) - 1)]


def write_lines(records: Iterable[Stored]) -> Iterator[bytes]:
    encode = msgspec.json.Encoder().encode
    for record in records:
        line = encode(record)
        yield (encode(_with_extra_keys(record)) if _HAS_EXTRA in line else line) + b"\n"


def _numbered(data: bytes) -> Iterator[tuple[int, bytes]]:
    for number, found in enumerate(_LINE.finditer(data), 1):
        if line := found.group().strip():
            yield number, line


def _read_line(line: bytes, decoder: msgspec.json.Decoder[Item], kind: type[Item], place: str) -> Item:
    try:
        try:
            return decoder.decode(line)
        except msgspec.ValidationError:
            return decoder.decode(_set_aside_unknown_keys(line, kind))
    except msgspec.ValidationError as error:
        raise BrokenCorpusError(place, explained(error), "Correct that value.") from None
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError) as error:
        if line.startswith((b"<<<<<<<", b"=======", b">>>>>>>")):
            raise BrokenCorpusError(place, "This is a merge conflict marker", "Finish the merge.") from None
        fault = "The line is cut short" if "truncated" in str(error) else f"The line is not valid JSON ({error})"
        remedy = "Each line must be one whole JSON record: mend it, or restore it from a copy."
        raise BrokenCorpusError(place, fault, remedy) from None


def explained(error: msgspec.ValidationError) -> str:
    return str(error).replace("`$.", "`").replace("`$[", "`entries[").replace("Object missing required field", "No")


@cache
def _keys_of(kind: type[Stored]) -> frozenset[str]:
    return frozenset(each.encode_name for each in msgspec.structs.fields(kind))


def _set_aside_unknown_keys(record: bytes | msgspec.Raw, kind: type[Stored]) -> msgspec.Raw:
    values: dict[str, Any] = _RAW_VALUES.decode(record)
    extra = {key: values.pop(key) for key in list(values) if key not in _keys_of(kind)}
    for key, inner in _NESTED.items():
        opening = bytes(values[key])[:1] if key in values else b""
        if opening == b"{":
            values[key] = _set_aside_unknown_keys(values[key], inner)
        elif opening == b"[":
            items = msgspec.json.decode(values[key], type=list[msgspec.Raw])
            values[key] = [_set_aside_unknown_keys(item, inner) if bytes(item)[:1] == b"{" else item for item in items]
    return msgspec.Raw(msgspec.json.encode(values | ({EXTRA: extra} if extra else {})))


def _with_extra_keys(record: Stored) -> dict[str, Any]:
    values: dict[str, Any] = _RAW_VALUES.decode(msgspec.json.encode(record))
    values.pop(EXTRA, None)
    for key in _NESTED.keys() & values.keys():
        if isinstance(inner := getattr(record, key), Stored):
            values[key] = _with_extra_keys(inner)
        elif isinstance(inner, tuple):
            values[key] = [_with_extra_keys(item) for item in inner]
    return values | (record.extra or {})
