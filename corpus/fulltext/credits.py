"""The title and the authors at the top of a paper."""

import re

from ..dates import MONTH
from ..model import Author
from ..text import PARTICLE, SMALL_WORDS, title_key, words
from .noise import Spelling

_BANNER = re.compile(
    r"(?i)(?:published|accepted|submitted|to appear|under review|preprint|draft|proceedings of|journal of|"
    r"(?:ieee|acm) trans|(?:research|original|review|regular) (?:article|paper|research)$|article$|open access$|"
    r"contents lists|available online|journal homepage|arxiv:|doi\b|https?:|www\.|vol(?:\.|ume) |page \d|©)"
    r"|[\W\d]*$|.*(?:\d ?\((?:19|20)\d\d\)|\bvol\. ?\d|\b10\.\d{4,9}/)"
)
_SECTION = re.compile(r"(?i)(?:[\dI]{1,2}\.? )|(?:abstract|introduction|references)$")
_UNFINISHED = re.compile(r"(?i)(?:[:,\ufffe-]|\b(?:a|an|and|as|at|by|for|from|in|of|on|or|the|to|via|with|using))$")
_MARKS = re.compile(r"[\d*∗†‡§¶⋆★✉♠♣♢♡♦♥⋄◦·•|¹²³⁴⁵⁶⁷⁸⁹]+")
_PARTS = re.compile(r"[,;]| {2,}|\band\b|\bAND\b|&")
_NAME = re.compile(rf"(?:(?:[^\W\d_](?:[^\W\d_]|['’.-]){{0,30}}|{PARTICLE}) ){{1,3}}[^\W\d_](?:[^\W\d_]|['’-]){{1,30}}")
_INSTITUTION = re.compile(
    r"(?i)\b(?:univ\w*|institu\w*|department|dept|school|college|faculty|labs?|laborator\w+|cent(?:er|re)|research\w*|"
    r"academy|hospital|inc|ltd|corp\w*|gmbh|group|team|foundations?|sciences?|engineering|technolog\w+|tech|security|"
    r"systems?|computer|independent|google|microsoft|amazon|meta|ai|polytechni\w+|politecnico|state|national|member|"
    r"fellow|ieee|authors?|anonymous|contribution|corresponding|united|kingdom|republic|new york|hong kong|new zealand|"
    r"san (?:diego|francisco|jose)|los angeles|santa (?:cruz|barbara|clara)|south korea|mountain view|palo alto|uc)\b"
)
_SMALL_WORDS = SMALL_WORDS - {"and"} | {"via", "using"}  # those that show a line to be a title, and not names


def find_title(top: str, stated: str, recorded: str, large: tuple[str, ...], spelling: Spelling) -> tuple[str, str]:
    """The title, and the text below it.

    ``stated`` comes from a header, ``recorded`` from a PDF's properties and ``large`` from its large type.
    """
    runs = (_bare(spelling.one_line(run)) for run in large)
    largest = next((run for run in runs if _may_be_title(run, top)), "")
    if len(recorded.split()) < 2 or title_key(recorded) not in title_key(top):
        recorded = ""
    if title_key(recorded) != title_key(largest) and title_key(recorded) in title_key(largest):
        recorded = ""
    title = stated or recorded or largest or _first_lines(top, spelling)
    return (title, _after(top, title)) if len(title) <= 400 else ("", "")


def _may_be_title(run: str, top: str) -> bool:
    """Some journals set their own name larger than the title."""
    masthead = f"{title_key(run)}journalhomepage" in title_key(top)
    return " " in run and not _BANNER.match(run) and not masthead and not _SECTION.match(run)


def _bare(title: str) -> str:
    return title.strip("# ").rstrip(" *∗†‡⋆")


def _first_lines(top: str, spelling: Spelling) -> str:
    lines = [line.strip() for line in top.split("\n")[:60]]
    while lines and _BANNER.match(lines[0].lstrip("# ")):
        lines.pop(0)
    taken = lines[:1]
    for line in lines[1:4]:
        if not line or taken[0].startswith("#") or _BANNER.match(line):
            break
        if (
            not _UNFINISHED.search(taken[-1])
            and (_names(line) or _INSTITUTION.search(line) or len(line) > 120)
            and not _reads_on(line)
        ):
            break
        taken.append(line)
    return _bare(spelling.one_line("\n".join(taken)))


def _reads_on(line: str) -> bool:
    return (
        len(line) < 120
        and not _MARKS.search(line)
        and "," not in line
        and (line[0].islower() or bool(_SMALL_WORDS & set(line.split())))
    )


def _after(top: str, title: str) -> str:
    """What follows a title, however it is spaced, broken or capitalised on the page."""
    key = title_key(title)
    letters = [(letter, index) for index, character in enumerate(top[:4000]) for letter in title_key(character)]
    start = "".join(letter for letter, _ in letters).find(key) if key else -1
    return top[letters[start + len(key) - 1][1] + 1 :] if start >= 0 else top


def find_authors(below: str, recorded: str) -> tuple[Author, ...]:
    """The people named between the title and the abstract. Names that run together are left out, not guessed at."""
    names: list[str] = []
    for line in below.split("\n")[:150]:
        if sum(word.islower() for word in re.findall(r"(?<!\S)[^\W\d_]{4,}(?!\S)", line)) >= 5:
            names += _names(line)[:1]
            break
        names += _names(line)
    listed = [name.strip() for name in re.split(r";|,| and ", recorded) if " " in name.strip()]
    page = title_key(below)
    if len(listed) >= len(set(names)) and all(title_key(name) in page for name in listed):
        names = listed
    return tuple(map(_author, dict.fromkeys(names)))


def _names(line: str) -> list[str]:
    """The names with which a line begins: an affiliation ends them."""
    names = []
    for part in _PARTS.split(_MARKS.sub(",", re.split(rf"\b{MONTH} \d\d?,? \d{{4}}", line)[0].strip("#> "))):
        part = part.strip()
        if len(part) <= 1:
            continue
        if not _is_name(part):
            break
        names.append(part)
    return names


def _is_name(text: str) -> bool:
    if not _NAME.fullmatch(text) or _INSTITUTION.search(text) or _SMALL_WORDS & set(text.split()):
        return False
    parts = [part for part in text.split() if not re.fullmatch(PARTICLE, part)]
    acronym = not text.isupper() and any(part.isupper() and len(part) > 2 and "." not in part for part in parts)
    return (
        all(part[0].isupper() for part in parts)
        and not acronym
        and sum(len(words(part)[0]) > 1 for part in parts if words(part)) <= 3
    )


def _author(name: str) -> Author:
    parts = (name.title() if name.isupper() else name).split()
    split = len(parts) - 1
    while split > 1 and re.fullmatch(PARTICLE, parts[split - 1].lower()):
        split -= 1
    return Author(family=" ".join(parts[split:]), given=" ".join(parts[:split]) or None)
