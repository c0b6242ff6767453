"""Download buttons, whose files are built only when they are pressed."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from ....analysis.study import Study
from ....corpus.errors import LitgapError
from ....corpus.text import slug
from ...reports.formats import ReportFormat, make_report
from ...saving import Output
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


def report_button(study: Study, form: ReportFormat, pairs: Sequence[tuple[str, str]], label: str | None = None) -> None:
    """A report on these pairs, or on the whole field if there are none."""
    build, first = partial(make_report, study, form.name, pairs=pairs), form.name == "html"
    button(label or form.title, build, f"report{form.suffix}", form.mime, about=form.description, primary=first)
