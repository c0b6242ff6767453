"""What typesetting and text extraction do to words, undone."""

import re
import unicodedata
from collections import Counter

from ..readers.facts import without_tags

BREAK = "\ufffe"  # pdfium's mark for a hyphen at the end of a line

_SINGLES: dict[int, str] = {
    **dict.fromkeys((*range(9), 11, *range(14, 32), 127, 160, 8239, *range(8192, 8203)), " "),
    **dict.fromkeys((8203, 8288, 65279), ""),
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in (*range(0xFB00, 0xFB07), *map(ord, "（）［］"))},
    0x2010: "-",
    0x2011: "-",
    0xAD: BREAK,
}
_ODD = re.compile("[" + "".join(map(chr, _SINGLES)) + "\ud800-\udfff]")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")  # copied from a terminal
_COMBINING = dict(
    zip("´`¨ˆ˜ˇ˘˙˚˝¯¸˛", "\u0301\u0300\u0308\u0302\u0303\u030c\u0306\u0307\u030a\u030b\u0304\u0327\u0328", strict=True)
)
# TeX draws an accent before its letter. A backtick or an acute is also used as a quotation mark or an apostrophe.
_DETACHED = re.compile(r"((?<=[^\W\d_])`(?= ?[aeiouı])|´(?!s\b)|[¨ˆ˜ˇ˘˙˚˝¯¸˛]) ?([A-Za-zı])")
_PARTED_NAME = re.compile(r"(\b[A-Z][a-z]{0,20}+) (?=[´¨ˆ˜ˇ˘˝][a-zı]|`[aeo][a-z]{0,9}+(?:[,.]| and )(?![^`]{0,40}\w`))")
_STRAY = re.compile(r"(?m) [´¨ˆ˜ˇ˘˙˚˝¯¸˛](?= ?$| [,.])")  # drawn above a capital, and so read after its line
_LOOSE_BELOW = re.compile(r"(?:(?<=[cC])|(?<=\b[ST])) ?¸ ?")
_MARKDOWN_LINK = re.compile(r"\[([^\[\]\n]{0,1000})\]\((https?://(?:[^\s()]|\([^\s()]{0,50}\)){1,1000})\)")
_EMPHASIS = re.compile(r"(?<![\w*/\\])(\*{1,3}|_{1,2})(?=[^\s*_,])([^*_\n]{1,500})(?<=\S)\1(?![\w*/])")
# arXiv's web pages put "Name et al. (2020)" before the authors of each reference.
_NAME_LABEL = re.compile(
    r"(?m)^([\w'’-]{2,30}+)(?: et al\.| and [\w'’-]{2,30}+)? [(\[]\d{4}[a-z]?[)\]][\s↑]{1,9}+(?=[\w .-]{0,30}\b\1[,. ])"
)
_WORD = re.compile(r"[^\W\d_]{1,40}+(?:-[^\W\d_]{1,40}+)?")
_BROKEN = re.compile(rf"(?<![^\W_])(\w{{1,40}}+)({BREAK}\s*|-[ \t]*\n\s*|-)(?=(\w{{1,40}}+))")
_ADDRESS = re.compile(r"://|www\.|\w/\S*/|10\.\d{4}")


def clean(text: str) -> str:
    """Text without control characters, ligatures, detached accents or Markdown's inline marks. Lines are kept."""
    text = _ODD.sub(lambda match: _SINGLES.get(ord(match[0]), ""), _COLOUR.sub("", text))
    if not text.isascii() or "`" in text:
        text = _STRAY.sub("", text)
        text = _LOOSE_BELOW.sub("\u0327", text)
        text = _DETACHED.sub(_accented, _PARTED_NAME.sub(r"\1", text))
        text = unicodedata.normalize("NFC", text.replace("ı\u0301", "í"))
    if "](" in text:
        text = _MARKDOWN_LINK.sub(_unlinked, text)
    if "*" in text or "_" in text:
        text = _EMPHASIS.sub(r"\2", text.replace("\\_", "_"))
    text = without_tags(text).replace("<http", "http")
    return _NAME_LABEL.sub("", text).replace("\\[", "[").replace("\\]", "]")


def _accented(match: re.Match[str]) -> str:
    letter = unicodedata.normalize("NFC", match[2].replace("ı", "i") + _COMBINING[match[1]])
    return letter if len(letter) == 1 else match[2]


def _unlinked(link: re.Match[str]) -> str:
    shown, address = link.groups()
    if shown.isdigit():
        return f"[{shown}]"
    return address if shown.startswith("http") or shown in ("Link", "Document") else f"{shown} {address}"


class Spelling:
    """How a document spells its words, which tells a hyphen that belongs from one that ended a line."""

    def __init__(self, text: str) -> None:
        self._counts = Counter(_WORD.findall(text.lower()))

    def one_line(self, text: str) -> str:
        """Wrapped lines joined, with their broken words made whole."""
        return " ".join(_BROKEN.sub(self._mended, text).replace(BREAK, "-").split())

    def _mended(self, match: re.Match[str]) -> str:
        head, mark, tail = match.groups()
        before = match.string[max(0, match.start() - 200) : match.start()].rpartition(" ")[2]
        if not (head + tail).isalpha() or _ADDRESS.search(before):
            return f"{head}-"
        whole, hyphenated = self._counts[(head + tail).lower()], self._counts[f"{head}-{tail}".lower()]
        if mark == "-":
            joined = whole >= max(hyphenated, 1) and (tail.islower() or (head + tail).isupper())
        elif whole or hyphenated:
            joined = whole >= hyphenated
        else:
            # Each half has been counted once, here.
            compound = min(len(head), len(tail)) > 2 and min(self._counts[head.lower()], self._counts[tail.lower()]) > 1
            joined = tail.islower() and not head.isupper() and not compound
        return head if joined else f"{head}-"
