"""Whether two titles, two names or two sources are one, however each is spelled."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from ..model import Author
from ..text import SMALL_WORDS, title_key, words

_NUMERAL = re.compile(r"[0-9]+|[ivx]{1,4}")
_SUBTITLE = re.compile(r"[:;?.]\s|\s[-–—]+\s|—|\s[(\[]")
_FIRST_PAGE = re.compile(r"[a-z]{0,4}[0-9][0-9a-z.]*|[ivxlc]+\b")
_ANOTHER_WORK = re.compile(r"\b(?:errat|corrigend|correction|reply|response to|comment|retract|addend|part\b|vol\b)")
_GLOSS = re.compile(r"(?<=\S)\s+\[[^\[\]]{4,}\]\.?$")
_PLACE = re.compile(r"-[A-Z ]+$")
_MOST_AUTHORS = 60  # compared; some papers have thousands


def is_distinctive(title: str) -> bool:
    """Whether a title is too long for two papers to have it by accident."""
    parts = words(title)
    letters = "".join(parts)
    is_ideographic = sum(letter >= "\u2e80" for letter in letters) >= 10 if not letters.isascii() else False
    return is_ideographic or (len(parts) >= 3 and len(letters) >= {3: 32, 4: 24}.get(len(parts), 20))


def main_title(title: str) -> str:
    return _SUBTITLE.split(title, maxsplit=1)[0]


def without_gloss(title: str) -> str:
    """Medical databases follow a translated title with its original, or its language, in square brackets."""
    gloss = _GLOSS.search(title) if "[" in title else None
    is_gloss = gloss and not any(_NUMERAL.fullmatch(word) for word in words(gloss[0])[-1:])
    return title[: gloss.start()] if gloss and is_gloss and not _ANOTHER_WORK.search(gloss[0].lower()) else title


def is_part_of(one: str, other: str) -> bool:
    """For a title whose words another holds: whether that is no accident, nor makes the other a reply or an erratum."""
    marks = [set(_ANOTHER_WORK.findall(title.lower())) - {"retract"} for title in (one, other)]
    return is_distinctive(min(one, other, key=len)) and marks[0] == marks[1]


def lacks_subtitle(one: str, other: str) -> bool:
    """Whether one title is the other without its subtitle, and that does not make it a reply or a numbered part."""
    short, long = sorted((one, other), key=len)
    main = main_title(long)
    if title_key(main) != title_key(short) or not is_distinctive(short):
        return False
    rest = words(long[len(main) :])
    return not _ANOTHER_WORK.search(" ".join(rest)) and not (rest and _NUMERAL.fullmatch(rest[0]))


def is_respelling(one: str, other: str) -> bool:
    """The same words, but for a small word or a slip of one letter. Part I and Part II are two titles."""
    first, second = words(one), words(other)
    if abs(len(first) - len(second)) > 3 or 2 * len(set(first) & set(second)) < len(set(first)):
        return "".join(first) == "".join(second)
    changes = SequenceMatcher(None, first, second, autojunk=False).get_opcodes()
    return all(_is_slip(first[a:b], second[c:d]) for kind, a, b, c, d in changes if kind != "equal")


def _is_slip(one: list[str], other: list[str]) -> bool:
    if "".join(one) == "".join(other):
        return True
    one, other = ([word for word in side if word not in SMALL_WORDS] for side in (one, other))
    return "".join(one) == "".join(other) or (len(one) == len(other) and all(map(_is_one_word, one, other)))


def _is_one_word(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    if short == long or long == f"{short}s":
        return True
    # In a short word, a number or a first letter, one character is the meaning: mice and rice, BRCA1 and BRCA2.
    if len(long) < 6 or len(long) - len(short) > 1 or short[0] != long[0] or not (short + long).isalpha():
        return False
    if {short[:5], long[:5]} == {"micro", "macro"}:
        return False
    from rapidfuzz.distance import OSA

    return OSA.distance(short, long) == 1  # a letter more, another letter, or two swapped


def overlap(one: str, other: str) -> float:
    """The share of the shorter text's longer words that the other text holds, from 0 to 1.

    >>> overlap("Counting sheep", "The sheep of the northern isles")
    0.5
    """
    first, second = sorted((words(one), words(other)), key=lambda each: len("".join(each)))
    whole = "".join(second)
    if "".join(first) in whole:
        return 1.0
    if len(first) < 3 and not whole.isascii():  # a script that has no spaces
        letters = "".join(first)
        first = [letters[place : place + 2] for place in range(len(letters) - 1)]
    long = [word for word in first if word not in SMALL_WORDS] or first
    return sum(word[:6] in whole if len(word) > 3 else word in second for word in long) / max(len(long), 1)


def numerals_differ(one: str, other: str) -> bool:
    """As between the parts of a series."""
    first, second = ({word for word in words(title) if _NUMERAL.fullmatch(word)} for title in (one, other))
    return bool(first - second and second - first)


@lru_cache(maxsize=65_536)
def name_words(name: str) -> tuple[str, ...]:
    """A name's words, folded so that Müller, Mueller and Muller are one."""
    return tuple(" ".join(words(name)).replace("ue", "u").replace("oe", "o").replace("ae", "a").split())


