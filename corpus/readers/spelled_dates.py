"""Dates as people and databases spell them. What cannot be told is left out, never guessed."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, timedelta
from functools import lru_cache

from ..dates import MONTH_NUMBERS, is_date
from ..text import words

_YEAR = re.compile(r"(?<![0-9])(?:1[0-9]|20)[0-9]{2}(?![0-9])")
_YEAR_FIRST = re.compile(r"([0-9]{4}) ?[-/.年] ?([0-9]{1,2})(?![0-9])(?: ?[-/.月] ?([0-9]{1,2})(?![0-9]))?")
_COMPACT = re.compile(r"([0-9]{4})([0-9]{2})([0-9]{2})(?:T.*)?")
_YEAR_LAST = re.compile(r"([0-9]{1,2})([-/.]) ?([0-9]{1,2})\2 ?([0-9]{4}|[0-9]{2})(?![0-9])")
_MONTH_YEAR = re.compile(r"([0-9]{1,2})[-/.]([0-9]{4})")
_SHORT_YEAR = re.compile(r"([0-9]{1,2}[- ][^\W\d]{3,9}[- ]|[^\W\d]{3,9}-)([0-9]{2})")  # MAR 16 is a day
_TIME = re.compile(r"[T ][0-9]{1,2}:[0-9]{2}.*")
_GROUPED_YEAR = re.compile(r"([12])[,.' \u00a0\u202f’]([0-9]{3})(?:[.,]0+)?")


def year_of(text: str) -> int | None:
    when = date_of(text)
    return int(when[:4]) if when else None


def date_of(text: str, *, day_first: bool | None = None) -> str | None:
    """``2024``, ``2024-03`` or ``2024-03-07``. Unless ``day_first`` settles it, 03/07/2024 gives only its year."""
    return _date_of(text.strip()[:60], day_first) if text else None


def earliest(dates: Iterable[str | None]) -> str | None:
    """The earliest of some dates. Of a year and a day in it, that is the day, which says more."""
    return min(filter(None, dates), key=lambda when: when.ljust(10, "~"), default=None)


def finer_than_year(when: str | None, year: int | None) -> str | None:
    """A date, if it says anything that the year does not."""
    return when if when and when != str(year) else None


def is_day_first(text: str) -> bool | None:
    """The order of day and month, in a date such as 25/03/2024 that can be read in only one."""
    match = _YEAR_LAST.match(text)
    if not match or (int(match[1]) > 12) == (int(match[3]) > 12):
        return None
    return int(match[1]) > 12


def is_ambiguous(text: str) -> bool:
    match = _YEAR_LAST.match(text)
    return bool(match and match[2] != "." and int(match[1]) != int(match[3]) and is_day_first(text) is None)


@lru_cache(maxsize=16_384)
def _date_of(text: str, day_first: bool | None) -> str | None:
    text = _TIME.sub("", unicodedata.normalize("NFKC", text))
    if match := _GROUPED_YEAR.fullmatch(text):
        return _written(int(match[1] + match[2]))
    if match := _YEAR_FIRST.match(text) or _COMPACT.fullmatch(text):
        return _written(*(int(part or 0) for part in match.groups()))
    if match := _YEAR_LAST.match(text):
        year, first, second = _full_year(match[4]), int(match[1]), int(match[3])
        if not is_ambiguous(text):
            day_first = second <= 12
        if day_first is None:
            return _written(year)
        return _written(year, second, first) if day_first else _written(year, first, second)
    if match := _MONTH_YEAR.fullmatch(text):
        return _written(int(match[2]), int(match[1]))
    if re.fullmatch(r"[2-5][0-9]{4}(?:\.[0-9]+)?", text):  # a spreadsheet's count of days
        return (date(1899, 12, 30) + timedelta(int(text[:5]))).isoformat()
    return _date_in_words(text)


def _date_in_words(text: str) -> str | None:
    if (short := _SHORT_YEAR.fullmatch(text)) and MONTH_NUMBERS.keys() & words(text):
        text = f"{short[1]}{_full_year(short[2])}"
    year = _YEAR.search(text)
    if not year:
        return None
    rest = words(f"{text[: year.start()]} {text[year.end() :]}")
    month = next((MONTH_NUMBERS[word] for word in rest if word in MONTH_NUMBERS), 0)
    day = next((int(day[1]) for word in rest if (day := re.fullmatch("([0-9]{1,2})(?:st|nd|rd|th)?", word))), 0)
    return _written(int(year[0]), month, day)


def _full_year(digits: str) -> int:
    """Two digits are read as spreadsheets read them."""
    return int(digits) if len(digits) == 4 else int(digits) + (2000 if int(digits) < 50 else 1900)


def _written(year: int, month: int = 0, day: int = 0) -> str | None:
    if not 1000 <= year <= 2099:
        return None
    return next(filter(is_date, (f"{year}-{month:02d}-{day:02d}", f"{year}-{month:02d}", str(year))))
