"""The authors at the top of a paper. A wrong list is worse than none, so any doubt gives none."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from ..dates import MONTH
from ..model import Author
from ..text import PARTICLE, SMALL_WORDS, title_key, words

_SIGNS = "*∗†‡§¶⋆★✉♠♣♢♡♦♥⋄◦·•|¹²³⁴⁵⁶⁷⁸⁹#ϵ♯♭♮⋈△▽○□✝⊥‖∥\ufffd\U0001f582\ue000-\uf8ff"
_MARKS = re.compile(
    rf"(?:\d+(?:st|nd|rd|th)\b|[\d{_SIGNS}]|(?<![^\W\d])[a-hj-xα-ω](?= ?,|$| +[A-Z])|\([^()]{{0,3}}\))+"
)
_ADDRESS = re.compile(
    r"(?:[{(\[][^{}()\[\]@]{1,400}[})\]] ?|[\w.+-]{1,60} ?)@ ?[\w.-]{1,80}|https?://\S+|\b\w+\.(?:io|ai|com|org)\b"
)
_AFFILIATION_MARK = re.compile(rf"(?<!\S)(?:[\d{_SIGNS},]{{0,9}}\d|^[{_SIGNS}a-h]|[α-ω]{{1,3}})(?=[A-Z])")
_PARTS = re.compile(r"( *[,;&] *(?:and +)?| +(?:and|AND) +|^and +| {2,})")
_NAME_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|['’.-]){0,30}|\([^\W\d_]{2,15}\)")
_NOT_NAMES = re.compile(
    r"\(?\b(?:(?:Graduate |Student |Senior |Life )*(?:Member|Fellow),? +IEEE|"
    r"Ph\.? ?D\.?|M\.?Sc\.?|(?:Dr|Prof)\.|Jr\.?|(?i:a p ?reprint))(?!\w)\)?|"
    rf"\b{MONTH} (?:\d\d?,? )?\d{{4}}|\\"
)
_INSTITUTION = re.compile(
    r"(?i)\b(?:univ\w*|institu\w*|department|dept|school|college|faculty|labs?|laborator\w+|cent(?:er|re)|research\w*|"
    r"academy|hospital|clinic|inc|ltd|llc|corp\w*|company|gmbh|group|team|foundations?|sciences?|engineering|division|"
    r"technolog\w+|tech|security|systems?|comput\w+|independent|google|microsoft|amazon|meta|polytechni\w+|"
    r"politecnico|[eé]cole|state|national|fellow\w*|program\w*|authors?|anonymous|contribution|correspond\w+|e-?mails?|"
    r"united|kingdom|republic|equal|student|professor|engineer|scientist|preprint|project|code|intelligence|services)\b"
)
_PLACE = re.compile(
    r"(?:new (?:york|jersey|zealand|delhi|haven)|hong kong|san \w+|los angeles|santa \w+|(?:south|north) \w+|"
    r"mountain view|palo alto|tel aviv|abu dhabi|saudi arabia|the netherlands|ann arbor|\w+ city)$",
    re.IGNORECASE,
)
_COUNTRY = re.compile(
    r"(?:[A-Z]{2}|U\.?S\.?A\.?|UAE|China|India|Japan|Korea|Singapore|Australia|Canada|Brazil|Germany|France|Italy|Spain|"
    r"Israel|Switzerland|Sweden|Netherlands|California|Texas|United \w+)(?: [\d-]+)?\.?$"
)
_END = re.compile(rf"(?:Fig(?:ure|\.) ?1|Contents|Keywords|{MONTH} (?:\d\d?,? )?\d{{4}})\b")
_NOT_IN_A_NAME = {word.title() for word in SMALL_WORDS} - {"A", "An", "To", "In", "On"}  # those are names too


class _UnclearError(Exception):
    """Some of the words are names, but where each ends cannot be told."""


@dataclass
class _Evidence:
    """What else the paper shows: its e-mail addresses, and the words that it writes in lower case."""

    ordinary: frozenset[str] = frozenset()
    mailboxes: list[str] = field(default_factory=list)
    hosts: set[str] = field(default_factory=set)

    def vouches_for(self, name: str) -> bool:
        parts = words(name)
        telltales = [part for part in parts if len(part) > 2] + [parts[0][0] + parts[-1], parts[-1] + parts[0][0]]
        return any(each in mailbox for mailbox in self.mailboxes for each in telltales)

    def speaks_against(self, name: str) -> bool:
        parts = words(name)
        ordinary = [part for part in parts if part in self.ordinary]
        is_phrase = len(ordinary) == len(parts) or any(len(part) > 7 for part in ordinary)
        return (is_phrase or any(len(part) > 3 and part in self.hosts for part in parts)) and not self.vouches_for(name)


def find_authors(below: str, recorded: str, text: str) -> tuple[Author, ...]:
    """The people named in ``below``, between the title and the abstract. ``recorded`` is a PDF's property."""
    lines = _byline(below)
    evidence = _Evidence(frozenset(re.findall(r"(?<= )[a-z]{3,}(?=[ ,])", text[:100_000])))
    for address in _ADDRESS.findall(" ".join(lines)):
        mailboxes, at, host = address.rpartition("@")
        evidence.mailboxes += filter(None, map(title_key, re.split("[,;|]", mailboxes)))
        evidence.hosts.update(words(host) if at else ())
    try:
        names = _names(lines, evidence)
    except _UnclearError:
        names = []
    if _misses_someone(lines, names, evidence):
        names = []
    listed = [name.strip() for name in re.split(r";|,| and ", recorded) if " " in name.strip()]
    page = title_key(below)
    if len(listed) >= len(names) and all(title_key(name) in page for name in listed):
        names = listed
    return tuple(map(_author, names))


