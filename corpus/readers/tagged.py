"""Records made of tagged lines, as in RIS and PubMed's format."""

import re
from collections.abc import Callable

from .facts import without_markup


class Tags:
    """A record's values by tag. A line without a tag goes on with the value above it."""

    def __init__(self, text: str, tag: re.Pattern[str], cleaned: Callable[[str], str] = without_markup) -> None:
        self._values: dict[str, list[str]] = {}
        self._cleaned = cleaned
        parts = tag.split(f"\n{text}")
        for name, value in zip(parts[1::2], parts[2::2], strict=True):
            self._values.setdefault(name.upper(), []).append(value.strip())

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def all(self, *names: str) -> list[str]:
        """Every value of these tags, as written."""
        return [value for name in names for value in self._values.get(name, ()) if value]

    def first(self, *names: str) -> str:
        return self._cleaned(values[0]) if (values := self.all(*names)) else ""
