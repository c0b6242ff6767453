"""Bytes to text, however the file was saved."""

import codecs
import re

from .errors import Notice, UnreadableFileError, place_of

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAVE_AS_UTF8 = "If letters look wrong, save the file as UTF-8."
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_NOT_ASCII = re.compile("[^\x00-\x7f]")
_LATIN_PAGES = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman", "cp1250": "Windows-1250", "cp850": "DOS 850"}
_OTHER_PAGES = ["gb18030", "big5", "cp932", "cp949", "euc_jp", "cp1251", "cp1253", "cp1255", "cp1256", "koi8_r"]
_SAMPLE = 1_000_000


def decode(data: bytes, name: str) -> tuple[str, tuple[Notice, ...]]:
    """The text, with ``\\n`` line ends and no byte-order marks, and a finding if the encoding was a guess."""
    text, findings = _text_of(data, name)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\ufeff", ""), findings


def _text_of(data: bytes, name: str) -> tuple[str, tuple[Notice, ...]]:
    if wide := _wide_encoding(data):
        try:
            return data.decode(wide), ()
        except UnicodeDecodeError as error:
            problem = f"The {wide.upper()} text is damaged at byte {error.start:,}"
            raise UnreadableFileError(name, problem, "Save or export it again, as UTF-8.") from None
    try:
        return data.decode("utf-8-sig"), ()
    except UnicodeDecodeError as error:
        place = place_of(name, data.count(b"\n", 0, error.start) + 1)
    mixed = data.decode("utf-8-sig", "surrogateescape")
    strays = len(_STRAY_BYTE.findall(mixed))
    if data.startswith(codecs.BOM_UTF8) or len(_NOT_ASCII.findall(mixed)) >= 2 * strays:
        text = _STRAY_BYTE.sub(lambda stray: bytes([ord(stray.group()) - 0xDC00]).decode("cp1252", "replace"), mixed)
        problem = "The file is UTF-8 but for some bytes, which were read as Windows-1252"
        return text, (Notice("encoding", place, problem, _SAVE_AS_UTF8),)
    page = _code_page(data[:_SAMPLE] if not data[:_SAMPLE].isascii() else data)
    problem = f"The file is not UTF-8, and was read as {_LATIN_PAGES.get(page, page)}"
    finding = Notice("encoding", place, problem, _SAVE_AS_UTF8, "note" if page == "cp1252" else "warning")
    return data.decode(page, "replace"), (finding,)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[0:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > len(data[:2000]) / 4 and min(even, odd) * 10 < max(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _code_page(sample: bytes) -> str:
    """Detectors often mistake a few Western accents for another page, so they are asked only about other scripts."""
    runs = [len(run) for run in re.findall(rb"[\x80-\xff]+", sample)]
    if 2 * sum(run for run in runs if run >= 4) > sum(runs):
        from charset_normalizer import from_bytes

        foreign = b"\n".join(line for line in sample.splitlines()[:-1] or [sample] if not line.isascii())
        if best := from_bytes(foreign or sample, cp_isolation=_OTHER_PAGES).best():
            return best.encoding
    return min(_LATIN_PAGES, key=lambda page: _oddities(sample.decode(page, "replace")))


def _oddities(text: str) -> int:
    """How many characters could hardly stand where they do in a name or a sentence."""
    padded = f" {text} "
    odd = 0
    for found in _NOT_ASCII.finditer(padded):
        before, character, after = padded[found.start() - 1], found.group(), padded[found.end()]
        if character.isalpha():
            odd += character in "ƒªºˆ" or (character.isupper() and before.islower())
        else:
            inside_word = before.isalpha() and after.isalpha() and character not in "’–—´·\xa0\xad"
            odd += inside_word or character in "\ufffd‡†„‚¤¦¨¯¸‹›"
    return odd
