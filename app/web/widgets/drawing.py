"""A chart on the page, and what a click on it opens."""

from collections.abc import Callable

import streamlit as st

from ...charts.chart import Chart, Pick, Style, picked
from .. import address, markup, shell
from ..escape import escape
from . import settings

_PHONE = 390  # pixels
_ABOUT = {"paper": ("papers", "paper"), "category": ("map", "category"), "root-cause": ("root-causes", "cause")}


def style() -> Style:
    return Style(dark=st.context.theme.type == "dark", interactive=True)


def open_pick(pick: Pick) -> None:
    """Go to the page about what was clicked."""
    if pick.kind == "pair":
        address.go("pair", a=pick.a, b=pick.b)
    page, parameter = _ABOUT[pick.kind]
    address.go(page, **{parameter: pick.a})


def _last_pick(key: str) -> Pick | None:
    return picked(st.session_state[key].selection) if key in st.session_state else None


def _key(name: str) -> str:
    """A chart ignores a second click on the same mark, so one whose selection was closed is drawn anew."""
    turns: dict[str, int] = st.session_state.setdefault("chart-turns", {})
    pick = _last_pick(f"{name}-{turns.setdefault(name, 0)}")
    if pick and [pick.a] not in address.everything().values():
        turns[name] += 1
    return f"{name}-{turns[name]}"


def draw(
    chart: Chart,
    name: str,
    on_pick: Callable[[Pick], None] = open_pick,
    *,
    hint: str = "",
    dated: bool = False,
    least_width: int = 0,
) -> None:
    """The chart, the date slider if it is ``dated``, and its caption after a ``hint`` at what to click.

    In less room than ``least_width``, or than the chart's text was placed for, it scrolls sideways.
    """
    key = _key(f"chart-{name}")

    def clicked() -> None:
        if pick := _last_pick(key):
            on_pick(pick)

    if chart.empty:
        st.info(escape(chart.caption))
    else:
        with shell.scrolling(max(least_width, min(chart.style.widths))):
            st.vega_lite_chart(**chart.on_screen(), key=key, on_select=clicked)
    if dated:
        settings.date_slider()
    if not chart.empty:
        hint += " Scroll sideways for the rest." if shell.is_narrow() and least_width > _PHONE else ""
        markup.show("parts.caption", hint=hint, text=chart.caption)
