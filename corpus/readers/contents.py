"""A file's text, a piece at a time, so that a large export is never in memory whole."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO

from ..encoding import decode
from ..errors import Notice, place_of
from .limits import LARGEST_WHOLE_FILE, LONGEST_RECORD, check_size, too_long

_PIECE = 1 << 18
_HEAD = 1 << 17


class Contents:
    """``head`` is enough of the text to tell its format, and ``findings`` tell of an encoding that was a guess."""

    def __init__(self, stream: IO[bytes], name: str) -> None:
        self.name, self._stream = name, stream
        self.size = stream.seek(0, io.SEEK_END)
        self.findings: tuple[Notice, ...] = ()
        self._text: str | None = None
        if self.size > _PIECE and self._is_plain_utf8():
            stream.seek(0)
            self.head = decode(stream.read(_HEAD).decode(errors="ignore").encode(), name)[0]
        else:
            self.head = self.whole()[:_HEAD]

    def whole(self) -> str:
        if self._text is None:
            check_size(self.name, self.size, LARGEST_WHOLE_FILE, "This file, which has to be read whole,")
            self._stream.seek(0)
            self._text, self.findings = decode(self._stream.read(), self.name)
            if self._text[:100].lstrip().startswith("```"):  # pasted from a chat or a Markdown page
                self._text = re.sub(r"(?m)^```\w*+$", "", self._text)
        return self._text

    def tail(self) -> str:
        if self._text is not None:
            return self._text[-_HEAD:]
        self._stream.seek(self.size - _HEAD)
        return self._stream.read().decode(errors="ignore").replace("\r", "")

    def pieces(self) -> Iterator[str]:
        """The text in runs of whole lines."""
        line = 1
        for piece in self._streamed() if self._text is None else _cut(self._text):
            line += piece.count("\n")
            if len(piece) > LONGEST_RECORD + _PIECE:
                raise too_long(place_of(self.name, line - piece.endswith("\n")))
            yield piece if piece.endswith("\n") else f"{piece}\n"

    def lines(self) -> Iterator[str]:
        """Each line, with its end."""
        for piece in self.pieces():
            yield from (f"{line}\n" for line in piece[:-1].split("\n"))

    def blocks(self, start: re.Pattern[str]) -> Iterator[tuple[int, str]]:
        """The text, cut after the line break with which each match of ``start`` begins, with line numbers."""
        line, rest = 1, ""
        for piece in self.pieces():
            text, begun = rest + piece, 0
            for match in start.finditer(text, max(len(rest) - 1, 0)):
                block, begun = text[begun : match.start() + 1], match.start() + 1
                yield line, block
                line += block.count("\n")
            rest = text[begun:]
            if len(rest) > LONGEST_RECORD:
                raise too_long(place_of(self.name, line))
        yield line, rest

    def _streamed(self) -> Iterator[str]:
        self._stream.seek(0)
        while data := self._stream.read(_PIECE):
            data += self._stream.readline(5 * LONGEST_RECORD)
            text = data.decode(errors="ignore")  # only a line that is too long can end inside a character
            if "\r" in text:
                text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
            yield text.replace("\ufeff", "")

    def _is_plain_utf8(self) -> bool:
        self._stream.seek(0)
        data = self._stream.read(_PIECE)
        if b"\0" in data[:2000] or (b"\r" in data and b"\n" not in data):
            return False
        decoder = codecs.getincrementaldecoder("utf-8")()
        try:
            while data:
                decoder.decode(data)
                data = self._stream.read(_PIECE)
            decoder.decode(b"", final=True)
        except UnicodeDecodeError:
            return False
        return True


def _cut(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = text.find("\n", start + _PIECE) + 1 or len(text)
        yield text[start:end]
        start = end
