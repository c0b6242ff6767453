"""What commands share: finding the corpus, and writing to the terminal."""

import os
import re
import shlex
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from ..corpus.corpus import Corpus
    from ..corpus.errors import Notice
    from ..corpus.progress import Progress
    from ..corpus.storage.store import Editor

# A title must not be able to move the cursor or retitle the window.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True)
class Session:
    """One run of the command line."""

    chosen: Path | None = None

    @property
    def folder(self) -> Path | None:
        """The corpus to use. None is the bundled one."""
        named = self.chosen or os.environ.get("LITGAP_CORPUS")
        return Path(named) if named else Path() if Path("field.yaml").is_file() else None

    @property
    def command(self) -> str:
        """How to begin the next command, so that it uses the same corpus."""
        if self.chosen is None:
            return "litgap"
        quoted = shlex.quote(self.chosen.as_posix())
        return "litgap -C " + (f'"{self.chosen}"' if os.name == "nt" and quoted[0] == "'" else quoted)

    def open(self) -> "Corpus":
        from ..corpus.storage.store import open_corpus

        corpus = open_corpus(self.folder)
        if corpus.origin:
            tell(finding for finding in corpus.origin.warnings if finding.severity != "note")
        if corpus.field.caveat:
            say(f"note: {' '.join(corpus.field.caveat.split())}", err=True)
        return corpus

    def editing(self) -> "AbstractContextManager[Editor]":
        from ..corpus.storage.store import editing

        return editing(self.folder)


pass_session = click.make_pass_decorator(Session, ensure=True)
json_option = click.option("--json", "as_json", is_flag=True, help="Write JSON.")


def say(text: str = "", *, err: bool = False) -> None:
    click.echo(_CONTROLS.sub("\ufffd", text), err=err)


def heading(text: str) -> None:
    click.echo("\n" + click.style(_CONTROLS.sub("\ufffd", text), bold=True))


def paragraph(text: str, indent: int = 0, *, bullet: bool = False) -> None:
    """Wrapped for a terminal; on one line for a pipe, where it may be searched or pasted."""
    first = " " * indent + ("- " if bullet else "")
    if not sys.stdout.isatty():
        say(first + " ".join(text.split()))
        return
    import shutil
    import textwrap

    width = min(shutil.get_terminal_size().columns, 110)
    say(textwrap.fill(text, width, initial_indent=first, subsequent_indent=" " * len(first), break_on_hyphens=False))


def warn(text: str) -> None:
    say(f"warning: {' '.join(text.splitlines())}", err=True)


def tell(findings: "Iterable[Notice]") -> None:
    for finding in findings:
        say(f"{finding.severity}: {' '.join(str(finding).splitlines())}", err=True)


def emit_json(value: object) -> None:
    import msgspec

    sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(value, enc_hook=str), indent=2) + b"\n")
    sys.stdout.flush()


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Columns of plain text, with numbers to the right."""
    lines = [list(header), *([" ".join(str("" if cell is None else cell).split()) for cell in row] for row in rows)]
    columns = list(zip(*lines, strict=True))
    widths = [max(map(_width, column)) for column in columns]
    numeric = [all(re.fullmatch(r"[-<\d.,%]*", cell) for cell in column[1:]) for column in columns]
    text = []
    for line in lines:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(line, widths, strict=True)]
        cells = [gap + cell if right else cell + gap for cell, gap, right in zip(line, gaps, numeric, strict=True)]
        text.append("  ".join(cells).rstrip())
    say("\n".join(text))


def _width(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in text)


def is_interactive() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


@contextmanager
def progress_bar() -> "Iterator[Progress]":
    """A bar on standard error in a terminal. Elsewhere, a line when long work begins."""
    if not sys.stderr.isatty():
        begun: set[str] = set()

        def announce(doing: str, done: int, total: int) -> None:
            if total >= 20 and doing not in begun and len(begun) < 10:
                begun.add(doing)
                say(f"{doing} ({total:,})", err=True)

        yield announce
        return
    from rich import progress
    from rich.console import Console

    label = progress.TextColumn("{task.description}", markup=False)
    columns = (label, progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None)
        yield lambda doing, done, total: bar.update(
            task, description=_CONTROLS.sub("", doing), completed=done, total=total
        )
