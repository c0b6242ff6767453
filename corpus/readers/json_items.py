"""JSON files: a list of papers, a saved answer from OpenAlex or Crossref, or one paper a line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ..records import Reading, Record
from . import carried
from .contents import Contents
from .csl import paper_of_item, record_of_item
from .intake import OPENALEX, Intake
from .limits import DEEPEST_NESTING, LONGEST_RECORD, is_too_deep, too_deep, too_long
from .loose_json import dict_in
from .openalex import is_work, record_of_work

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', re.DOTALL)
_BETWEEN = re.compile(r"(?:[\s,\[\x1a\0]++|//.*+)*+")
_HOLDERS = ('"results"', '"items"', '"works"', '"data"', '"papers"', '"records"')
_OF_A_PAPER = ('"title"', '"DOI"', '"doi"', '"display_name"', '"author"', '"authors"', '"issued"')
_decode = json.JSONDecoder(strict=False).raw_decode


def read_json(contents: Contents) -> Reading:
    intake = Intake(contents.name)
    from_openalex = False
    for line, item in _items_of(contents.whole(), intake):
        item = dict_in(item.get("message")) or item
        from_openalex |= is_work(item)
        intake.keep(_record_of(item, line, intake))
    return intake.reading(*(("OpenAlex JSON", OPENALEX) if from_openalex else ("CSL-JSON", "CSL-JSON")))


def _record_of(item: dict[str, Any], line: int, intake: Intake) -> Record:
    place = intake.place(line)
    if is_work(item):
        return record_of_work(item, place)
    data = dict_in(item.get("custom")).get(carried.NAME)
    own = carried.restored(paper_of_item(item), json.dumps(data), intake, line) if data else None
    return own or record_of_item(item, place)


def _items_of(text: str, intake: Intake) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object is decoded alone, so that a damaged one costs no other."""
    position = counted_to = 0
    line, depth, held = 1, 0, False
    while (start := _past(_BETWEEN, text, position)) < len(text):
        line, counted_to = line + text.count("\n", counted_to, start), start
        depth += text.count("[", position, start)
        if depth > DEEPEST_NESTING:
            raise too_deep(intake.place(line))
        if text[start] == "]":
            position, depth, held = _past_holder(text, start + 1) if held else start + 1, max(depth - 1, 0), False
        elif inside := _list_within(text, start):
            position, held = inside, True
        else:
            item, position = _item_at(text, start, line, intake)
            if item is not None:
                yield line, item
    if depth and not intake.notices:
        intake.damaged(line, "The file ends before its list of papers does", "It may be cut short: export it again.")


def _past(pattern: re.Pattern[str], text: str, position: int) -> int:
    return match.end() if (match := pattern.match(text, position)) else position


def _list_within(text: str, start: int) -> int | None:
    """Where the list of papers begins, if the object here is a service's answer that holds one."""
    depth = 0
    for token in _TOKEN.finditer(text, start, start + 200_000) if text[start] == "{" else ():
        depth += (token[0] in ("{", "[")) - (token[0] in ("}", "]"))
        if depth == 0 or (depth == 1 and token[0] in _OF_A_PAPER):
            return None
        if depth <= 2 and token[0] in _HOLDERS and (opening := re.compile(r"\s*+:\s*+(?=\[)").match(text, token.end())):
            return opening.end()
    return None


def _past_holder(text: str, position: int) -> int:
    """The end of the answer whose list of papers has just ended. Another page may follow."""
    depth = 0
    for token in _TOKEN.finditer(text, position):
        depth += (token[0] in ("{", "[")) - (token[0] in ("}", "]"))
        if depth < 0:
            return _past(re.compile(r"[\s}]*+"), text, token.end())
    return len(text)


def _item_at(text: str, start: int, line: int, intake: Intake) -> tuple[dict[str, Any] | None, int]:
    try:
        item, end = _decode(text, start)
    except RecursionError:
        raise too_deep(intake.place(line)) from None
    except ValueError as error:
        reason = getattr(error, "msg", "a number is too long").removesuffix(" starting at").removesuffix(" at")
        message = f"The record is not valid JSON ({reason[0].lower()}{reason[1:]}), and was left out"
        intake.damaged(line, message, "Mend it, or export the file again.")
        return None, _next_item(text, start)
    if end - start > LONGEST_RECORD:
        raise too_long(intake.place(line))
    if text.count("[", start, end) + text.count("{", start, end) > 64 and is_too_deep(_STRING.sub("", text[start:end])):
        raise too_deep(intake.place(line))
    if isinstance(item, str):
        return {"doi": item}, end
    if not isinstance(item, dict):
        intake.damaged(line, "This value is not a paper, and was left out", "Each paper is an object with a title.")
    return item if isinstance(item, dict) else None, end


def _next_item(text: str, start: int) -> int:
    """The next object that is indented as this one is or, in a file without indents, that begins as this one does."""
    indent = text[max(start - 200, 0) : start].rpartition("\n")[2]
    if not indent.strip() and (found := text.find(f"\n{indent}{{", start)) >= 0:
        return found + 1
    opening = re.compile(r'\{\s*+"[^"]{1,40}"\s*:').match(text, start)
    again = opening and re.compile(rf"\}}\s*+,?\s*+(?={re.escape(opening[0])})").search(text, start)
    return again.end() if again else len(text)
