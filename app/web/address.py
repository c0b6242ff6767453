"""The address bar, which holds every selection, so that any view can be bookmarked."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NoReturn, TypeVar
from urllib.parse import urlencode

import streamlit as st

from . import internals

Value = TypeVar("Value")
Parameter = str | float | Sequence[str] | None

SETTINGS = ("as-of", "affinity", "threshold", "stage-bonus", "weight")
HOME = "map"
_BOUND = "address-"
# Asking Streamlit for a parameter is slow, and every link on a page needs several.
_drawing: ContextVar[tuple[str, dict[str, list[str]]]] = ContextVar("drawing")


@contextmanager
def visiting(page: str) -> Iterator[None]:
    """Read the address once for the drawing of a page."""
    if page != st.session_state.get("page") or internals.came_by_link():
        st.session_state.pop("written", None)
        resync_widgets()
    st.session_state["page"] = page
    token = _drawing.set(_read())
    if everything() != _sent():
        st.query_params.from_dict(everything())
    try:
        yield
    finally:
        _drawing.reset(token)


def _read() -> tuple[str, dict[str, list[str]]]:
    """A browser that acts before it has heard of a change sends an address that ``put`` has since replaced."""
    sent, written = _sent(), st.session_state.get("written", [])
    return st.session_state.get("page", HOME), written[-1] if sent in written else sent


def _sent() -> dict[str, list[str]]:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def page_name() -> str:
    return (_drawing.get(None) or _read())[0]


def everything() -> Mapping[str, list[str]]:
    return (_drawing.get(None) or _read())[1]


def get(name: str) -> str | None:
    return (get_all(name) or [""])[-1] or None


def get_all(name: str) -> list[str]:
    return everything().get(name, [])


def put(**parameters: Parameter) -> None:
    """Change the address without leaving the page. ``as_of`` is written ``as-of``, and None removes a parameter."""
    old, new = everything(), _changed(everything(), parameters)
    st.session_state["written"] = [*st.session_state.get("written", [])[-8:], old, new]
    st.query_params.from_dict(new)
    if _drawing.get(None):
        _drawing.set(_read())


def href(page: str, /, **parameters: Parameter) -> str:
    """The address of a page, for the same field under the same settings."""
    return _written(page, _changed(_carried(), parameters))


def here(**parameters: Parameter) -> str:
    """This address with some of its parameters changed."""
    return _written(page_name(), _changed(everything(), parameters))


def go(page: str, /, **parameters: Parameter) -> NoReturn:
    target = _changed(_carried(), parameters)
    st.session_state.pop("written", None)
    st.switch_page(st.session_state["pages"][page], query_params=target)


def bound(
    name: str, value: Value, write: Callable[[Value], Mapping[str, Parameter]] | None = None, default: object = None
) -> dict[str, Any]:
    """The arguments that tie a widget to the address: it shows ``value``, and a change is written back.

    The address is the one source of truth, so a link, the Back button and a click on a chart all move the widget.
    """
    key = _BOUND + name
    internals.show_value(key, value)

    def changed() -> None:
        if key not in st.session_state:  # a link has overtaken the change
            return
        new = st.session_state[key]
        put(**(write(new) if write else {name: None if new == default else new}))

    return {"key": key, "on_change": changed}


def resync_widgets() -> None:
    """Have each bound widget told its value again, although that has not changed.

    The browser takes another page's widget of the same name for a new one, and it remembers a choice by its wording,
    which an edit or a setting can change.
    """
    for key in [key for key in st.session_state if str(key).startswith(_BOUND)]:
        del st.session_state[key]


def popover(label: str, key: str, draw: Callable[[], None]) -> None:
    """Bound widgets behind a button. They exist only while it is open, as a hidden one never hears of its value."""
    box = st.popover(label, key=key, on_change="rerun")
    if box.open:
        with box, st.container(width=340):
            draw()


def choice(name: str, known: Sequence[str], default: Value) -> str | Value:
    """A parameter's value if it is a known one."""
    value = get(name)
    return value if value is not None and value in known else default


def choices(name: str, known: Sequence[str]) -> list[str]:
    return [value for value in dict.fromkeys(get_all(name)) if value in known]


def whole_number(name: str, least: int, most: int) -> int:
    """A parameter as a number within its bounds; the least when it is none."""
    text = get(name) or ""
    return min(max(int(text), least), most) if text.isdecimal() and len(text) < 10 else least


def _carried() -> dict[str, list[str]]:
    return {name: values for name, values in everything().items() if name == "field" or name in SETTINGS}


def _changed(old: Mapping[str, list[str]], parameters: Mapping[str, Parameter]) -> dict[str, list[str]]:
    new = {name.replace("_", "-"): _texts(value) for name, value in parameters.items()}
    return {name: values for name, values in {**old, **new}.items() if values}


def _texts(value: Parameter) -> list[str]:
    if isinstance(value, int | float):
        return [f"{value:g}"]
    return [] if not value else [value] if isinstance(value, str) else list(value)


def _written(page: str, parameters: Mapping[str, list[str]]) -> str:
    return f"/{'' if page == HOME else page}{'?' if parameters else ''}{urlencode(parameters, doseq=True)}"
