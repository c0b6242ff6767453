"""How much litgap will read. Each limit is well above what a database exports."""

from itertools import accumulate
from math import ceil

from ..errors import UnreadableFileError

LARGEST_FILE = 2_000_000_000  # bytes
LARGEST_WHOLE_FILE = 500_000_000  # bytes of a file that cannot be read piece by piece, and of a zip unpacked
LONGEST_RECORD = 10_000_000  # characters
LONGEST_TITLE = 5_000
LONGEST_REFERENCE = 2_000  # a longer one is kept as text, and not taken apart
DEEPEST_NESTING = 64
MOST_DAMAGED = 1_000  # records
MOST_MEMBERS = 10_000  # files in an archive
_SMALLER = "Export it in several smaller files, and add them together."
_DAMAGED = "The file is probably damaged: export it again, or remove that record."


def check_size(name: str, size: int, limit: int, what: str = "The file", remedy: str = _SMALLER) -> None:
    if size > limit:
        message = f"{what} holds {ceil(size / 1e6):,} MB, and the limit is {limit / 1e6:,.0f} MB"
        raise UnreadableFileError(name, message, remedy)


def too_long(place: str) -> UnreadableFileError:
    return UnreadableFileError(place, f"A record is longer than the limit of {LONGEST_RECORD:,} characters", _DAMAGED)


def too_deep(place: str) -> UnreadableFileError:
    return UnreadableFileError(place, f"Brackets are nested more than the limit of {DEEPEST_NESTING} deep", _DAMAGED)


_AS_BRACKETS = bytes.maketrans(b"{}", b"[]")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


def is_too_deep(text: str) -> bool:
    brackets = text.encode(errors="ignore").translate(_AS_BRACKETS, _NOT_BRACKETS)
    return any(depth > DEEPEST_NESTING for depth in accumulate(1 if each == 0x5B else -1 for each in brackets))
