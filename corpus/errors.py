"""Problems with what a person gave us. Each says where it is, what is wrong and what to do."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self


class Remedy(str):
    """What to do about a problem: a sentence that suits any front end, and the actions that carry it out.

    An action is named as its command is, with an option where one matters. The app words each as one of its
    controls, and a report gives the sentence alone. As a string, a remedy names the commands.

    >>> print(Remedy("Look the year up, or type it in.", "fetch", "edit --year"))
    Look the year up, or type it in (`litgap fetch`, `litgap edit --year`).
    """

    sentence: str
    actions: tuple[str, ...]

    def __new__(cls, sentence: str, *actions: str) -> Self:
        remedy = super().__new__(cls, _pointing(sentence, [f"`litgap {action}`" for action in actions]))
        remedy.sentence, remedy.actions = sentence, actions
        return remedy

    def worded(self, names: Mapping[str, str]) -> str:
        """The sentence, pointing to those of its actions that have a name here."""
        return _pointing(self.sentence, list(dict.fromkeys(names[each] for each in self.actions if each in names)))


def _pointing(sentence: str, names: list[str]) -> str:
    return f"{sentence.removesuffix('.')} ({', '.join(names)})." if names else sentence


@dataclass(frozen=True)
class Notice:
    """Something to tell the person that does not stop the work."""

    check: str
    place: str
    message: str
    remedy: str = ""
    severity: Literal["error", "warning", "note"] = "warning"

    def __str__(self) -> str:
        return _sentence(self.place, self.message, self.remedy)


def at_most(most: int | None, notices: Iterable[Notice], remedy: str) -> Iterator[Notice]:
    """The first few of each kind and then a count of the rest, since thousands of one would hide the others."""
    kinds: dict[str, list[Notice]] = {}
    for notice in notices:
        kinds.setdefault(notice.check, []).append(notice)
    for kind, found in kinds.items():
        yield from found[:most]
        if most and len(found) > most:
            yield Notice(kind, "", f"There are {len(found) - most:,} more of this kind", remedy, found[0].severity)


class LitgapError(Exception):
    """The base of every error that a person can mend."""

    def __init__(self, place: str, message: str, remedy: str) -> None:
        super().__init__(place, message, remedy)
        self.place, self.message, self.remedy = place, message, remedy

    def __str__(self) -> str:
        return _sentence(self.place, self.message, self.remedy)


class BrokenCorpusError(LitgapError):
    """A file of the corpus cannot be read as it stands."""


class NewerFormatError(BrokenCorpusError):
    """The corpus was written by a later litgap."""


class ReadOnlyCorpusError(LitgapError):
    """The bundled corpus cannot be changed."""


class StaleCorpusError(LitgapError):
    """The corpus has changed since it was shown to the person."""


class CannotWriteError(LitgapError):
    """The disk, a permission or another writer is in the way."""


class UnreadableFileError(LitgapError):
    """A file to add is damaged, ambiguous, too large or of no known format."""


class UnknownNameError(LitgapError):
    """No paper, category or claim goes by that name."""


class BadValueError(LitgapError):
    """A value that a person gave cannot be used."""


def place_of(file: Path | str, line: int | None = None) -> str:
    return f"{file}, line {line}" if line else str(file)


def _sentence(place: str, message: str, remedy: str) -> str:
    text = message if message.endswith((".", "?", "!")) else f"{message}."
    return " ".join(part for part in (f"{place}:" if place else "", text, remedy) if part)
