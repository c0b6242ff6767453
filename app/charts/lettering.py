"""How wide a text will be, without a font to ask."""

import unicodedata
from functools import lru_cache

from ...corpus.readers.facts import clean

# Hundredths of an em, which Helvetica, Arial and Liberation Sans share.
_LETTERS = {
    22: "'ijl",
    28: "| !,./:;I[\\]ft·’",
    33: "()-`r{}“”",
    39: '"*',
    50: "^Jcksvxyz",
    56: "#$0123456789?L_abdeghnopqu†–",
    61: "+<=>~FTZ",
    67: "&ABEKPSVXY",
    72: "CDHNRUw",
    78: "GOQ",
    83: "Mm",
    102: "%W@…—",
}
_EMS = {letter: width / 100 for width, letters in _LETTERS.items() for letter in letters}


def width_of(text: str, size: float) -> float:
    return _ems(text) * size


@lru_cache(maxsize=8192)
def shortened(text: str, size: float, room: float) -> str:
    """One clean line that fits the room, ending in an ellipsis if it was cut."""
    text = clean(text[:400])
    if width_of(text, size) <= room:
        return text
    left = room / size - _EMS["…"]
    for end, letter in enumerate(text):
        left -= _letter(letter)
        if left < 0:
            return text[:end].rstrip() + "…"
    return text


def wrapped(text: str, size: float, room: float) -> list[str]:
    lines: list[str] = []
    for word in clean(text).split():
        if lines and width_of(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(shortened(word, size, room))
    return lines


@lru_cache(maxsize=8192)
def two_lines(text: str, size: float, room: float) -> tuple[str, ...]:
    """One line if it fits the room. Else two, as even as the words allow, and cut if they must be."""
    words = clean(text[:400]).split()
    if len(words) == 1 and width_of(words[0], size) > room:
        words = words[0].replace("-", "- ", 1).split()
    if len(words) < 2 or width_of(" ".join(words), size) <= room:
        return (shortened(text, size, room),)
    breaks = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, min(len(words), 12))]
    fitting = [lines for lines in breaks if width_of(lines[0], size) <= room] or breaks[:1]
    return tuple(shortened(line, size, room) for line in min(fitting, key=lambda lines: max(map(_ems, lines))))


@lru_cache(maxsize=8192)
def _ems(text: str) -> float:
    return sum(map(_letter, text))


def _letter(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0
    wide = unicodedata.east_asian_width(letter) in "WF"
    return _EMS.get(unicodedata.normalize("NFD", letter)[0], 1.05 if wide else 0.9 if letter.isupper() else 0.7)
