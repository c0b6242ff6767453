"""Bytes to text, however the file was saved."""

import io
from collections.abc import Collection
from itertools import islice

from .errors import BadValueError, Notice, UnreadableFileError, place_of
from .text import title_key

CODE_PAGES = {
    "cp1252": "Windows-1252", "cp1250": "Windows-1250", "mac-roman": "Mac Roman", "cp850": "DOS 850",
    "cp932": "Shift JIS", "euc_jis_2004": "EUC-JP", "gb18030": "GB 18030", "big5hkscs": "Big5", "cp949": "EUC-KR",
    "cp1251": "Windows-1251", "koi8-r": "KOI8-R", "cp1253": "Windows-1253", "cp1255": "Windows-1255",
    "cp1256": "Windows-1256",
}  # fmt: skip
_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_USUAL = "cp1252"  # what Excel saves on a Western Windows
_SAVE = "To be sure of its letters, save it as UTF-8."


def decode(data: bytes, name: str, encoding: str | None = None, remedy: str = _SAVE) -> tuple[str, tuple[Notice, ...]]:
    """The text, and a notice if its encoding was a guess. ``encoding`` is that of a file that is not Unicode."""
    if b"\0" in data[:2000] or data.startswith((b"\xff\xfe", b"\xfe\xff")):
        if (encoding := _detected(data)) not in _WIDE:
            message = "This file is not text in any encoding that litgap knows"
            raise UnreadableFileError(name, message, "Save it as UTF-8.")
        return plain_lines(data.decode(encoding, "replace")), ()
    try:
        return plain_lines(data.decode()), ()
    except UnicodeDecodeError as error:
        place = place_of(name, data.count(b"\n", 0, error.start) + 1)
    notices: list[Notice] = []
    if not encoding:
        # Pages of plain English would drown the few lines that tell.
        lines = b"".join(islice((line for line in io.BytesIO(data) if not line.isascii()), 2_000))
        odd = list(dict.fromkeys(word for word in lines.split() if not word.isascii()))
        if 10 * sum(word.decode(errors="ignore").encode() == word for word in odd) >= len(odd):
            raise UnreadableFileError(place, "The file is UTF-8 but for some bytes, the first of them here", remedy)
        encoding = _detected(lines, CODE_PAGES)
        shown = b" ".join(odd[:6]).decode(encoding, "replace")[:60]
        message = f"The file is not UTF-8, and was read as {CODE_PAGES[encoding]} (“{shown}”), which is a guess"
        notices.append(Notice("encoding", place, message, remedy, "note" if encoding == _USUAL else "warning"))
    text = plain_lines(data.decode(encoding, "replace"))
    if "\ufffd" in text:
        place = place_of(name, text.count("\n", 0, text.index("\ufffd")) + 1)
        message = f"Some bytes are not {CODE_PAGES.get(encoding, encoding)}, and were read as \ufffd"
        notices.append(Notice("encoding", place, message, remedy))
    return text, tuple(notices)


def _detected(data: bytes, among: Collection[str] | None = None) -> str:
    from chardet import detect

    return detect(data, compat_names=False, include_encodings=among)["encoding"] or _USUAL


def encoding_named(name: str) -> str:
    """A code page by the name that messages give it, or any encoding by its name in Python."""
    encoding = next((page for page, shown in CODE_PAGES.items() if title_key(shown) == title_key(name)), name)
    try:
        b"\xe9 a".decode(encoding, "replace")
    except (LookupError, ValueError):
        known = ", ".join(CODE_PAGES.values())
        raise BadValueError("", f"There is no encoding '{name}'", f"Use one such as: {known}.") from None
    return encoding


def plain_lines(text: str) -> str:
    """With ``\\n`` line ends, and without the byte-order marks that joined files hold."""
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\ufeff", "")
