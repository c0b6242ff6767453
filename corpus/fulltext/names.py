"""The list of authors with which a reference begins."""

import re
from dataclasses import dataclass

from ..text import PARTICLE, SMALL_WORDS

_CAPITAL = "[" + "".join(c for c in map(chr, (*range(0x530), *range(0x1E00, 0x1F00))) if c.isupper()) + "]"
_WORD = rf"(?:[dl]['’]|[ae]l-)?{_CAPITAL}(?:[^\W\d_]|['’-](?=[^\W\d_])){{1,40}}+"
_INITIALS = rf"{_CAPITAL}(?:-{_CAPITAL})?\.(?: ?- ?[^\W\d_]\.| ?{_CAPITAL}\.){{0,4}}"
_JUNIOR = r"(?:,? (?:[JS]r\b(?:\.(?=,| and | \())?|(?:II+|Inc|Ltd|2nd|3rd)\b))?"
_FAMILY = rf"(?:{PARTICLE} ){{0,2}}{_WORD}(?: (?:{PARTICLE} ){{0,2}}{_WORD}){{0,3}}"
_GIVEN = (
    rf"(?:(?>{_INITIALS}) ?|(?:Md|Mohd|St|Ph|Th|Ch|Yu)\. (?={_CAPITAL}\w+(?:,| and ))|"
    rf"(?:{_WORD}|{_CAPITAL}|{PARTICLE}|\({_WORD}\)) )"
)

_INVERTED = re.compile(rf"{_FAMILY}{_JUNIOR}, {_INITIALS}(?: {PARTICLE}\b\.?(?=[,:]| \(| and ))*{_JUNIOR}")
_COMPACT = re.compile(rf"{_FAMILY} (?:{_INITIALS}|{_CAPITAL}(?:-?{_CAPITAL}){{0,2}}(?![\w'’-])){_JUNIOR}")
_INITIALS_FIRST = re.compile(rf"(?>{_INITIALS}) ?{_GIVEN}{{0,4}}{_WORD}{_JUNIOR}")
_NATURAL = re.compile(rf"{_GIVEN}{{0,6}}(?:St\.)?{_WORD}{_JUNIOR}(?!\w)")
_SURNAME_FIRST = re.compile(rf"(?:{PARTICLE} ){{0,2}}{_WORD}, {_WORD}(?: {_WORD})?(?: {_INITIALS})?")
_ODD_NAME = re.compile(
    r"(?!and |et al|\d+\b|[Ee]d(?:s|itors?)?\b)[\w'’-]{1,30}+"
    r"(?: (?!and |et al)[\w'’-]{1,30}+){0,2}(?=, |\. | and | et al)|[A-Z]\., [A-Z]\.(?=,)"
)
_SEPARATOR = re.compile(
    r" ?[,;]? (?:\d{1,3} )?(?P<last>and|&) | ?[,;] ?(?:(?:\. ?\. ?\.|…) ?(?:& )?|- |\d{1,3} (?=[A-Z]))?"
)
_OTHERS = re.compile(r" ?[,;]? ?(?:et\.? al\b ?\.?|and (?:\d+ )?others\b)")
_EDITORS = re.compile(r",? \(?(?:[Ee]ds?\b\.?|[Ee]ditors?\b)\)?| \([a-z]+\)")
_YEAR = re.compile(
    r"[ .,:]{0,3}(?:\((?:[A-Z][a-z]{2,8}\.? )?(?P<round>(?:1[5-9]|20)\d\d)[a-z]?(?:[,/][^()]{1,25})?\)"
    r"|(?:(?<=\. )\d{1,3} )?"  # a page number may come between
    r"(?P<bare>(?:1[5-9]|20)\d\d)[a-z]?(?= ?[.,:] | ?\.$| [\"“‘])|[(\[]n\. ?d\.[)\]]|n\.d\.|\(in press\))[ .,:]{0,3}"
)
_STOP = re.compile(r" ?\.(?: |$|(?=[\"“]))|(?<=\.) |,? (?=[\"“‘])")
_PAUSE = re.compile(r" ?[,:;] ")
_BODY = re.compile(
    r"(?P<name>(?!\d{4}\.)(?:U\.[SK]\. )?[^\x00\"“.:?!]{2,90}?(?:\.[a-z]{2,3}(?: [a-z]+)?)?(?:, (?:Inc|Ltd|LLC))?)"
    r"(?:\. |, (?=[\"“])| (?=\((?:(?:19|20)\d\d[a-z]?(?:, [\w ]+)?|n\.d\.)\)[.,:]? [^\x00]))"
)
_IN_A_NAME = SMALL_WORDS | {"et", "al", "de", "team", "contributors", "developers", "authors", "community", "project"}
_UNTIDY = re.compile(r"(?:[^\x00\"“.:?!]|(?<=\b\w)\.|\.(?=\w)){10,2000}+")
_DITTO = re.compile(r"(?:[—–_-]{2,8}[.,]?|—[.,]) ")


@dataclass(frozen=True)
class Byline:
    """``people`` is false for a single bare name, which might as well be a company, a title or a publisher."""

    authors: tuple[str, ...]
    year: int | None
    end: int
    people: bool
    dated: bool = False  # a year, or "n.d.", follows the names
    comma: bool = False  # a style that separates every part with a comma


