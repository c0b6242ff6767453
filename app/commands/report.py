"""``litgap report``."""

from pathlib import Path
from typing import Any

import click

from ...analysis.study import Study
from ...corpus.storage.store import open_corpus
from ...corpus.text import counted
from ..reports.formats import TABLES, format_for, make_report
from ..reports.options import WITHHELD
from ..saving import check_target, save_output
from ..terminal import progress_bar, say, warn
from .export import KEYS, OUTPUT, PATH
from .options import pass_study


def _copy_templates(context: click.Context, _: click.Parameter, folder: Path | None) -> None:
    if folder is None:
        return
    from ..reports.templating import NAMES, copy_templates

    copied = copy_templates(folder)
    there = len(NAMES) - len(copied)
    say(f"Copied {counted(len(copied), 'template')} to {folder}" + (f", and kept the {there} there." if there else "."))
    say("Edit some, delete the rest, and give the folder to `litgap report --templates`.")
    context.exit()


@click.command()
@OUTPUT
@click.option("--pair", "pairs", nargs=2, multiple=True, metavar="A B", help="Only this pair. Can be repeated.")
@click.option("--top", type=click.IntRange(1), metavar="N", help="Only the first N gaps, each with all its evidence.")
@click.option("--backtest", "until", type=int, metavar="YEAR", help="Add a backtest that hides the later papers.")
@click.option("--since", type=PATH, metavar="OLD", help="Add what changed since the corpus in this folder.")
@click.option("--matrix", "axes", nargs=2, metavar="ROWS COLUMNS", help="The two facets of the evidence matrix.")
@click.option(
    "--include",
    type=click.Choice(list(WITHHELD)),
    multiple=True,
    help="Put abstracts, citing sentences or your notes on papers in an .html report. Can be repeated.",
)
@KEYS
@click.option("--templates", type=PATH, metavar="DIR", help="Templates that replace the built-in ones.")
@click.option(
    "--copy-templates",
    type=PATH,
    metavar="DIR",
    is_eager=True,
    expose_value=False,
    callback=_copy_templates,
    help="Copy the built-in templates to this folder, and stop.",
)
@pass_study
def report(study: Study, output: Path, until: int | None, since: Path | None, **options: Any) -> None:
    """Write a gap report on the whole field, or on chosen pairs. The extension picks the format.

    \b
    To explore:  .html (one file, with no server)
    To read:     .pdf  .md (with its charts beside it)
    LaTeX:       .tex (with its .bib and figures beside it)  .zip (all in one)
    The tables:  .csv  .xlsx  .json
    """
    from ...analysis.gaps.coverage import diagnose
    from ...analysis.gaps.findings import find_findings

    check_target(output)
    chosen, given = format_for(output), {name: value for name, value in options.items() if value}
    _check_together(chosen.name, {*given, *(["since"] if since else []), *([] if until is None else ["backtest"])})
    if since:
        given["since"] = open_corpus(since)
    with progress_bar() as progress:
        if until is not None:
            from ...analysis.backtest.forecast import run_backtest

            given["backtest"] = run_backtest(study.corpus, until, progress=progress)
        find_findings(study, progress=progress)
    made = make_report(study, chosen.name, name=output.stem, **given)
    save_output(output, made)
    if diagnosis := diagnose(study):
        warn(f"{diagnosis.sentence} {diagnosis.remedy}")
    for warning in made.warnings:
        warn(warning)
    beside = f", with {', '.join(made.beside)} beside it" if made.beside else ""
    say(f"Wrote the report to {output} as {chosen.title}{beside}.")


def _check_together(format: str, given: set[str]) -> None:
    """An option that would do nothing is refused."""
    if {"pairs", "top"} <= given:
        raise click.UsageError("Give --pair or --top, not both.")
    if "pairs" in given and given & {"since", "axes", "include"}:
        raise click.UsageError("--since, --matrix and --include are for a report on the field, without --pair.")
    if "templates" in given and format in TABLES:
        raise click.UsageError(f"A .{format} report has no templates.")
    if format == "csv" and given & {"backtest", "since", "axes"}:
        raise click.UsageError("A .csv report holds only the pairs. For more, use .xlsx or another format.")
    if "include" in given and format != "html":
        raise click.UsageError("--include needs an .html report: only that has a view of each paper.")
    if "keys" in given and format not in ("tex", "zip"):
        raise click.UsageError("--keys needs a .tex or .zip report.")
