"""Finding the reference lists in the text of a paper."""

import re
from dataclasses import dataclass
from itertools import zip_longest
from textwrap import dedent

from ..model import Entry
from ..text import title_key
from . import completeness
from .entries import parse_entry
from .mentions import with_mentions
from .noise import Spelling
from .numbered import Split, split_labelled
from .pages import without_running_heads
from .shapes import is_finished, is_heading, is_reference
from .unnumbered import split_unlabelled

_ENOUGH_LABELS = 5  # a few lines can begin with 1, 2 and 3 by chance
_GLANCE = 15_000  # characters in which a list must show itself before the rest of a long text is searched
_BODY = 300_000  # characters before a list in which its running heads are looked for
_MOST_HEADINGS = 100  # a book has a list for each chapter

_TITLES = (
    "references and notes|notes and references|references cited|reference list|list of references|references|"
    "bibliography|works cited|literature cited|cited literature|literature|sources cited|"
    "literaturverzeichnis|literatur|références bibliographiques|références|bibliographie|referencias|referências|"
    "bibliografía|bibliografia|参考文献|список литературы"
)
_SPACED = "|".join(" ?".join(title.replace(" ", "")) for title in _TITLES.split("|"))
_HEADING = re.compile(
    rf"(?im)^[ #>*_■]{{0,60}}(?:(?:\d{{1,3}}|[IVX]{{1,5}}|[A-Z])[.)]? {{1,8}})?"
    rf"(?:(?:supplementa\w{{1,2}}|additional|selected|methods) )?"
    rf"(?:{_SPACED})[ :.*_#]{{0,20}}(?:\{{[^{{}}\n]{{0,40}}\}})?$(?:\n[=-]{{3,}}$)?"
)
_RUN_IN = re.compile(
    r"(?m)(?:(?<=[.\d] )|(?<=[.\d]))(?:References|R ?EFERENCES|Bibliography) *$|"
    r"(?<![^\W\d])(?:References|R ?EFERENCES|Bibliography):?(?=\s{1,20}(?:> )?(?:\[1\]|1\. ))|"
    r"(?:(?<=[.\d] )|^)(?:References|R ?EFERENCES)(?= +[A-Z])"
)
# A page's foot, or the rest of an address that wrapped.
_AFTER_THE_END = re.compile(r"(?:\d{1,3}(?: of \d{1,3})?|Manuscript submitted to ACM|(?<=[/-])\s+[a-z\d][\w./-]*)$")
_FIRST_LABEL = re.compile(r"(?m)^[ >]{0,12}(?:\[1\]|\[\^1\]:|1\.) ")


@dataclass(frozen=True)
class Bibliography:
    """``start`` is where the text before the first list ends; ``doubts`` are reasons to think that entries are lost."""

    entries: tuple[Entry, ...]
    start: int
    doubts: tuple[str, ...]


@dataclass(frozen=True)
class _Found:
    heading: int
    split: Split
    rest: str


def find_bibliography(text: str, spelling: Spelling) -> Bibliography | None:
    """Every list in a text, united: a paper may have a second one for its methods or its appendix."""
    found = _under_headings(text) or _without_heading(text)
    if not found:
        return None
    texts: list[str] = []
    labels: dict[str, int] = {}
    for each in found:
        earlier = {line: position for position, line in enumerate(texts)}
        for label, entry in zip_longest(each.split.labels, each.split.entries, fillvalue=""):
            line = spelling.one_line(re.sub(r"(?m)^> ", "", entry))
            if label and line:
                labels.setdefault(title_key(label), earlier.get(line, len(texts)))
            if line and line not in earlier:
                texts.append(line)
    body = text[: found[0].heading]
    entries = with_mentions([parse_entry(line) for line in texts], labels, body, found[-1].rest, spelling)
    return Bibliography(entries, len(body), _doubts(body, found, entries, spelling))


def heading_position(text: str) -> int | None:
    """Where the first heading of a reference list is, whether or not a list can be read under it."""
    return min((match.start() for match in (_HEADING.search(text), _RUN_IN.search(text)) if match), default=None)


def _under_headings(text: str) -> list[_Found]:
    headings = {match.end(): match.start() for pattern in (_RUN_IN, _HEADING) for match in pattern.finditer(text)}
    found: list[_Found] = []
    reached = 0
    for start, heading in sorted(headings.items())[-_MOST_HEADINGS:]:
        if heading < reached or not split_list(_section(text[start : start + _GLANCE], "")):
            continue
        section = _section(text[start:], text[max(0, heading - _BODY) : heading])
        if split := split_list(section):
            found.append(_Found(heading, split, section[split.end :]))
            reached = start + split.end
    return found


def split_list(section: str) -> Split | None:
    """The list with which a text begins, labelled or not."""
    labelled = split_labelled(section)
    if labelled and len(labelled.entries) >= _ENOUGH_LABELS:
        return labelled
    return max(filter(None, (labelled, split_unlabelled(section))), key=_size, default=None)


def _size(split: Split) -> int:
    return sum(map(is_reference, split.entries)) + bool(split.numbers)


def _section(text: str, body: str) -> str:
    """The text under a heading, without the heads of its pages."""
    return dedent(without_running_heads(_HEADING.sub("", text), body).lstrip(" ").strip("\n")).rstrip()


def _without_heading(text: str) -> list[_Found]:
    """A pasted bibliography, or the list of a journal that prints no heading above it."""
    section = dedent(text).strip("\n").rstrip()
    split = split_list(section[:_GLANCE]) and split_list(section)
    if split and split.end > 0.6 * len(section) and (len(split.entries) > 1 or split.numbers):
        return [_Found(0, split, section[split.end :])]
    for label in list(_FIRST_LABEL.finditer(text))[-10:]:
        section = text[label.start() :].rstrip()
        split = split_labelled(section)
        if split and sum(map(is_reference, split.entries)) >= max(3, 0.6 * len(split.entries)):
            return [_Found(label.start(), split, section[split.end :])]
    return []


def _stops_midway(found: _Found) -> bool:
    rest = found.rest.strip()
    if not rest:
        last = found.split.entries[-1]
        return not is_finished(last) and not is_finished(_AFTER_THE_END.sub("", last.rstrip()))
    stump = len(rest) < 200 and "," in rest and not rest.endswith(".") and not rest[-1].isdigit()
    return stump and not is_heading(rest, 0)


def _doubts(body: str, found: list[_Found], entries: tuple[Entry, ...], spelling: Spelling) -> tuple[str, ...]:
    numbers = [number for each in found for number in each.split.numbers]
    if numbers:
        doubts = [completeness.missing_numbers([each.split.numbers for each in found])]
        doubts.append(completeness.cited_beyond(body, max(numbers)))
    else:
        doubts = [completeness.cited_but_absent(spelling.one_line(body), entries), completeness.stops_early(entries)]
        doubts.append(completeness.cited_beyond(body, len(entries), least=10))
    doubts += map(completeness.left_over, (found[-1].rest, "".join(each.split.skipped for each in found)))
    if _stops_midway(found[-1]):
        doubts.append("the text stops in the middle of its last entry")
    return tuple(dict.fromkeys(filter(None, doubts)))
