"""Where a paper's text cites each entry of its list. A citation that could mean two entries counts for neither."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from ..model import Entry, Mention
from ..readers.names import author_of
from ..text import cut, title_key
from .noise import BREAK, Spelling
from .sections import find_sections

Cited = list[tuple[int, int]]  # a place in the text, and the position of the entry that is cited there

APPENDIX = "Appendix"
_MOST_IN_A_SECTION = 3
_LONGEST_SENTENCE = 500

_NUMBERS = r"\d{1,4}(?:\s{0,3}[,;–-]\s{0,3}\d{1,4}){0,40}"
_BRACKETED = re.compile(
    rf"(?<!\b\w)(?<![∈=_])(?<![∈=] )\[\^?\s?({_NUMBERS}(?:\s?\]\s?[–-]\s?\[\s?\d{{1,4}})?)"
    r"(?:, [^\d\[\]][^\[\]]{0,20})?\s?\]"
)
# Equations, lists and footnotes look like these, so they count only in a text that cites most of its list so.
_DOUBTFUL = (
    re.compile(rf"(?<=[a-z)]\s)(?<!Eq\s)(?<![Ee]quation\s)\(({_NUMBERS})\)"),
    re.compile(r"(?:(?<=[a-z]{3})|(?<=[a-z)]{2}[.,]))(\d{1,3}(?:[,–-]\d{1,3}){0,40})(?![\w%]|\.\d)"),  # superscripts
)
_KEYED = re.compile(r"\[([^\[\]\d][^\[\]]{2,200})\]")
_WORD = rf"[^\W\d_](?:[\w'’.-]|{BREAK}\s{{0,9}}){{0,40}}+"
_NAME_AND_YEARS = re.compile(
    rf"(?<![\w'’.-])(?P<first>{_WORD})(?:(?P<others>,?\s+et\s+al\s?\.?|,\s{_WORD},\s(?:and|&)\s{_WORD})|"
    rf"\s+(?:and|&)\s+(?:[a-z]{{2,3}}\s){{0,2}}(?P<second>{_WORD}))?\s?,?\s{{0,3}}[(\[]?\s?"
    r"(?P<years>(?:19|20)\d\d[a-z]?(?:\s?[,;]\s?(?:(?:19|20)\d\d[a-z]?|[a-z])\b){0,9})(?=\s?[,;:)\]])"
)
_SENTENCE_END = re.compile(
    r"(?<=[.?!])(?<!\bal\.)(?<!e\.g\.)(?<!i\.e\.)(?<!\bvs\.)(?<!\bcf\.)(?<!Fig\.)(?<!\b[A-Z]\.)\s+(?=[A-Z“\"•])|"
    r"(?<![a-z,\s-]) *\n *\n\s*|\n *\n\s*(?=[^a-z\s\[(])"
)


def with_mentions(
    entries: Sequence[Entry], labels: Mapping[str, int], body: str, appendix: str, spelling: Spelling
) -> tuple[Entry, ...]:
    """``labels`` gives the position of the entry that each number or key stands for."""
    text = f"{body}\n\n{appendix}"
    cited = max(_by_number(text, _BRACKETED, labels), _by_key(text, labels), _by_name(text, entries), key=_reach)
    if labels and 2 * _reach(cited) < len(entries):
        doubtful = max((_by_number(text, style, labels) for style in _DOUBTFUL), key=_reach)
        cited = doubtful if 2 * _reach(doubtful) > len(entries) else cited
    sections = [(0, ""), *find_sections(body), (len(body), APPENDIX)] if cited else []
    found: dict[int, dict[str, list[str]]] = {}
    for place, position in cited:
        section = sections[bisect_right(sections, place, key=lambda each: each[0]) - 1][1]
        sentences = found.setdefault(position, {}).setdefault(section, [])
        if len(sentences) < _MOST_IN_A_SECTION and (sentence := _sentence(text, place, spelling)) not in sentences:
            sentences.append(sentence)
    return tuple(
        replace(entry, mentions=tuple(Mention(name, each) for name, said in found.get(at, {}).items() for each in said))
        for at, entry in enumerate(entries)
    )


def _reach(cited: Cited) -> int:
    return len({position for _, position in cited})


def _by_number(text: str, style: re.Pattern[str], labels: Mapping[str, int]) -> Cited:
    cited = []
    for match in style.finditer(text) if labels else ():
        spans = re.findall(r"(\d+)(?:[\s\]]*[–-][\s\[]*(\d+))?", match[1])
        if all(
            first in labels and (not last or (last in labels and 0 < int(last) - int(first) < 50))
            for first, last in spans
        ):
            numbers = (str(number) for first, last in spans for number in range(int(first), int(last or first) + 1))
            cited += [(match.start(), labels[number]) for number in numbers if number in labels]
    return cited


def _by_key(text: str, labels: Mapping[str, int]) -> Cited:
    keys = ((match.start(), title_key(key)) for match in _KEYED.finditer(text) for key in re.split("[,;]", match[1]))
    return [(place, labels[key]) for place, key in keys if key in labels and not key.isdecimal()]


def _by_name(text: str, entries: Sequence[Entry]) -> Cited:
    known: dict[tuple[str, str], list[int]] = {}
    for position, entry in enumerate(entries):
        lettered = re.findall(r"(?<![\w/.-])(?:19|20)\d\d[a-z](?=[.,):]|$)", entry.text or "")
        for year in {str(entry.year), *lettered} if entry.authors else ():
            known.setdefault((_family(entry.authors[0]), year), []).append(position)
    cited = []
    for match in _citations_by_name(text):
        for year in _years(match["years"]):
            fitting = known.get((title_key(match["first"]), year), [])
            if len(fitting) > 1:
                fitting = [position for position in fitting if _has_authors(entries[position], match)]
            if len(fitting) == 1:
                cited.append((match.start(), fitting[0]))
            elif not fitting and len(alone := known.get((title_key(match["second"] or ""), year), [])) == 1:
                cited.append((match.start(), alone[0]))  # as in "this tool and Marsh (2020)"
    return cited


def _citations_by_name(text: str) -> Iterator[re.Match[str]]:
    """Looked for only before each year, which is ten times as quick as trying every word."""
    reached = 0
    for year in re.finditer(r"(?:19|20)\d\d", text):
        if year.start() >= reached:
            match = _NAME_AND_YEARS.search(text, max(reached, year.start() - 80), year.end() + 80)
            if match and match.start("years") == year.start():
                reached = match.end()
                yield match


def _years(text: str) -> list[str]:
    """``2023a,b, 2024`` is 2023a, 2023b and 2024."""
    years: list[str] = []
    for part in re.findall(r"\w+", text):
        years.append(part if len(part) > 1 else years[-1][:4] + part)
    return years


def _family(name: str) -> str:
    author = author_of(name)
    return title_key(author.family.rpartition(" ")[2]) if author else ""


def _has_authors(entry: Entry, citation: re.Match[str]) -> bool:
    many = len(entry.authors) > 2 or "et al" in (entry.text or "")
    if citation["others"] or many:
        return many and bool(citation["others"])
    return [_family(name) for name in entry.authors[1:]] == (
        [title_key(citation["second"])] if citation["second"] else []
    )


def _sentence(text: str, place: int, spelling: Spelling) -> str:
    earliest, latest = max(0, place - _LONGEST_SENTENCE * 2 // 3), place + _LONGEST_SENTENCE
    start = max((match.end() for match in _SENTENCE_END.finditer(text, earliest, place + 1)), default=None)
    end = _SENTENCE_END.search(text, place, latest + 2)
    words = text[earliest if start is None else start : end.start() if end else latest + 2]
    sentence = re.sub(r"(?<=[\[(]) | (?=[\]),.;])", "", spelling.one_line(re.sub(r"(?m)^[ >#•]+", "", words)))
    return cut(f"…{sentence.partition(' ')[2]}" if start is None and earliest else sentence, _LONGEST_SENTENCE)
