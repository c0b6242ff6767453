"""What litgap's own exports carry beyond the ordinary fields of their format, so that adding one back loses nothing.

It is one JSON object. ``paper`` has the facts that the ordinary fields would not give back, as papers.jsonl writes
them, and ``lists`` has the reference lists, as references.jsonl writes them.
"""

import json
import re
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import astuple, replace

from ..dates import is_date
from ..model import Entry, Mention, Paper, ReferenceList, pack
from ..records import Record
from .intake import Intake

NAME = "litgap"
_KEYS = tuple(field.encode_name for field in msgspec.structs.fields(Paper))
_NOT_ASCII = re.compile("[^ -~]+")


class _Carried(msgspec.Struct, frozen=True, omit_defaults=True):
    paper: dict[str, Any]
    lists: tuple[ReferenceList, ...] = ()


def carrying(paper: Paper, as_read: Paper, lists: Sequence[ReferenceList]) -> str:
    """The JSON that makes ``as_read`` into ``paper`` again. It is ASCII, which no change of encoding harms."""
    facts = {key: fact for key, fact, read in zip(_KEYS, astuple(paper), astuple(as_read), strict=True) if fact != read}
    # Packed again, since a list that a person has edited may hold line breaks between its entries.
    lists = tuple(replace(each, packed=pack(map(without_sentences, each.entries))) for each in lists)
    text = msgspec.json.encode(_Carried(facts, lists)).decode()
    return _NOT_ASCII.sub(lambda run: json.dumps(run[0])[1:-1], text)


def without_sentences(entry: Entry) -> Entry:
    """An export is passed on to others, and citing sentences are their authors' text. The sections stay."""
    sections = dict.fromkeys(mention.section for mention in entry.mentions)
    return replace(entry, mentions=tuple(map(Mention, sections))) if sections else entry


def restored(as_read: Paper, text: str, intake: Intake, line: int) -> Record | None:
    """The record as it was exported, or None and a notice if what it carried has been damaged since."""
    try:
        carried = msgspec.json.decode(text, type=_Carried)
        paper = msgspec.convert(msgspec.to_builtins(as_read) | carried.paper, Paper)
        lists = tuple(replace(each, paper=paper.id, packed=pack(each.entries)) for each in carried.lists)
        dates = (paper.date, *(each.date for each in lists))
        if all(is_date(date) for date in dates if date is not None):
            return Record(paper, lists, intake.place(line))
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        pass
    message = "litgap's own data in this record is damaged, so the paper was read without its reference lists"
    intake.damaged(line, message, "Export the corpus again.")
    return None
