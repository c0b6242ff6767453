"""Forms that keep what a person typed, through a change elsewhere, a visit to another page and a refused save.

Streamlit forgets a widget as soon as it is not drawn, and its own forms tell the server nothing until they are sent.
So each value is kept here as a draft, beside the stored value from which it began.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ...corpus.corpus import Corpus
from ...corpus.text import cut
from . import fields, internals, shell
from .escape import escape

_AGAIN = "Save again to put yours in its place."


@dataclass
class _Draft:
    began_as: object
    stored: object
    value: object

    @property
    def is_touched(self) -> bool:
        return self.value not in (self.began_as, self.stored)


@dataclass
class _Drafts:
    values: dict[str, _Draft] = field(default_factory=dict)
    held: dict[str, Any] = field(default_factory=dict)


def _forms() -> dict[str, _Drafts]:
    forms: dict[str, _Drafts] = st.session_state.setdefault("forms", {})
    return forms


def collect() -> None:
    """Take what the browser has sent into the drafts, before a page that does not draw them lets it go."""
    forms = _forms()
    for prefix, drafts in list(forms.items()):
        for name, draft in list(drafts.values.items()):
            if prefix + name in st.session_state:
                draft.value = st.session_state[prefix + name]
            elif not draft.is_touched:
                drafts.values.pop(name, None)
        if not (drafts.values or drafts.held):
            forms.pop(prefix, None)


class Form:
    """The widgets that edit one thing, for which the form is named."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._prefix = f"form-{hash((fields.shown().folder, name))}-"
        self._drafts = _forms().setdefault(self._prefix, _Drafts())

    def key(self, name: str, stored: object = "") -> str:
        """The key of a widget that shows what the person has typed, and until then what is ``stored``."""
        stored = list(stored) if isinstance(stored, tuple) else stored
        draft = self._drafts.values.setdefault(name, _Draft(stored, stored, stored))
        draft.stored = stored
        if not draft.is_touched:
            draft.began_as = draft.value = stored
        internals.show_value(self._prefix + name, draft.value)
        return self._prefix + name

    def fill(self, name: str, value: object) -> None:
        """Type for the person. Call it before the widget is drawn."""
        st.session_state[self.key(name)] = self._drafts.values[name].value = value

    @property
    def touched(self) -> set[str]:
        return {name for name, draft in self._drafts.values.items() if draft.is_touched}

    def typed(self, name: str) -> Any:
        """What the person has put in a widget that is drawn later, or not at all. None if they have not touched it."""
        draft = self._drafts.values.get(name)
        return draft.value if draft and draft.is_touched else None

    @property
    def held(self) -> dict[str, Any]:
        """What lasts as long as the drafts do, and is in no widget."""
        return self._drafts.held

    def bar(self) -> DeltaGenerator:
        """The row for Save. It stays in sight however long the form, and so does a refusal that is drawn in it."""
        return st.container(horizontal=True, vertical_alignment="center", key=f"confirming-{self._prefix}")

    def save(self, change: Callable[[Corpus], Corpus], description: str) -> bool:
        """``shell.save``. It takes a second press to write over what was changed elsewhere meanwhile."""
        clashes = [each for each in self._drafts.values.values() if each.is_touched and each.stored != each.began_as]
        if clashes:
            now = "; ".join(f"“{cut(_written(each.stored), 300)}”" for each in clashes)
            st.warning(escape(f"Not saved yet: while you typed, this was changed elsewhere to {now}. {_AGAIN}"))
            for each in clashes:
                each.began_as = each.stored
            return False
        return shell.save(change, description, then=self.clear)

    def clear(self) -> None:
        self._drafts.values.clear()
        self._drafts.held.clear()


def _written(value: object) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list) else str("" if value is None else value)
