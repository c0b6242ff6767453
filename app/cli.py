"""The ``litgap`` command. A command's module is imported only when it runs, which keeps start-up quick."""

import gc
import io
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from ..corpus.errors import LitgapError
from .terminal import Session, say

# Section, then name: (module in app.commands, one line of help). The command is the module's function of that name.
COMMANDS = {
    "Explore": {
        "app": ("app", "Open the web app."),
        "findings": ("findings", "Say what is true of the field, strongest first: its camps, then its pairs."),
        "pair": ("pair", "Tell one pair's story: what, how sure, what was tried against it, what to read."),
        "matrix": ("matrix", "Count the papers by two facets, and rank the empty cells."),
        "claims": ("claims", "Test published claims against the citations."),
        "papers": ("papers", "List the papers."),
    },
    "Look closer": {
        "gaps": ("gaps", "Rank the similar categories that no citation joins."),
        "fragmentation": ("gaps", "Test whether the field is fragmented at all."),
        "robustness": ("gaps", "Show how far the gaps depend on one person's coding."),
        "backtest": ("backtest", "Test whether the ranking predicts later citations."),
        "unread": ("missing", "Rank the unread reference lists by the gaps that each would settle."),
        "missing": ("missing", "List the cited works that the corpus lacks."),
    },
    "Gather papers": {
        "init": ("folder", "Make a corpus: a copy of a bundled one, or an empty one."),
        "add": ("add", "Add papers from files, folders, arXiv ids, DOIs or URLs."),
        "search": ("find", "Find candidates by a query at the online sources."),
        "snowball": ("find", "Find candidates among the works that cite the corpus, or that it cites."),
        "update": ("find", "Run the saved searches again."),
        "screen": ("screen", "List the waiting candidates, or include or exclude some."),
        "fetch": ("online", "Fill in missing facts and reference lists from online sources."),
    },
    "Curate": {
        "categorise": ("categorise", "Make categories from topics, keywords or queries."),
        "suggest": ("suggest", "Suggest categories for papers without one."),
        "facet": ("matrix", "List or change the facets and their values."),
        "edit": ("edit", "Change a paper's facts, categories or notes."),
        "references": ("edit", "Replace, remove or mark a paper's reference lists."),
        "link": ("edit", "Correct a citation."),
        "merge": ("edit", "Make one paper of two."),
        "remove": ("edit", "Remove papers."),
        "note": ("note", "Annotate a pair, or dismiss it with a reason."),
        "undo": ("folder", "Take back the last change."),
        "redo": ("folder", "Restore what undo took back."),
    },
    "Check and publish": {
        "check": ("folder", "List what is wrong or unknown in the corpus."),
        "verify": ("online", "Compare stored facts with online sources."),
        "report": ("report", "Write a report."),
        "export": ("export", "Write the corpus, its graph or a chart to a file."),
    },
}
_MODULES = {name: module for section in COMMANDS.values() for name, (module, _) in section.items()}


class _Litgap(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = "categorise" if cmd_name == "categorize" else cmd_name
        if name not in _MODULES:
            return None
        command: click.Command = getattr(import_module(f".commands.{_MODULES[name]}", __package__), name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, section in COMMANDS.items():
            with formatter.section(title):
                formatter.write_dl([(name, line) for name, (_, line) in section.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except Exception as error:  # the one place where any fault becomes a line instead of a traceback
            if ctx.params["debug"]:
                raise
            say(f"error: {_described(error)}", err=True)
            ctx.exit(1)


def _described(error: Exception) -> str:
    if isinstance(error, LitgapError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        place = f"{error.filename}: " if error.filename else ""
        return f"{place}{error.strerror}. Check the path, its permissions and the free space."
    return f"litgap met a fault of its own ({type(error).__name__}: {error}). Run with --debug, and report it."


@click.group(
    "litgap",
    cls=_Litgap,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.option(
    "-C",
    "--corpus",
    "folder",
    type=click.Path(path_type=Path, readable=False),
    metavar="DIR",
    help="The corpus. Default: $LITGAP_CORPUS, else this folder if it is one, else the bundled corpus.",
)
@click.option("--debug", is_flag=True, help="Show tracebacks.")
@click.version_option(package_name="litgap")
@click.pass_context
def litgap(ctx: click.Context, folder: Path | None, debug: bool) -> None:
    """Find the parts of a field that work on the same problem and do not cite each other.

    With no command, open the web app.
    """
    ctx.obj = Session(folder)
    if ctx.invoked_subcommand is None:
        from .commands.app import app

        ctx.invoke(app)


def main() -> None:
    # A command makes millions of objects and hardly a cycle, so the collector's default pace only costs time.
    gc.set_threshold(200_000, 50, 100)
    # Our matrices are small or sparse: starting a pool of threads costs more than it saves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would write pipes in a code page that lacks most letters
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        sys.exit(litgap.main(prog_name="litgap", standalone_mode=False, windows_expand_args=False))
    except click.ClickException as error:
        context = getattr(error, "ctx", None)
        hint = f" See `{context.command_path} --help`." if context else ""
        say(f"error: {error.format_message()}{hint}", err=True)
        sys.exit(error.exit_code)
    except click.Abort:
        say("error: Stopped.", err=True)
        sys.exit(130)
