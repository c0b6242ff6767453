"""Download buttons, whose files are built only when they are pressed."""

from collections.abc import Callable, Sequence
from typing import Any
from zlib import crc32

import streamlit as st

from ....analysis.study import Study
from ....corpus.errors import LitgapError
from ....corpus.text import slug
from ...reports.formats import FORMATS, ReportFormat, make_report
from ...saving import Output, archived
from .. import shell

_LONGEST_NAME = 40


def button(
    label: str, build: Callable[[], Output], ending: str, mime: str, *, about: str | None = None, primary: bool = False
) -> None:
    """The file is named for the field, with this ending."""
    announce = shell.announcer()

    def built() -> bytes:
        try:
            made = build()
        except LitgapError as error:  # Streamlit would say only that the download failed
            announce(str(error))
            raise
        for warning in made.warnings:
            announce(warning)
        return made.data

    field = slug(shell.corpus().field.name)[:_LONGEST_NAME].strip("-") or "litgap"
    st.download_button(
        label,
        built,
        f"{field}-{ending}",
        mime,
        key=f"download-{ending}",
        help=about,
        on_click="ignore",
        type="primary" if primary else "secondary",
        icon=":material/download:",
    )


def report_button(
    study: Study, form: ReportFormat, pairs: Sequence[tuple[str, str]], label: str | None = None, **options: Any
) -> None:
    """A report on these pairs, or on the whole field if there are none. Markdown comes in a zip, with its charts."""
    name, is_packed = report_name(pairs), form.name == "md"

    def build() -> Output:
        made = make_report(study, form.name, pairs=pairs, **options)
        return archived(made, f"report{form.suffix}") if is_packed else made

    ending, mime = (f"{name}-markdown.zip", FORMATS["zip"].mime) if is_packed else (name + form.suffix, form.mime)
    title = label or form.title + " (zip)" * is_packed
    button(title, build, ending, mime, about=form.description, primary=form.name == "html")


def report_name(pairs: Sequence[tuple[str, str]]) -> str:
    """Other pairs give another name, so that one download never takes the place of another."""
    if not pairs:
        return "report"
    ids = sorted({tuple(sorted(pair)) for pair in pairs})
    whole = "-and-".join(ids[0]) if len(ids) == 1 else f"{len(ids)}-pairs"
    short = slug(whole)[: 2 * _LONGEST_NAME].strip("-")
    return f"report-{short}" if len(ids) == 1 and short == whole else f"report-{short}-{crc32(repr(ids).encode()):08x}"
