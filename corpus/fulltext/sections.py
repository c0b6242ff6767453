"""The sections of a paper's text. Lists and tables are numbered too, so headings are known by how they count up."""

import re
from dataclasses import dataclass

from .noise import BREAK

_USUAL = (
    r"(?i:introduction|background(?: and related works?)?|related works?|prior work|literature review|preliminaries|"
    r"(?:materials? and )?methods?|methodology|(?:experimental )?(?:results|evaluation|setup)(?: and discussion)?|"
    r"experiments?|discussion|limitations|conclusions?(?: and future work)?|acknowledge?ments?)\b"
)
_UNNUMBERED = re.compile(rf"(?m)^[ #]{{0,9}}(?=[A-Z])({_USUAL})[ .:]*$")
_MARKDOWN = re.compile(r"(?m)^#{1,2} +([A-Z][^\n]{2,80}?) *$")
_TITLE = r"(?P<title>[A-Z][^\n]{0,120})"
_STYLES = (
    re.compile(rf"(?m)^(?P<mark>[ #]{{0,9}})(?P<major>\d\d?)(?:\.(?P<minor>\d\d?))? +(?={_TITLE})"),
    re.compile(rf"(?m)^(?P<mark>[ #]{{0,9}})(?P<major>\d\d?)(?:\.(?P<minor>\d\d?))?\. +(?={_TITLE})"),
    re.compile(
        rf"(?m)(?P<mark>^[ #]{{0,9}}|(?<=[^A-Z-])(?=[IVX]+\. [A-Z] ?[A-Z]{{2}}))"
        rf"(?P<major>[IVX]{{1,5}})(?P<minor>)\. +(?={_TITLE})"
    ),
)
_RUN_IN = re.compile(
    rf"(?<=[^\d\n#] )(?P<mark>)(?P<major>\d\d?)(?P<minor>)\.? (?=[A-Z])(?=(?P<title>{_USUAL})(?: *\n| [A-Z\d]))"
)
_ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII", "XIV", "XV"]
_CAPITALS = re.compile(r"[A-Z][A-Z :,&-]{3,}?(?= *$| ?[^A-Z :,&-]| ?[A-Z][a-z]| [A-Z][. ]+[A-Z]?[a-z])")
_MOST_CANDIDATES = 600


@dataclass(frozen=True)
class _Heading:
    start: int
    label: str
    number: tuple[int, int]
    title: str  # empty where it runs into the text
    weight: int


def find_sections(text: str) -> list[tuple[int, str]]:
    """Where each section starts, and its name, such as ``5 Evaluation`` or ``5 Evaluation / 5.2 Baselines``."""
    run_in = list(_RUN_IN.finditer(text))
    chains = [_chain(text, [*style.finditer(text), *(run_in if style is not _STYLES[-1] else ())]) for style in _STYLES]
    chain = max(chains, key=lambda each: sum(heading.weight for heading in each))
    unnumbered = [(match.start(), _cased(match[1])) for match in _UNNUMBERED.finditer(text)]
    if sum(heading.weight for heading in chain) < 3 * max(len(unnumbered), 1):
        marked = [(match.start(), _cased(match[1])) for match in _MARKDOWN.finditer(text)]
        first = unnumbered[0][0] if unnumbered else 0  # the title and the authors may be set as headings too
        return sorted({*unnumbered, *(each for each in marked[1:] if each[0] > first)})
    sections = [each for each in unnumbered if not chain[0].start <= each[0] <= chain[-1].start]
    names: dict[int, str] = {}
    for heading in chain:
        major, minor = heading.number
        own = f"{heading.label} {heading.title}" if heading.title else ""
        name = names.setdefault(major, own if own and not minor else f"Section {heading.label.partition('.')[0]}")
        sections.append((heading.start, f"{name} / {own}" if minor and own else name))
    return sorted(sections)


def _chain(text: str, matches: list[re.Match[str]]) -> list[_Heading]:
    """The weightiest run of headings whose numbers rise by small steps."""
    found = sorted(filter(None, map(_heading, matches[:_MOST_CANDIDATES])), key=lambda heading: heading.start)
    best: list[tuple[int, list[_Heading]]] = []
    for heading in found:
        major = heading.number[0]
        before = (each for each in best if (major - 2, 0) <= each[1][-1].number < heading.number)
        weight, chain = max(before, key=lambda each: each[0], default=(0, []))
        if chain or major <= 3:
            best.append((weight + heading.weight, [*chain, heading]))
    return max(reversed(best), key=lambda each: each[0], default=(0, []))[1]


def _heading(match: re.Match[str]) -> _Heading | None:
    major, minor = match["major"], match["minor"]
    number = _ROMAN.index(major) + 1 if major in _ROMAN else int(major) if major.isdecimal() else 0
    line = re.split(r" \d\d?\.1\b| RQ1", match["title"])[0].strip().replace(BREAK, "…")
    if not number or re.search(r"\. ?\. ?\.|\D \d{1,3}$", line):  # a table of contents
        return None
    capitals = _CAPITALS.match(line) if major in _ROMAN or line.isupper() else None
    usual = re.match(_USUAL, _cased(capitals[0]) if capitals else line)
    alone = len(line) < 90 and not re.search(r"[,;.]$|\. |\[", line)
    title = _cased(capitals[0] if capitals else line if alone else usual[0] if usual else "")
    if not title and not minor:
        return None
    weight = 1 + 2 * ("#" in match["mark"]) + 2 * bool(usual and not minor) + bool(capitals)
    return _Heading(match.start(), f"{major}.{minor}" if minor else major, (number, int(minor or 0)), title, weight)


def _cased(title: str) -> str:
    """Small capitals come out of a PDF as ``R ELATED WORK``."""
    if not title.isupper():
        return " ".join(title.split())
    title = re.sub(r"\b([B-Z]|A(?= (?:BL|CK|DV|GEN|L[GI]G|NAL|PP|RC|RT|SS|TT|U[DT]))) (?=[A-Z]{2})", r"\1", title)
    return " ".join(re.sub(r" (?=[:,-])", "", title).strip(" :,-").split()).capitalize()
