"""Bytes to text, however the file was saved."""

import io
import re
from itertools import islice
from typing import TYPE_CHECKING

from .errors import BadValueError, Notice, UnreadableFileError, place_of
from .text import title_key

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

_USUAL = "cp1252"  # what Excel saves on a Western Windows
_LATIN = {_USUAL: "Windows-1252", "cp1250": "Windows-1250", "mac_roman": "Mac Roman", "cp850": "DOS 850"}
CODE_PAGES = _LATIN | {
    "cp932": "Shift JIS", "euc_jp": "EUC-JP", "gb18030": "GB 18030", "big5": "Big5", "euc_kr": "EUC-KR",
    "cp1251": "Windows-1251", "koi8_r": "KOI8-R", "cp1253": "Windows-1253", "cp1255": "Windows-1255",
    "cp1256": "Windows-1256",
}  # fmt: skip
_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_WORD = re.compile(rb"[@-\xff]{1,80}")
_SAVE = "To be sure of its letters, save it as UTF-8."


def decode(data: bytes, name: str, encoding: str | None = None, remedy: str = _SAVE) -> tuple[str, tuple[Notice, ...]]:
    """The text, and a notice if its encoding was a guess. ``encoding`` is that of a file that is not Unicode."""
    if b"\0" in data[:2000] or data.startswith((b"\xff\xfe", b"\xfe\xff")):
        if not (matches := _matches(data, _UNICODE)):
            raise UnreadableFileError(
                name, "This file is not text in any encoding that litgap knows", "Save it as UTF-8."
            )
        return plain_lines(str(matches[0])), ()
    try:
        return plain_lines(data.decode()), ()
    except UnicodeDecodeError as error:
        place = place_of(name, data.count(b"\n", 0, error.start) + 1)
    notices: list[Notice] = []
    if not encoding:
        encoding, notice = _guess(data, place, remedy)
        notices.append(notice)
    text = plain_lines(data.decode(encoding, "replace"))
    if "\ufffd" in text:
        place = place_of(name, text.count("\n", 0, text.index("\ufffd")) + 1)
        message = f"Some bytes are not {CODE_PAGES.get(encoding, encoding)}, and were read as \ufffd"
        notices.append(Notice("encoding", place, message, remedy))
    return text, tuple(notices)


def encoding_named(name: str) -> str:
    """A code page by the name that messages give it, or any encoding by its name in Python."""
    encoding = next((page for page, shown in CODE_PAGES.items() if title_key(shown) == title_key(name)), name)
    try:
        b"\xe9 a".decode(encoding, "replace")
    except (LookupError, ValueError):
        known = ", ".join(CODE_PAGES.values())
        raise BadValueError("", f"There is no encoding '{name}'", f"Use one such as: {known}.") from None
    return encoding


def _matches(data: bytes, encodings: list[str]) -> "list[CharsetMatch]":
    from charset_normalizer import from_bytes

    return list(from_bytes(data, 1, 20_000, cp_isolation=encodings, preemptive_behaviour=False))


def _guess(data: bytes, place: str, remedy: str) -> tuple[str, Notice]:
    """The library's choice where it is clear, else Windows-1252 where the library allows it, else a refusal."""
    # The library would miss a few names among pages of English, so it is given only the words that differ.
    every = (word for line in io.BytesIO(data) if not line.isascii() for word in _WORD.findall(line))
    words = list(dict.fromkeys(islice((word for word in every if not word.isascii()), 2_000)))
    if 10 * sum(word.decode(errors="ignore").encode() == word for word in words) >= len(words):
        raise UnreadableFileError(place, "The file is UTF-8 but for some bytes, the first of them here", remedy)
    sample = b" ".join(word for word in words if len(word) > 3)  # it takes a lone sign for a mess
    matches = _matches(sample, list(CODE_PAGES)) if sample else []
    fits = {min(each.could_be_from_charset, key=list(CODE_PAGES).index): each for each in matches}
    for page, match in fits.items():
        is_language = match.coherence >= 0.1 or match.multi_byte_usage > 0.3
        if page != _USUAL and is_language and all(_is_ahead(match, each) for each in matches if each is not match):
            return page, Notice(
                "encoding", place, f"The file is not UTF-8, and was read as {_shown(words, page)}", remedy
            )
    usual, others = fits.get(_USUAL), [page for page in _LATIN if page != _USUAL and page in fits]
    if sample and (not usual or any(_is_ahead(fits[page], usual) for page in others)):
        message = f"The file is not UTF-8, and its encoding is unclear. It may be {_shown(words, *fits) or 'damaged'}"
        raise UnreadableFileError(place, message, remedy)
    rivals = [page for page in others if usual and not _is_ahead(usual, fits[page])]
    message = f"The file is not UTF-8, and was read as {_shown(words, _USUAL)}"
    message += f". It may instead be {_shown(words, *rivals)}" if rivals else ""
    # Mac Roman or DOS 850 fits most Western files, and is seldom the truth.
    return _USUAL, Notice("encoding", place, message, remedy, "warning" if "cp1250" in rivals else "note")


def _is_ahead(one: "CharsetMatch", other: "CharsetMatch") -> bool:
    lead = other.chaos - one.chaos
    return lead > 0.04 or (lead > -0.01 and one.coherence > other.coherence + 0.2)


def _shown(words: list[bytes], *pages: str) -> str:
    """Each code page, with a few words as it reads them. Those on which the two Windows pages disagree come first."""
    few = b" ".join(
        sorted(words, key=lambda word: word.decode(_USUAL, "replace") == word.decode("cp1250", "replace"))[:4]
    )
    return " or ".join(f"{CODE_PAGES[page]} (“{few.decode(page, 'replace')[:40]}”)" for page in pages[:3])


def plain_lines(text: str) -> str:
    """With ``\\n`` line ends, and without the byte-order marks that joined files hold."""
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\ufeff", "")
