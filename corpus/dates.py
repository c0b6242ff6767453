"""Dates known to the year, month or day, written ``2024``, ``2024-03`` or ``2024-03-07``.

A date stands for a span of days. "A is no later than B, at the coarser precision of the two" is then
``first_day(A) <= last_day(B)``, and an absent date spans all time.
"""

import re
from datetime import date
from functools import lru_cache

END_OF_TIME = 99_999_999
WRITE_A_DATE = "Write it as 2024, 2024-03 or 2024-03-07."
_MONTH_NAMES = (  # in English, German, French and Spanish
    "jan january januar janv janvier ene enero", "feb february februar fevr fevrier febrero",
    "mar march marz mrz mars marzo", "apr april avr avril abr abril", "may mai mayo", "jun june juni juin junio",
    "jul july juli juil juillet julio", "aug august aout ago agosto", "sep sept september septembre septiembre",
    "oct october okt oktober octobre octubre", "nov november novembre noviembre",
    "dec december dez dezember decembre dic diciembre",
)  # fmt: skip
MONTHS = tuple(names[:3] for names in _MONTH_NAMES)
MONTH_NUMBERS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
MONTH = rf"(?:{'|'.join(MONTHS).title()})[a-z]{{0,6}}\.?"  # a pattern for Mar, Mar. and March
_DATE = re.compile(r"([0-9]{4})(?:-([0-9]{2})(?:-([0-9]{2}))?)?")


@lru_cache(maxsize=65_536)
def is_date(text: str) -> bool:
    match = _DATE.fullmatch(text)
    if not match:
        return False
    try:
        date(*(int(part or 1) for part in match.groups()))
    except ValueError:
        return False
    return True


@lru_cache(maxsize=65_536)
def first_day(when: str | None) -> int:
    return int(when.replace("-", "").ljust(8, "0")) if when else 0


@lru_cache(maxsize=65_536)
def last_day(when: str | None) -> int:
    return int(when.replace("-", "").ljust(8, "9")) if when else END_OF_TIME


def no_later(when: str | None, than: str | None) -> bool:
    return first_day(when) <= last_day(than)
