"""References as Scopus writes them, in four styles, all parted by semicolons that titles hold too.

until 2023   Family, A., Family, B., Title (2018) Source, 12 (3), pp. 201-214
from 2023    Family A., Family B., Title, Source, 12, 3, pp. 201-214, (2018)
             Family A.; Family B., Title, Source, 12, 3, pp. 201-214, (2018)
             Family, Given, Title, Source, 12, 3, pp. 201-214, (2018)
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from msgspec.structs import replace

from ..model import Entry
from .facts import identifiers_of, without_markup
from .limits import LONGEST_REFERENCE

_UPPER = "[A-ZÀ-ÖØ-ÞĀ-ſ]"
_FAMILY = r"[^\s,;:()0-9]{1,40}+(?: [^\s,;:()0-9]{1,40}+){0,3}"
_INITIALS = rf"{_UPPER}[a-z]?\.(?:[ -]{{0,2}}[^\W\d][a-z]?\.){{0,7}}"
_JUNIOR = r"(?:,? (?:Jr\.?|Sr\.?|II|III|IV))?"
_DOTTED = rf"{_FAMILY} {_INITIALS}{_JUNIOR}"
_UNDOTTED = rf"{_FAMILY} {_UPPER}(?:-?{_UPPER}){{0,3}}"
_CLASSIC = rf"{_FAMILY}, (?:{_INITIALS}|{_UPPER}(?:-?{_UPPER}){{0,2}}\.?){_JUNIOR}"
_IN_FULL = (
    rf"(?:[a-z']{{1,5}}[ -]?){{0,2}}{_UPPER}[^\s,;:()0-9]{{0,40}}(?: [^\s,;:()0-9]{{1,40}}){{0,2}}, "
    rf"{_UPPER}[^\s,;:()0-9]{{0,40}}(?: (?:{_UPPER}[^\s,;:()0-9]{{0,40}}|d[aeo][ls]?|v[ao]n)){{0,4}}"
)

_DOTTED_AUTHOR = re.compile(rf"({_DOTTED}|[Ee]t al\.?)[,;] ").match
_UNDOTTED_AUTHOR = re.compile(rf"({_UNDOTTED}|{_DOTTED}|[Ee]t al\.?)[,;] ").match
_CLASSIC_AUTHOR = re.compile(rf"({_CLASSIC}),(?: |$)").match
_AUTHOR_IN_FULL = re.compile(rf"({_IN_FULL}), (?![0-9]+(?:,|$)|pp?\. |\([0-9]{{4}}\))").match
_ONLY_AN_AUTHOR = re.compile(rf"{_DOTTED}|{_UNDOTTED}").fullmatch
# Most references are to an article with a plain title. One search finds those, and the stretches between them.
_NAME = r"[^\0- ,;:()0-9<]++"
_SHORT_INITIALS = r"[A-Z]\.(?:-?[A-Z]\.)*+"
_SOURCE = r"(?!ArXiv)([A-Z][^\0-\x1f,;/<]*+), ([0-9]++)"
_PAGES = r"(?:, pp?\. ([0-9A-Za-z]++)[-0-9A-Za-z]*+)?"
_USUAL_MODERN = re.compile(
    rf"(?:((?:{_NAME} {_SHORT_INITIALS}[,;] )++)|([A-Z]{_NAME}, [A-Z]{_NAME}(?: {_SHORT_INITIALS})?), )"
    rf"([^\0-\x1f,;/<]{{20,}}+), {_SOURCE}(?:, [0-9]++)?{_PAGES}, \(([0-9]{{4}})\); "
    r"|(.+?(?:, \([0-9]{4}\); |$))",
    re.DOTALL,
).findall
_USUAL_CLASSIC = re.compile(
    rf"((?:{_NAME}, {_SHORT_INITIALS}, )++)([^\0-\x1f,;/<(]++)\(([0-9]{{4}})\) {_SOURCE}"
    rf"(?: \([0-9-]++\))?{_PAGES}; "
    rf"|(.+?(?:; (?=[^ ,;]{{1,40}}+, [A-Z]\.)|$))",
    re.DOTALL,
).findall
_YEAR = re.compile(r"(?:^| )\(([0-9]{4})\)")
_YEAR_AT_END = re.compile(r", \([0-9]{4}\);")
_ENDS_WITH_YEAR = re.compile(r"(?:^|, )\([0-9]{4}\)\.?$")
_ENDS_WITH_NUMBERS = re.compile(r", (?:pp?\. \S+|[0-9]+)$")
_NUMBER = re.compile(
    r"[A-Z]{0,4}[ -]?[0-9][\w./-]{0,12}(?: [\w. ]{1,14})?|(?:SUPPL|PART|SPEC)[\w. ]{0,12}|[IVXL]{1,6}", re.A
)
_CLASSIC_VENUE_END = re.compile(r", (?:[0-9]|pp?\. |,)|\. , ")
_CLASSIC_VOLUME = re.compile(r", ([0-9][\w-]*)")
_CLASSIC_PAGE = re.compile(r", pp?\. (\w+)")


def looks_like_scopus(field: str) -> bool:
    sample = field[:3000]
    return bool(re.search(r", \([0-9]{4}\)(?:;|$| \w)|[^.\s] \([0-9]{4}\) [^;]{2,200}, pp?\. ", sample))


def entries_of(field: str) -> list[Entry]:
    field = field.replace(";\n", "; ") if "\n" in field else field
    field = field.strip("; \n") + "; "
    ended = len(_YEAR_AT_END.findall(field, 0, 3000))
    classic = field.count("(19", 0, 3000) + field.count("(20", 0, 3000) > 2 * ended
    return _classic_entries(field) if classic else _modern_entries(field)


def _modern_entries(field: str) -> list[Entry]:
    entries: list[Entry] = []
    for names, in_full, title, venue, volume, page, year, stretch in _USUAL_MODERN(field):
        if stretch:
            entries += _entries_in(stretch, classic=False)
        else:
            authors = tuple(names[:-2].replace(";", ",").split(", ")) if names else (in_full,)
            entries.append(Entry(authors, title.strip(" .“”"), int(year), venue, volume, page or None))
    return entries


def _classic_entries(field: str) -> list[Entry]:
    entries: list[Entry] = []
    for names, title, year, venue, volume, page, stretch in _USUAL_CLASSIC(field):
        if stretch:
            entries += _entries_in(stretch, classic=True)
        else:
            authors = tuple(names[:-2].replace("., ", ".;").split(";"))
            entries.append(Entry(authors, title.strip(" .“”") or None, int(year), venue, volume, page or None))
    return entries


def _entries_in(stretch: str, *, classic: bool) -> Iterator[Entry]:
    """A semicolon ends a reference only where what follows can begin another."""
    pieces = list(filter(None, map(str.strip, stretch.split("; "))))
    begins = _begins_classic if classic else _begins_modern
    runs: list[list[str]] = []
    for piece in pieces:
        if not runs or len(runs[-1]) > 200 or begins(runs[-1], piece):
            runs.append([])
        runs[-1].append(piece)
    return (_entry_of("; ".join(run)) for run in runs)


def _begins_modern(run: list[str], piece: str) -> bool:
    last = run[-1]
    if last[-1] in ")." and _ENDS_WITH_YEAR.search(last[-9:]):
        return True
    if _ONLY_AN_AUTHOR(last):
        return False
    return bool(_DOTTED_AUTHOR(f"{piece}; ") or _AUTHOR_IN_FULL(piece) or _ENDS_WITH_NUMBERS.search(last[-30:]))


def _begins_classic(run: list[str], piece: str) -> bool:
    if _CLASSIC_AUTHOR(piece) or _YEAR.match(piece):
        return True
    return bool(_YEAR.search(piece) and any(map(_YEAR.search, run))) or piece.startswith(("http", "www."))


@lru_cache(maxsize=8_192)
def _entry_of(text: str) -> Entry:
    text = without_markup(text)
    if len(text) > LONGEST_REFERENCE or not text:
        return Entry(text=text or None)
    if text[-1] == ")" and text[-8:-5] == ", (" and text[-5:-1].isdecimal():
        return _modern(text, text[:-8], int(text[-5:-1]))
    year = _YEAR.search(text)
    return _classic(text, year) if year else _modern(text, text, None)


def _authors(text: str, *patterns: Callable[[str, int], re.Match[str] | None]) -> tuple[tuple[str, ...], str, int]:
    """The leading names that the first pattern to fit finds, the rest of the text, and which pattern that was."""
    for style, author_at in enumerate(patterns):
        names, position = [], 0
        while match := author_at(text, position):
            position = match.end()
            if match[1][1:5] != "t al":
                names.append(match[1])
            if author_at is _AUTHOR_IN_FULL:
                break
        if position:
            return tuple(names), text[position:], style
    return (), text, len(patterns)


def _modern(text: str, body: str, year: int | None) -> Entry:
    authors, rest, style = _authors(f"{body}, ", _DOTTED_AUTHOR, _CLASSIC_AUTHOR, _UNDOTTED_AUTHOR, _AUTHOR_IN_FULL)
    parts = rest.split(", ")[:-1]
    page = parts.pop().partition(" ")[2].partition("-")[0] if parts and parts[-1].startswith(("pp. ", "p. ")) else None
    volume = None
    for _ in range(2):
        if len(parts) > 1 and _NUMBER.fullmatch(parts[-1]):
            volume = parts.pop()
    if style == 3 and not parts:  # what looked like a name was a title and a source
        authors, parts = (), ", ".join(authors).split(", ")
    in_a_source = bool(volume or page)
    venue = parts.pop() if len(parts) > 1 or (parts and in_a_source) else None
    certain = style != 4 and len(parts) == 1 and in_a_source and "; " not in rest
    return _finished(Entry(authors, ", ".join(parts), year, venue or None, volume, page or None), text, certain=certain)


def _classic(text: str, year: re.Match[str]) -> Entry:
    authors, title, _ = _authors(f"{text[: year.start()]} ", _CLASSIC_AUTHOR, _DOTTED_AUTHOR)
    after = text[year.end() :].strip()
    end = _CLASSIC_VENUE_END.search(after)
    venue, numbers = (after[: end.start()], after[end.start() :]) if end else (after, "")
    volume, page = _CLASSIC_VOLUME.match(numbers), _CLASSIC_PAGE.search(numbers)
    title = title.strip(", ")
    certain = bool(authors and title and (volume or page) and ", " not in title and "; " not in text)
    if not title and not volume and not venue.startswith(","):  # a book, whose title stands where a journal's would
        title, venue = venue, ""
    entry = Entry(authors, title, int(year[1]), venue.strip(", ") or None, volume and volume[1], page and page[1])
    return _finished(entry, text, certain=certain)


def _finished(entry: Entry, text: str, *, certain: bool) -> Entry:
    """With the identifiers in its text, and with that text unless its facts are ``certain``."""
    doi, arxiv = identifiers_of(text, text) if "/" in text or "iv" in text or "IV" in text else (None, None)
    title = (entry.title or "").strip(" .“”") or None
    return replace(entry, title=title, doi=doi, arxiv=arxiv, text=None if certain else text)
