"""The entries of a BibTeX file, with macros expanded, and with whatever can be saved from a damaged one."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass

from bibtexparser import model
from bibtexparser.splitter import Splitter

from ..dates import MONTHS
from .contents import Contents
from .facts import clean
from .intake import Intake
from .limits import LONGEST_RECORD, is_too_deep, too_deep, too_long

# Each fault becomes a notice; without a handler, logging would print it as well.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())

_BLOCK_START = re.compile(r"\n[ \t]{0,40}@\w{1,40}[ \t]{0,9}[{(]")
_COMMENTS = re.compile(
    r"(?:\A|(?<=[},\n]\n)|(?<=\n)(?=%++ ?@))(?:[ \t]*+%.*+\n)++"
    r'|(?<=[}"0-9],)[ \t]*+%[^{}\n]*+\n(?=\s*+(?:[\w-]++ *=|\}))'
)
_HEADING = re.compile(r"@(\w+)\s*[{(]\s*(?:([^,={}\n]*)[,\n])?")
_FIELD_START = re.compile(
    r"(?:^|(?<=[,{]))[ \t\xa0]{0,40}([A-Za-z][\w -]{0,40}?)[ \t\xa0]{0,40}=\s{0,40}(?=[{\"\w])", re.MULTILINE
)
_STRAY_FIELD = re.compile(r"^[^%\n]{0,200}?[\w-][ \t]{0,40}=[ \t]{0,40}[{\"0-9]", re.MULTILINE)
_MARK = re.compile(r'\\.|[{}"]', re.DOTALL)
_WORD = re.compile(r'[^\s#{}"]+')
_JOIN = re.compile(r"\s*(?:#\s*|\Z)")
_MUST_BE_KNOWN = {"title", "author", "year", "date", "doi"}
_REPEATABLE = {"keywords", "author_keywords", "references", "categories"}


@dataclass(frozen=True)
class BibEntry:
    """Field names are lower-case, and values are still LaTeX."""

    line: int
    type: str
    key: str
    fields: dict[str, str]
    damaged: bool = False


def entries_of(contents: Contents, intake: Intake) -> Iterator[BibEntry]:
    macros: dict[str, str] = {}
    for line, text in contents.blocks(_BLOCK_START):
        if "%" in text:
            text = _COMMENTS.sub(lambda comment: "\n" * comment[0].count("\n"), text)
        if text.count("{") > 64 and is_too_deep(text.replace("[", "").replace("]", "")):
            raise too_deep(intake.place(line))
        blocks = Splitter(text).split().blocks
        for block, following in zip(blocks, [*blocks[1:], None], strict=False):
            entry = _entry_of(block, following, line + (block.start_line or 0), macros, intake)
            if entry:
                yield entry


def _entry_of(
    block: model.Block, following: model.Block | None, line: int, macros: dict[str, str], intake: Intake
) -> BibEntry | None:
    raw = block.raw or ""
    while isinstance(block, model.ParsingFailedBlock) and block.ignore_error_block is not None:
        block = block.ignore_error_block  # a repeated key or field, which does no harm
    if isinstance(block, model.String):
        macros[block.key.lower()] = _value(block.value.rstrip(", "), macros, [], intake.place(line)) or ""
    if not isinstance(block, model.Entry | model.ParsingFailedBlock):
        return None
    after = following.comment if isinstance(following, model.ImplicitComment) else ""
    if isinstance(block, model.Entry) and not _STRAY_FIELD.search(after):
        fields = _fields_of(block, line, macros, intake)
        if fields is not None:
            return BibEntry(line, block.entry_type.lower(), block.key, fields)
    return _salvaged(f"{raw}\n{after}", line, macros, intake)


def _fields_of(entry: model.Entry, line: int, macros: dict[str, str], intake: Intake) -> dict[str, str] | None:
    fields: dict[str, str] = {}
    for field in entry.fields:
        name, raw = field.key.lower(), field.value
        unknown: list[str] = []
        if raw[:1] == "{" and raw[-1] == "}" and raw.count("{") == 1:
            value: str | None = raw[1:-1]
        else:
            value = _value(raw, macros, unknown, intake.place(line))
        if value is None or "\n" in name:
            return None
        if unknown and name in _MUST_BE_KNOWN and not unknown[0][0].isdigit():
            message = f"The {name} uses the undefined macro '{clean(unknown[0])[:40]}', which was kept as a word"
            intake.tell("unknown-macro", line, message, "Put its @string line at the top of the file.")
        if name in fields and name in _REPEATABLE:
            fields[name] += f"; {value}"
        elif not fields.get(name):
            fields[name] = value
    return fields


def _value(raw: str, macros: dict[str, str], unknown: list[str], place: str) -> str | None:
    """The parts of a value joined, or None if it is not well formed."""
    parts, position, length = [], 0, 0
    while position < len(raw):
        if raw[position] in '{"':
            end = _end_of_group(raw, position)
            parts.append(raw[position + 1 : end - 1])
        elif word := _WORD.match(raw, position):
            end = word.end()
            parts.append(macros.get(word[0].lower(), word[0]))
            if word[0].lower() not in macros and word[0].lower() not in MONTHS:
                unknown.append(word[0])
        else:
            return None
        length += len(parts[-1])
        if length > (LONGEST_RECORD if len(parts) == 1 else len(raw) + 100_000):  # macros can double each other
            raise too_long(place)
        join = _JOIN.match(raw, end) if end else None
        if not join:
            return None
        position = join.end()
    return "".join(parts)


def _end_of_group(raw: str, start: int) -> int:
    depth, quoted = 0, raw[start] == '"'
    for mark in _MARK.finditer(raw, start + quoted):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if depth == 0 and mark[0] == ('"' if quoted else "}"):
            return mark.end()
    return 0


def _salvaged(raw: str, line: int, macros: dict[str, str], intake: Intake) -> BibEntry | None:
    """The fields of an entry whose braces, quotes or commas do not add up, found by their names alone."""
    heading = _HEADING.match(raw)
    if not heading or heading[1].lower() in ("comment", "preamble"):
        return None
    key = clean(heading[2] or "")
    problem = f"The entry '{key[:60]}' has a brace, quote or comma too many or too few"
    parts = _FIELD_START.split(raw[heading.end() :])
    if len(parts) < 3 or heading[1].lower() == "string":
        intake.damaged(line, f"{problem}, and was left out", "Mend it, and add the file again.")
        return None
    intake.damaged(line, f"{problem}. Its fields were read as far as they could be", "Mend it, or check the paper.")
    fields: dict[str, str] = {}
    for name, text in zip(parts[1::2], parts[2::2], strict=True):
        value = text.rstrip(" \n\t,})" if text[:1] not in '{"' else " \n\t,}")
        value = value.strip('"') if value[:1] == '"' else macros.get(value.lower(), value.lstrip("{"))
        fields.setdefault(name.lower(), value)
    return BibEntry(line, heading[1].lower(), key, fields, damaged=True)
