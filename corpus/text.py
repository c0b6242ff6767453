"""Text reduced to what two spellings of one title or name have in common."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

SMALL_WORDS = frozenset({"a", "an", "and", "at", "by", "for", "from", "in", "its", "of", "on", "the", "to", "with"})
PARTICLE = r"(?:v[ao]n|de[lnrs]?|della|d[aiou]|d[ao]s|l[ae]|[ae]l|bin|ibn|te[nr]?|zu[mr]?|op|y)"  # of a family name
_NOT_WORD = re.compile(r"[\W_]+")
_ASCII_WORDS = bytes(ord(chr(c).lower()) if c < 128 and chr(c).isalnum() else 32 for c in range(256))
# Letters that Unicode does not split into a base and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i", "ħ": "h"}
)
_ACCENTS = re.compile("[\u0300-\u036f\u00ad]")


def words(text: str) -> list[str]:
    """The words of a text, without case, accents or punctuation."""
    if text.isascii():
        return text.encode().translate(_ASCII_WORDS).decode().split()
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold().translate(_PLAIN_LETTERS)
    return _NOT_WORD.sub(" ", plain).split()


def title_key(title: str) -> str:
    """A title's letters and digits alone, so that hyphens and line breaks make no difference."""
    return "".join(words(title))


def tidy(text: str) -> str:
    """Composed Unicode on one line, with single spaces."""
    return " ".join((text if text.isascii() else unicodedata.normalize("NFC", text)).split())


def cut(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1].rstrip() + "…"


def slug(text: str) -> str:
    return "-".join(words(text))


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """``1 paper``, ``2,127 papers``."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(names: Sequence[str], most: int = 8) -> str:
    """``A, B and C``, or the first few ``and 5 more``."""
    shown = [*names[:most], f"{len(names) - most:,} more"] if len(names) > most else list(names)
    return " and ".join([", ".join(shown[:-1]), shown[-1]] if len(shown) > 1 else shown)


def counted_list(lead: str, items: Sequence[str], total: int) -> str:
    """``9 new citations: A; B; and 7 more.``"""
    more = [f"and {total - len(items):,} more"] if total > len(items) else []
    return f"{lead}: {'; '.join([*items, *more])}." if items else f"{lead}."


def sentences(*parts: str | None) -> str:
    return " ".join(part for part in parts if part)


def chances_checked(checked: int, possible: int) -> str:
    """``4 of 10 chances checked``."""
    return f"{checked:,} of {counted(possible, 'chance')} checked"


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A question to put before a remedy, or nothing when no known name is close."""
    names = {slug(each): each for each in sorted(known)}
    close = get_close_matches(slug(name), names, n=1, cutoff=0.7)
    return f"Did you mean '{names[close[0]]}'? " if close else ""