def find_byline(text: str, start: int = 0) -> Byline | None:
    """The authors at ``start``, with the year where it follows them."""
    if byline := _likeliest(text, start):
        return byline
    if ditto := _DITTO.match(text, start):
        return _closed(text, (), ditto.end() - 1, people=True, initials=True) or Byline((), None, ditto.end(), True)
    return _untidy(text, start) or _body(text, start)


def _likeliest(text: str, start: int) -> Byline | None:
    """``Smith J. Deep Learning.`` could be one long name, and ``Ann B. Lee, Bo Wu.`` could be by one ``Ann B.``"""
    backwards = _in_style(text, start, _INVERTED) or _in_style(text, start, _COMPACT)
    if backwards and (len(backwards.authors) > 1 or backwards.dated):
        return backwards
    forwards = _in_style(text, start, _INITIALS_FIRST) or _in_style(text, start, _NATURAL)
    if backwards and not (forwards and _outweighs(forwards, backwards)):
        return backwards
    mixed = _in_style(text, start, _SURNAME_FIRST)
    return mixed if mixed and not (forwards and forwards.end > mixed.end) else forwards


def _outweighs(forwards: Byline, backwards: Byline) -> bool:
    if "," in backwards.authors[0]:
        return len(forwards.authors) > 2 and all(1 <= name.count(" ") <= 4 for name in forwards.authors[1:])
    return bool(re.fullmatch(rf" (?:{PARTICLE} )*\S+{_JUNIOR}", forwards.authors[0][len(backwards.authors[0]) :]))


def _untidy(text: str, start: int) -> Byline | None:
    """Several names with a flaw among them."""
    match = _UNTIDY.match(text, start)
    names = tuple(name.strip() for name in re.split(r",? and |, ", match[0]) if name.strip()) if match else ()
    if match and sum(bool(_NATURAL.fullmatch(name)) and " " in name for name in names) >= max(2, len(names) * 0.4):
        return _closed(text, names, match.end(), people=True, initials=False)
    return None


def _in_style(text: str, start: int, style: re.Pattern[str]) -> Byline | None:
    first = style.match(text, start)
    if not first:
        return None
    initials = style in (_INVERTED, _COMPACT, _INITIALS_FIRST)
    names, end = [first[0]], first.end()
    while (separator := _SEPARATOR.match(text, end)) and not _OTHERS.match(text, end):
        name = _next_name(text, separator, style)
        if not name:
            break
        names.append(name[0])
        end = name.end()
        if separator["last"] and not text.startswith(" and ", end):
            break
    if style is _SURNAME_FIRST and len(names) > 1 and " " in names[0].partition(", ")[2] and " " not in names[1]:
        return None
    if style is _COMPACT and not names[0].endswith("."):
        names[-1] = names[-1].rstrip(".")
    others = _OTHERS.match(text, end)
    people = bool(initials or others or sum(" " in name for name in names) > 1)
    return _closed(text, tuple(names), others.end() if others else end, people, initials or bool(others))


def _next_name(text: str, separator: re.Match[str], style: re.Pattern[str]) -> re.Match[str] | None:
    at = separator.end()
    if style is _SURNAME_FIRST:
        return (";" in separator[0] and style.match(text, at)) or _NATURAL.match(text, at)
    name = style.match(text, at)
    if name or style is _NATURAL:
        return name or _ODD_NAME.match(text, at)
    if style is _INVERTED and (name := _INITIALS_FIRST.match(text, at)) and _SEPARATOR.match(text, name.end()):
        return name
    odd = _ODD_NAME.match(text, at)
    if separator["last"]:
        return _NATURAL.match(text, at) or odd
    # A consortium, or a person with one name, counts only if the list goes on after it.
    after = odd and _SEPARATOR.match(text, odd.end())
    return odd if after and (style.match(text, after.end()) or _OTHERS.match(text, after.start())) else None


def _closed(text: str, names: tuple[str, ...], end: int, people: bool, initials: bool) -> Byline | None:
    """Names are authors only if the right punctuation follows them."""
    if editors := _EDITORS.match(text, end):
        end = editors.end()
    year, stopped = _YEAR.match(text, end), text.startswith((".", " ."), end) or text[end - 1 : end] == "."
    if year and (people or stopped or (year["round"] and len(text) > year.end() + 5)):
        number = year["round"] or year["bare"]
        return Byline(names, int(number) if number else None, year.end(), people, dated=True)
    if stop := _STOP.match(text, end):
        return Byline(names, None, stop.end(), people)
    if (initials or (people and len(names) > 1)) and (pause := _PAUSE.match(text, end)):
        return Byline(names, None, pause.end(), people, comma="," in pause[0])
    return None


def _body(text: str, start: int) -> Byline | None:
    """An organisation or an account, whose name follows no rule."""
    match = _BODY.match(text, start)
    if not match:
        return None
    name = match["name"].strip()
    byline = _closed(text, (name,), match.end("name"), people=False, initials=False)
    plain = [word for word in name.split() if word.islower() and word not in _IN_A_NAME]
    quoted = text.startswith(("“", '"'), match.end())
    if byline and (not plain or " " not in name or (len(plain) <= 3 and (byline.dated or quoted))):
        return byline
    return None
