"""The title at the top of a paper."""

import re

from ..text import SMALL_WORDS, title_key
from .authors import has_names
from .noise import Spelling

_BANNER = re.compile(
    r"(?i)(?:published|accepted|submitted|to appear|under review|preprint|draft|proceedings of|journal of|"
    r"(?:ieee|acm) trans|(?:research|original|review|regular) (?:article|paper|research)$|article$|open access$|"
    r"contents lists|available online|journal homepage|arxiv:|doi\b|https?:|www\.|vol(?:\.|ume) |page \d|©)"
    r"|[\W\d]*$|.*(?:\d ?\((?:19|20)\d\d\)|\bvol\. ?\d|\b10\.\d{4,9}/)"
)
_SECTION = re.compile(r"(?i)(?:[\dI]{1,2}\.? )|(?:abstract|introduction|references)$")
_UNFINISHED = re.compile(r"(?i)(?:[:,\ufffe-]|\b(?:a|an|and|as|at|by|for|from|in|of|on|or|the|to|via|with|using))$")
_HEADING = re.compile(r"# [A-Z][^*∗†‡@,]+(?:,[^*∗†‡@,]+)?[*∗†‡]?")  # and not one that lists the authors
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
    lines = lines[next((at for at, line in enumerate(lines[:5]) if _HEADING.fullmatch(line)), 0) :]
    taken, parted = lines[:1], False
    for line in lines[1:7]:
        if not line:
            parted = True
        elif len(taken) < 4 and not _BANNER.match(line) and _goes_on(taken[-1], line, parted):
            taken.append(line)
        else:
            break
    return _bare(spelling.one_line("\n".join(line.lstrip("# ") for line in taken)))


def _goes_on(title: str, line: str, parted: bool) -> bool:
    """Whether a line is more of the title. ``parted`` is whether a blank line comes between."""
    text = line.lstrip("# ")
    if _UNFINISHED.search(title) or (text[:1].islower() and "@" not in text and len(text) < 120):
        return True
    if (parted or title.startswith("#")) and not (title.startswith("# ") and line.startswith("# ")):
        return False
    is_phrase = not re.search(r"[\d*∗†‡,]", text) and bool(_SMALL_WORDS & set(text.split()))
    return len(text) <= 120 and not _SECTION.match(text) and (is_phrase or not has_names(text))


def _after(top: str, title: str) -> str:
    """What follows a title, however it is spaced, broken or capitalised on the page."""
    key = title_key(title)
    letters = [(letter, index) for index, character in enumerate(top[:4000]) for letter in title_key(character)]
    page = "".join(letter for letter, _ in letters)
    # A symbol or a logo may spoil the title on the page, so its end is enough.
    for end in (key, key[-20:], key[-10:]) if key else ():
        if (start := page.find(end, 0, None if end == key else len(key) + 200)) >= 0:
            return top[letters[start + len(end) - 1][1] + 1 :]
    return top