def _misses_someone(lines: list[str], names: list[str], evidence: _Evidence) -> bool:
    """Whether an address spells out two words that were not taken for a name."""
    taken = set(words(" ".join(names))) | evidence.hosts | evidence.ordinary
    pairs = (pair for pair in pairwise(words(_ADDRESS.sub("", " ".join(lines)))) if taken.isdisjoint(pair))
    spellings = (each for a, b in pairs if len(b) > 2 for each in (a + b, b + a, a[0] + b))
    return not {box.rstrip("0123456789") for box in evidence.mailboxes}.isdisjoint(spellings)


def has_names(line: str) -> bool:
    """Whether a line begins with a person or an institution."""
    first = _PARTS.split(_MARKS.sub(",", line).strip(" ,#>"))[0].split()
    return bool(_INSTITUTION.search(line)) or (len(first) > 1 and all(map(_is_name_word, first)))


def _byline(below: str) -> list[str]:
    lines: list[str] = []
    for line in filter(None, (line.strip("#> \t") for line in below.split("\n")[:200])):
        is_prose = len(re.findall(r"(?<!\S)[a-z]{4,}(?!\S)", _ADDRESS.sub("", line))) >= 5
        if lines and (_END.match(line) or is_prose):
            return [*lines, *re.findall(r"^[^a-z,]{5,50},.{0,40}", line)]  # ACM's last author runs into the abstract
        lines.append(re.sub(r"(?<=[^\W\d]) -(?=[^\W\d])", "-", _NOT_NAMES.sub(",", line)))
    return lines


def _names(lines: list[str], evidence: _Evidence) -> list[str]:
    """Names stand together at the top, or each heads a block with its institution and address."""
    names: list[str] = []
    at_top, in_notes, marks_lead, last = True, False, False, 0
    for index, line in enumerate(lines):
        if not any(map(str.isalpha, _MARKS.sub("", line))):  # a mark on a line of its own
            in_notes |= line == "1" and bool(names and re.search(r"\d\W*$", lines[last]))
            continue
        marks_lead = marks_lead if names else bool(_AFFILIATION_MARK.match(line))
        notes = None if marks_lead and at_top else _AFFILIATION_MARK.search(line)
        found, whole = _names_in(line[: notes.start()] if notes else line, evidence, at_top, not names)
        if not names or any(map(evidence.vouches_for, found)):
            is_person = True
        elif in_notes:
            is_person = False
        elif at_top and (len(names) > 1 or len(found) > 1 or _MARKS.search(line)):
            is_person = True
        else:
            is_person = _heads_a_block(lines, index, last, at_top, whole)
        if found and is_person:
            names, last = names + found, index
        at_top = at_top and (not names or bool(found and is_person and whole))
        in_notes |= bool(names and notes)
    repeated = {name for name, count in Counter(names).items() if count > 1 and not evidence.vouches_for(name)}
    return [name for name in dict.fromkeys(names) if name not in repeated or name == names[0]]


