"""Authors' names: ``Family, Given``, ``Given Family``, ``Family G.G.``, and lists of them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from ..model import Author
from ..text import PARTICLE
from .facts import clean, items_of

_LONGEST_NAME = 300
_PARTICLE = re.compile(rf"(?=..){PARTICLE}|st\.?").fullmatch  # one letter is more often an initial
_SUFFIX = re.compile(r"(?:Jr|Sr|II|III|IV|2nd|3rd)\.?")
_NOBODY = frozenset(
    {
        "",
        "others",
        "et al",
        "et al.",
        "[anonymous]",
        "anonymous",
        "[no author name available]",
        "none",
        "null",
        "anon",
        "anon.",
        "[no authors listed]",
    }
)
_ORGANISATION = re.compile(
    r"\b(?:consortium|collaboration|group|team|committee|organi[sz]ation|association|society|institute|university|"
    r"investigators|council|agency|foundation|commission|department|ministry|centre|center|project|inc|ltd)\b",
    re.IGNORECASE,
)
_HONORIFICS = re.compile(r"^(?:(?:Assoc\. |Asst\. )?Prof\. ?|Dr\.(?:-Ing\.)? ?)+(?=\w)")
_PREFIX = re.compile(r"(?:^| )(?:Ma?c|Fitz|D[aeiu]|De[ls]|L[aeo]|V[ao]n|Vande[nr]?|[AE]l|Abdel|Abd[ou]l?)$")
_SCOPUS_ID = re.compile(r" ?\([0-9]{6,}\)")
_ET_AL = re.compile(r",? et\.? al\.?$")
_YEAR_AFTER = re.compile(r",? \(?(?:19|20)[0-9]{2}[a-z]?\)?$")
_USUAL = re.compile(r"([A-Z][a-z]++)(?:, ([A-Z][a-z]*+\.?)| ((?:[A-Z]\.)++))").fullmatch
_AND = re.compile(r",? (?:and|AND|&) ")


def author_of(name: str) -> Author | None:
    """One author, or None for a stand-in such as ``others`` or ``[Anonymous]``."""
    return _author_of(name.strip()[:_LONGEST_NAME])


def authors_named(names: Iterable[str]) -> tuple[Author, ...]:
    return tuple(filter(None, map(author_of, names)))


def authors_of(text: str) -> tuple[Author, ...]:
    """The authors in one field, however they are parted."""
    text = _YEAR_AFTER.sub("", text) if text[-2:-1].isdigit() else text
    names = items_of(text) or re.split(r"[;|\n；、]", text)
    if names == [text]:
        names = [name for part in _AND.split(_ET_AL.sub("", clean(text))) for name in _parted_by_commas(part)]
    return authors_named(name.strip().removeprefix("and ").removeprefix("& ") for name in names)


def unglued(text: str) -> str:
    """Names that SpringerLink joins with nothing between them, as in ``Ann McLeeBo Wu``, parted by semicolons."""
    if ";" in text or ", " in text:
        return text
    cuts = [
        at
        for at in range(2, len(text))
        if text[at].isupper() and _ends_a_word(text[at - 2 : at], text[at + 1 : at + 2])
    ]
    pieces = [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]
    names = [""]
    for number, piece in enumerate(pieces, 1):
        has_two = " " in _HONORIFICS.sub("", names[-1]) and len(max(names[-1].split(), key=len).strip(".")) > 1
        inside = " " not in piece and (_PREFIX.search(names[-1]) or number == len(pieces))
        if has_two and not inside and not names[-1].endswith((" Mc", " Mac")):
            names.append("")
        names[-1] += piece
    return "; ".join(names) + ";"


def _ends_a_word(before: str, after: str) -> bool:
    return before[1].islower() or (before[1] == "." and before[0].isupper() and after.islower())


@lru_cache(maxsize=32_768)
def _author_of(name: str) -> Author | None:
    name = _HONORIFICS.sub("", clean(name)).removesuffix(",null")  # RefWorks' word for no given name
    if usual := _USUAL(name):
        return Author(family=usual[1], given=usual[2] or usual[3])
    if name.endswith((")", "al", "al.")):
        name = _ET_AL.sub("", _SCOPUS_ID.sub("", name))
    if name.lower() in _NOBODY:
        return None
    if "," in name:
        return _family_first(name)
    parts = name.split()
    if len(parts) == 1 or _ORGANISATION.search(name):
        return Author(family=name)
    if len(parts) > 2 and _SUFFIX.fullmatch(parts[-1]):
        parts.pop()
    if _are_initials(parts[-1]) and not _are_initials(parts[0], most=2):
        start = next(place for place in range(1, len(parts)) if all(map(_are_initials, parts[place:])))
        return Author(family=" ".join(parts[:start]), given=" ".join(parts[start:]))
    start = next((place for place, part in enumerate(parts[1:-1], 1) if _PARTICLE(part.lower())), len(parts) - 1)
    if _PARTICLE(parts[0]):
        start = 0
    return Author(family=" ".join(parts[start:]), given=" ".join(parts[:start]) or None)


def _family_first(name: str) -> Author | None:
    parts = [part for part in map(str.strip, name.split(",")) if part]
    if len(parts) == 2 and " " in parts[0] and _SUFFIX.fullmatch(parts[1]):
        return _author_of(parts[0])
    if len(parts) > 2:
        parts = parts[:1] + [part for part in parts[1:] if not _SUFFIX.fullmatch(part)]
    return Author(family=parts[0], given=" ".join(parts[1:]) or None) if parts else None


def _are_initials(word: str, most: int = 3) -> bool:
    if "." in word:
        return word[0].isupper() and all(len(part) <= 1 or part.isupper() for part in re.split(r"[.-]", word))
    return word.isupper() and len(word.replace("-", "")) <= most


def _parted_by_commas(text: str) -> list[str]:
    """Commas part authors from each other, or family names from given ones, or both."""
    parts = [part for part in map(str.strip, re.split("[,，]", text)) if part and not _SUFFIX.fullmatch(part)]
    if len(parts) < 2:
        return parts
    if all(map(_is_whole_name, parts)) and not (len(parts) == 2 and _is_one_name(*parts)):
        return parts
    if len(parts) % 2:
        return parts
    return [f"{family}, {given}" for family, given in zip(parts[::2], parts[1::2], strict=True)]


def _is_whole_name(part: str) -> bool:
    words = part.split()
    if len(words) == 1:
        return len(part) > 1 and all("\u3400" <= letter <= "\ud7a3" for letter in part)  # Chinese or Korean
    return not all(map(_are_initials, words))


def _is_one_name(first: str, second: str) -> bool:
    """As in ``van der Berg, Anna Maria`` or ``Lloyd Webber, Julian A.``, but not ``Berg A., Webber J.``."""
    if _are_initials(first.split()[-1]):
        return False
    return bool(_PARTICLE(first.split()[0].lower())) or _are_initials(second.split()[-1])
