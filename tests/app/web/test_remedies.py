"""The actions that remedies name, as the command line and the app word them."""

import ast
from pathlib import Path

import click

from litgap.app.cli import litgap
from litgap.app.web.remedies import CONTROLS, reworded, unnumbered
from litgap.corpus.errors import Remedy

ROOT = Path(__file__).parents[3]
# The app has no control for these, and gives the remedy's sentence alone.
LEFT_OUT = {"add --offline", "backtest --min-papers", "backtest --own-categories", "check --all", "export", "init"}
LEFT_OUT |= {"gaps --affinity", "-C my-field …", "export -o papers.csl.json"}


def actions_in_the_source():
    files = [path for folder in ("corpus", "kg", "analysis", "app") for path in (ROOT / folder).rglob("*.py")]
    texts = [text for path in files if "Remedy(" in (text := path.read_text(encoding="utf-8"))]
    calls = [node for text in texts for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call)]
    actions = [action for call in calls if getattr(call.func, "id", "") == "Remedy" for action in call.args[1:]]
    return {unnumbered(node.value) for action in actions for node in ast.walk(action) if isinstance(node, ast.Constant)}


def is_real(action):
    name, *words = action.split()
    command, words = (litgap, [name]) if name[0] == "-" else (litgap.get_command(click.Context(litgap), name), words)
    flags = {flag for each in (command.params if command else ()) for flag in (*each.opts, *each.secondary_opts)}
    return command and {word for word in words if word.startswith("-")} <= flags


def test_every_action_is_a_real_command_that_the_app_words_or_knowingly_leaves_out():
    used = actions_in_the_source()
    assert [action for action in {*used, *CONTROLS, *LEFT_OUT} if not is_real(action)] == []
    assert used - CONTROLS.keys() - LEFT_OUT == set()


def test_the_app_names_its_controls_and_never_a_command():
    assert reworded(Remedy("Take it back.", "undo", "init")) == "Take it back (“Undo”)."
    assert "“Add as a paper of its own”" in reworded(Remedy("Keep it apart.", "add --apart 12"))
    assert reworded(Remedy("Make one.", "init")) == "Make one."
    assert reworded("A title with `litgap undo` in it") == "A title with `litgap undo` in it"
