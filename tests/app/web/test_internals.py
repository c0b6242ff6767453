"""What the app takes for granted about Streamlit. These fail when an upgrade breaks it."""

import dataclasses
import re
from pathlib import Path

import streamlit
from streamlit import config
from streamlit.runtime.scriptrunner import ScriptRunContext
from streamlit.runtime.state import SessionState

from litgap.app.web import internals, launch

WEB = Path(internals.__file__).parent
LEANING = (WEB / "internals.py", WEB / "static" / "style.css")
PARTS = re.compile(r"\bstAlertContent|\bst[A-Z][A-Za-z]+|\bst-key-|data-test-script-state|data-stale")
PRIVATE = re.compile(r"from streamlit(?!\.delta_generator |\.typing )|import streamlit\.|\bst\._|data-testid")


def test_every_part_of_the_page_that_is_styled_or_scripted_is_still_there():
    scripts = b"".join(path.read_bytes() for path in (Path(streamlit.__file__).parent / "static").rglob("*.js"))
    parts = {part for path in LEANING for part in PARTS.findall(path.read_text(encoding="utf-8"))}
    assert len(parts) > 10
    assert {part for part in (*parts, "popstate") if not re.search(rf"{part}(?![A-Z])".encode(), scripts)} == set()


def test_every_setting_and_private_name_is_still_there():
    assert launch.OPTIONS.keys() <= config._config_options_template.keys()
    assert "get_config_files" in config.get_config_options.__code__.co_names
    assert SessionState()._new_widget_state.states == {}
    assert SessionState()._get_widget_id("key") == "key"
    assert "is_history_navigation" in {each.name for each in dataclasses.fields(ScriptRunContext)}


def test_nothing_else_leans_on_streamlits_internals():
    others = [path for path in WEB.rglob("*") if path.suffix in (".py", ".html", ".js") and path not in LEANING]
    texts = {path.name: path.read_text(encoding="utf-8") for path in others}
    assert [name for name, text in texts.items() if PARTS.search(text) or PRIVATE.search(text)] == []
