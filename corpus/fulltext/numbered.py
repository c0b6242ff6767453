"""Reference lists whose entries carry labels: ``[12]``, ``12.``, ``(12)`` or ``[ABC20]``."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise

from .shapes import DATED, LONGEST_ENTRY, TELLTALE, is_reference, is_signed, trimmed

_NEAR = 600  # characters between a heading and the first label
_FAR = 20_000  # characters between two labels, when a page of tables or a thousand authors come between

_LINE = r"(?m)^[ >*-]{0,12}"
_NUMBERS = (
    re.compile(rf"{_LINE}\[\^?(\d{{1,4}})\][:.]?"),
    re.compile(r"\[ ?(\d{1,4}) ?\](?! ?[,.;:)])"),
    re.compile(rf"{_LINE}(\d{{1,4}})\.(?=\s|[^\W\d])"),
    re.compile(rf"{_LINE}\(?(\d{{1,4}})\)(?=\s|[^\W\d])"),
    re.compile(rf"{_LINE}(\d{{1,4}}) +(?=[^\W\d])"),
    re.compile(r"(?<![^\s])(?<![,:] )(\d{1,3})\. (?=[^\W\d])"),
)
_KEYS = re.compile(r"(?:(?m:^)[ >*-]{0,12}|(?<=[.\d] ))\[([^\W\d][^\[\]\n]{0,50}?\d\d[a-z]?\)?)\](?= +[^\W\d]| +[\"“])")


@dataclass(frozen=True)
class Split:
    """The entries of one list as they stand in the text, their labels if they have any, and where the list ends."""

    entries: tuple[str, ...]
    labels: tuple[str, ...]
    end: int
    skipped: str = ""  # what interrupted the list

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(int(label) for label in self.labels if label.isdecimal())


def split_labelled(text: str) -> Split | None:
    """The labelled list with which a text begins."""
    chains = [_chain(text, list(pattern.finditer(text))) for pattern in _NUMBERS]
    splits = [_split(text, chain) for chain in chains if chain]
    if keys := _keyed(text):
        splits.append(_split(text, keys))
    plausible = [split for split in splits if _is_plausible(split)]
    return max(plausible, key=lambda split: len(split.entries), default=None)


def _chain(text: str, labels: list[re.Match[str]]) -> list[re.Match[str]]:
    """The labels that count up from the start, leaving out the numbers that merely look like labels."""
    if not labels or labels[0].start() > _NEAR or is_signed(text[: labels[0].start()]):
        return []
    if int(labels[0][1]) > 1500:  # a year
        return []
    places: dict[int, list[int]] = {}
    for index, label in enumerate(labels):
        places.setdefault(int(label[1]), []).append(index)
    chain, taken = [0], {int(labels[0][1])}
    while (following := _following(text, labels, places, chain[-1], taken)) is not None:
        chain.append(following)
        taken.add(int(labels[following][1]))
    return [labels[index] for index in chain]


def _following(
    text: str, labels: list[re.Match[str]], places: dict[int, list[int]], last: int, taken: set[int]
) -> int | None:
    number, position = int(labels[last][1]), labels[last].end()
    later = places.get(number + 1, []) if number + 1 not in taken else []
    at = bisect_right(later, last)
    expected = [index for index in later[at : at + 5] if labels[index].start() - position < _FAR]
    if [index for index in expected if labels[index].start() - position < 1000] == [last + 1]:
        return last + 1
    # A label may be lost, or columns may be out of order: take the next new number that opens a reference.
    for index in range(last + 1, min(last + 40, len(labels))):
        other, distance = int(labels[index][1]), labels[index].start() - position
        if other == 1 and 1 in taken and _is_next_list(text, labels, index):
            return None
        near = other not in taken and abs(other - number) <= 100 and distance < 6000
        if (index in expected or near) and _opens_reference(text, labels, index, in_order=index in expected):
            return index
    opening = (index for index in expected if _opens_reference(text, labels, index, in_order=True))
    return next(opening, expected[0] if expected and number + 2 in places else None)


def _is_next_list(text: str, labels: list[re.Match[str]], index: int) -> bool:
    after = labels[index + 1] if index + 1 < len(labels) else None
    return after is not None and int(after[1]) == 2 and is_signed(text[labels[index].end() : after.start()])


def _opens_reference(text: str, labels: list[re.Match[str]], index: int, in_order: bool) -> bool:
    after = labels[index + 1] if index + 1 < len(labels) else None
    entry = text[labels[index].end() : after.start() if after else None][:LONGEST_ENTRY]
    goes_on = after is not None and int(after[1]) == int(labels[index][1]) + 1
    if goes_on and len(entry) < 3000:
        return in_order or bool(DATED.search(entry))
    return is_reference(trimmed(entry))


def _keyed(text: str) -> list[re.Match[str]]:
    keys: list[re.Match[str]] = []
    for key in _KEYS.finditer(text):
        if key.start() - keys[-1].end() > 4000 if keys else key.start() > 20:
            break
        keys.append(key)
    return keys


def _split(text: str, labels: list[re.Match[str]]) -> Split:
    entries = [text[label.end() : after.start()] for label, after in pairwise(labels)]
    last = trimmed(text[labels[-1].end() :])
    return Split((*entries, last), tuple(label[1] for label in labels), labels[-1].end() + len(last))


def _is_plausible(split: Split) -> bool:
    sample = split.entries[:200]
    lengths = sorted(map(len, sample))
    dated = sum(bool(DATED.search(entry, 0, 1500) or TELLTALE.search(entry, 0, 1500)) for entry in sample)
    signed = sum(is_reference(entry) or bool(re.search(r"://|\b10\.\d{4}", entry[:400])) for entry in sample)
    return dated * 2 >= len(sample) and signed * 4 >= len(sample) and lengths[len(lengths) // 2] < 1500