def names_author(names: Sequence[str], author: Author) -> bool:
    """Whether these name words hold the author's family name, which sources split and join in different places."""
    family = name_words(author.family)
    if not family:
        return False
    joined = "".join(family)
    if joined in names or any(len(word) > 3 and word in names for word in family) or family[-1] in names:
        return True
    return (len(joined) > 5 or len(family) > 1 or not joined.isascii()) and joined in "".join(names)


def any_author_named(names: Sequence[str], authors: Sequence[Author]) -> bool:
    return any(names_author(names, author) for author in authors[:_MOST_AUTHORS])


def words_of_names(names: Iterable[str]) -> list[str]:
    return [word for name in names for word in name_words(name)]


def is_one_person(one: Author, other: Author) -> bool:
    return names_author(name_words(str(one)), other) or names_author(name_words(str(other)), one)


def initials_differ(one: Author, other: Author) -> bool:
    """Y. Wang and Z. Wang are two people. One who goes by a middle name is still one."""
    if not one.given or not other.given or name_words(one.family) != name_words(other.family):
        return False
    first, second = _initials(one.given), _initials(other.given)
    return bool(first and second) and first[0] not in second and second[0] not in first


def _initials(given: str) -> str:
    return title_key(given) if given.isupper() and len(given) <= 3 else "".join(word[0] for word in words(given))


def shared_authors(one: Sequence[Author], other: Sequence[Author]) -> float:
    """The share of the shorter list of authors that is in the longer, from 0 to 1."""
    few, many = sorted((one[:_MOST_AUTHORS], other[:_MOST_AUTHORS]), key=len)
    return sum(any(is_one_person(a, b) for b in many) for a in few) / max(len(few), 1)


def first_page(pages: str | None) -> str | None:
    """The first page or the article number, in one spelling."""
    if not pages or pages.isdecimal():
        return pages and (pages.lstrip("0") or None)
    found = _FIRST_PAGE.search(pages.lower())
    return found[0].rstrip(".").lstrip("e0") or None if found else None


def is_one_page(one: str | None, other: str | None) -> bool | None:
    """None where either is absent, or only one is an article number, which databases swap for pages at will."""
    first, second = first_page(one), first_page(other)
    if not first or not second:
        return None
    short, long = sorted((first, second), key=len)
    is_article_number = len(long) >= 6 > len(short) or (
        short == "1" and "-" not in f"{one if long == first else other}"
    )
    return first == second or (None if is_article_number and len(long) > 3 else False)


def volume_key(volume: str | None) -> str | None:
    if not volume or volume.isdecimal():
        return volume
    number = re.search(r"[0-9]+", volume)
    return number[0] if number else title_key(volume) or None


@lru_cache(maxsize=16_384)
def abbreviates(short: str, full: str) -> bool:
    """Whether one source's name is the other's, cut down as in J RURAL RETAIL or JRR."""
    parts, whole = ([word for word in words(name) if word not in SMALL_WORDS] for name in (short, full))
    if not parts or not whole:
        return False
    if "".join(parts) in ("".join(whole), "".join(word[0] for word in whole)):
        return True
    remaining = iter(whole)
    return all(any(_is_contraction(part, word) for word in remaining) for part in parts)


def _is_contraction(short: str, word: str) -> bool:
    letters = iter(word)
    return short[0] == word[0] and all(letter in letters for letter in short)


def is_one_source(one: str, other: str) -> bool:
    # Web of Science tells namesakes apart by a place, as in SCI REP-UK.
    return any(
        abbreviates(short, full) or abbreviates(_PLACE.sub("", short), full)
        for short, full in ((one, other), (other, one))
    )


def sources_differ(one: str | None, other: str | None) -> bool:
    """Only where nothing in the two names is alike: journals are renamed, and abbreviated in many ways."""
    if not one or not other or is_one_source(one, other):
        return False
    short, full = sorted((title_key(one), "".join(word for word in words(other) if word != "the")), key=len)
    if 3 <= len(short) <= 5 and _is_contraction(short, full):  # ApJ
        return False
    stems = [{word[:3] for word in words(name) if word not in SMALL_WORDS} - {"j", "jou"} for name in (one, other)]
    return not stems[0] & stems[1]
