"""Reference lists, packed as they are read, and never called complete when they may not be."""

import re
from collections.abc import Sequence

import msgspec

from ..model import Entry, ReferenceList, pack

DELETED_WORK = "W4285719527"  # OpenAlex's one id for all the works that it has deleted
_EXCEL_CUT = range(32_700, 32_768)  # Excel keeps 32,767 characters of a cell, and 32,759 when it opens a CSV file
_SAYS_CUT = re.compile(
    r"(?:\.\.\.|…|\b[0-9]+ more|(?:references?|list|note:?|\[|\() ?(?:is |was )?truncated\b[^;,]{0,50})\W{0,3}$"
)


def list_of(entries: Sequence[Entry], source: str, *, stated: int = 0, cut: bool = False) -> ReferenceList | None:
    """``stated`` is how many references the record says that it has. An empty list tells nothing, and gives None."""
    absent = stated - len(entries)  # databases drop the odd repeated reference, and still count it
    entries = [entry for entry in entries if entry.openalex != DELETED_WORK]
    if not entries:
        return None
    partial = cut or absent > stated / 10 or absent > max(1, stated / 20)
    packed = msgspec.Raw(bytes(pack(entries)))  # the copy frees the encoder's spare room, a quarter of the whole
    return ReferenceList(paper="", source=source, status="partial" if partial else "complete", packed=packed)


def is_cut(field: str) -> bool:
    """Whether a field of references ends where an exporter or a spreadsheet cut it off."""
    return len(field) in _EXCEL_CUT or bool(_SAYS_CUT.search(field[-80:].lower()))


def count_of(text: str) -> int:
    number = re.match(r"\s*([0-9]{1,6})(?:[.,]0+)?\s*$", text)
    return int(number[1]) if number else 0
