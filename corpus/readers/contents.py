"""A file's text, a piece at a time, so that a large export is never in memory whole."""

import codecs
import io
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import PurePath
from typing import IO

from ..encoding import decode, plain_lines
from ..errors import Notice, Remedy, place_of
from .limits import LARGEST_WHOLE_FILE, LONGEST_RECORD, check_size, too_long

_PIECE = 1 << 18
_HEAD = 1 << 17
_CHOOSE = Remedy("To be sure of its letters, save it as UTF-8 or name its encoding.", "add --encoding")
_READ_WHOLE = "This file, which has to be read whole,"


@dataclass(frozen=True)
class Chosen:
    """What a person has named: the columns of a sheet, and the encoding of a file that is not Unicode."""

    category: str | None = None
    facets: tuple[str, ...] = ()
    encoding: str | None = None


class Contents:
    """A file to read. ``notices`` tell of an encoding that was a guess."""

    def __init__(self, stream: IO[bytes], name: str, chosen: Chosen) -> None:
        self.stream, self.name, self.chosen = stream, name, chosen
        self.suffix = PurePath(name).suffix.lower()
        self.size = stream.seek(0, io.SEEK_END)
        self.notices: tuple[Notice, ...] = ()
        stream.seek(0)

    @cached_property
    def head(self) -> str:
        """Enough of the text to tell its format."""
        return next(self._pieces(), "")[:_HEAD]

    def tail(self) -> str:
        self._utf8.seek(max(self._utf8.seek(0, io.SEEK_END) - _HEAD, 0))
        return plain_lines(self._utf8.read().decode(errors="ignore"))

    def data(self) -> bytes:
        check_size(self.name, self.size, LARGEST_WHOLE_FILE, _READ_WHOLE)
        self.stream.seek(0)
        return self.stream.read()

    def whole(self) -> str:
        check_size(self.name, self.size, LARGEST_WHOLE_FILE, _READ_WHOLE)
        return "".join(self._pieces(longest=-1))

    def pieces(self) -> Iterator[str]:
        """The text in runs of whole lines."""
        line = 1
        for piece in self._pieces():
            line += piece.count("\n")
            if len(piece) > LONGEST_RECORD + _PIECE:
                raise too_long(place_of(self.name, line - piece.endswith("\n")))
            yield piece if piece.endswith("\n") else f"{piece}\n"

    def lines(self) -> Iterator[str]:
        """Each line, with its end."""
        for piece in self.pieces():
            yield from (f"{line}\n" for line in piece[:-1].split("\n"))

    def blocks(self, start: re.Pattern[str], *, plain_spaces: bool = False) -> Iterator[tuple[int, str]]:
        """The text, cut after the line break with which each match of ``start`` begins, with line numbers."""
        line, rest = 1, ""
        for piece in self.pieces():
            text, begun = rest + (piece.replace("\xa0", " ") if plain_spaces else piece), 0
            for match in start.finditer(text, max(len(rest) - 1, 0)):
                block, begun = text[begun : match.start() + 1], match.start() + 1
                yield line, block
                line += block.count("\n")
            rest = text[begun:]
            if len(rest) > LONGEST_RECORD:
                raise too_long(place_of(self.name, line))
        yield line, rest

    def _pieces(self, longest: int = 5 * LONGEST_RECORD) -> Iterator[str]:
        self._utf8.seek(0)
        fenced = (
            self._utf8.read(100).removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"```")
        )  # pasted from a chat or a Markdown page
        self._utf8.seek(0)
        while data := self._utf8.read(_PIECE) + self._utf8.readline(longest):
            text = plain_lines(data.decode(errors="ignore"))  # only a line that is too long ends inside a character
            yield re.sub(r"(?m)^```\w*+$", "", text) if fenced else text

    @cached_property
    def _utf8(self) -> IO[bytes]:
        """The file itself if it is lines of UTF-8, of any size, and otherwise a copy that is."""
        self.stream.seek(0)
        start = self.stream.read(_PIECE)
        if b"\0" not in start[:2000] and (b"\n" in start or b"\r" not in start):
            with suppress(UnicodeDecodeError):
                deque(codecs.iterdecode(chain([start], iter(lambda: self.stream.read(_PIECE), b"")), "utf-8"), maxlen=0)
                return self.stream
        text, self.notices = decode(self.data(), self.name, self.chosen.encoding, _CHOOSE)
        return io.BytesIO(text.encode())