def _heads_a_block(lines: list[str], index: int, last: int, at_top: bool, whole: bool) -> bool:
    """Whether a line begins another person's block, and is not the firm or the town of the one at line ``last``."""
    following = "".join(lines[index + 1 : index + 2])
    if "@" in following and not any("@" in line for line in lines[last:index]):
        return False
    return not whole or (bool(following) and (at_top or index > last + 1))


def _names_in(line: str, evidence: _Evidence, at_top: bool, first: bool) -> tuple[list[str], bool]:
    """The names with which a line begins, and whether it holds nothing else."""
    marked = _MARKS.sub(",", _ADDRESS.sub(", @,", line))
    parts = [part for part in map(str.strip, _PARTS.split(marked)[::2]) if len(part) > 1 or part == "@"]
    names: list[str] = []
    for part, following in zip(parts, [*parts[1:], ""], strict=False):
        tokens = part.split()
        length = next((at for at, token in enumerate(tokens) if not _is_name_word(token, part.isupper())), len(tokens))
        run, rest = _units(tokens[:length]), " ".join(tokens[length:])
        if part == "@" and names:
            continue
        if _PLACE.match(" ".join(tokens[:length])) or (_COUNTRY.match(following) and not evidence.vouches_for(part)):
            return names, False
        if rest:
            return names + _before_institution(run, rest, evidence, at_top and (first or bool(names))), False
        if len(run) < 2 or evidence.speaks_against(part):
            if len(run) == 1 and at_top and names and following and has_names(following):
                raise _UnclearError
            return names, False
        if len(run) <= 3 or (len(run) == 4 and len(parts) > 2 and re.search(r", ?[A-Z]", line)):
            names.append(part)
        elif at_top or evidence.vouches_for(part):
            names += _parted(run, evidence)
    return names, True


def _before_institution(run: list[str], rest: str, evidence: _Evidence, expected: bool) -> list[str]:
    """In ``Ann Lee Coast University``, only an address shows that a name comes first, and how long it is."""
    pairs = [" ".join(run[at : at + 2]) for at in range(0, len(run) - 1, 2)]
    names = [name for name in pairs if evidence.vouches_for(name) and not set(words(name)) & evidence.hosts]
    opens = re.match(r"Independent|(?:University|Department|School|Institute|Faculty) (?:of|for)", rest)
    if (
        opens
        and expected
        and len(run) in (2, 2 + (opens[0] == "Independent"))
        and not evidence.speaks_against(" ".join(run))
    ):
        return [" ".join(run)]
    left = len(run) - 2 * len(names)
    if names != pairs[: len(names)] or (expected and left >= (4 if _INSTITUTION.match(rest) or not names else 2)):
        raise _UnclearError
    return names


def _parted(run: list[str], evidence: _Evidence) -> list[str]:
    """Names with nothing between them are taken to have two parts each, if they can."""
    names = [" ".join(run[at : at + 2]) for at in range(0, len(run), 2)]
    if len(run) % 2 or any(map(evidence.speaks_against, names)):
        raise _UnclearError
    return names


def _units(tokens: list[str]) -> list[str]:
    """Middle initials and particles go with the word after them, and so do all of a name's leading initials."""
    units: list[str] = []
    waiting: list[str] = []
    for token in tokens:
        waiting.append(token)
        is_initial = token.endswith(".") or len(token) == 1 or token.startswith("(")
        if not (re.fullmatch(PARTICLE, token) or (is_initial and len(units) % 2)):
            units.append(" ".join(waiting))
            waiting = []
    return units + waiting


def _is_name_word(word: str, in_capitals: bool = False) -> bool:
    if re.fullmatch(PARTICLE, word):
        return True
    acronym = word.isupper() and len(word) > 1 and "." not in word and not in_capitals
    is_word = _NAME_WORD.fullmatch(word) and word.lstrip("(")[0].isupper()
    return bool(is_word) and not acronym and not _INSTITUTION.match(word) and word not in _NOT_IN_A_NAME


def _author(name: str) -> Author:
    parts = (name.title() if name.isupper() else name).split()
    split = len(parts) - 1
    while split > 1 and re.fullmatch(PARTICLE, parts[split - 1].lower()):
        split -= 1
    return Author(family=" ".join(parts[split:]), given=" ".join(parts[:split]) or None)
