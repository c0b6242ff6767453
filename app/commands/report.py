"""``litgap report``."""

from collections.abc import Sequence
from pathlib import Path

import click

from ...analysis.study import Study
from ...corpus.text import counted
from ..reports.formats import TABLES, format_for, make_report
from ..saving import check_target, save_output
from ..terminal import progress_bar, say, warn
from .options import pass_study

_PATH = click.Path(path_type=Path, readable=False)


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
@click.option("-o", "--output", required=True, type=_PATH, metavar="FILE", help="The file.")
@click.option("--pair", "pairs", nargs=2, multiple=True, metavar="A B", help="Only this pair. Can be repeated.")
@click.option("--top", type=click.IntRange(1), metavar="N", help="Only the first N gaps, each with all its evidence.")
@click.option("--backtest", "until", type=int, metavar="YEAR", help="Add a backtest that hides the later papers.")
@click.option("--templates", type=_PATH, metavar="DIR", help="Templates that replace the built-in ones.")
@click.option(
    "--copy-templates",
    type=_PATH,
    metavar="DIR",
    is_eager=True,
    expose_value=False,
    callback=_copy_templates,
    help="Copy the built-in templates to this folder, and stop.",
)
@pass_study
def report(
    study: Study,
    output: Path,
    pairs: Sequence[tuple[str, str]],
    top: int | None,
    until: int | None,
    templates: Path | None,
) -> None:
    """Write a gap report on the whole field, or on chosen pairs. The extension picks the format.

    \b
    To read:     .html  .pdf  .md
    LaTeX:       .tex (with its .bib and figures beside it)  .zip (all in one)
    The tables:  .csv  .xlsx  .json
    """
    from ...analysis.gaps.coverage import diagnose

    check_target(output)
    chosen = format_for(output)
    if pairs and top:
        raise click.UsageError("Give --pair or --top, not both.")
    if templates and chosen.name in TABLES:
        raise click.UsageError(f"A {chosen.suffix} report has no templates.")
    if until is not None and chosen.name == "csv":
        raise click.UsageError("A .csv report holds only the pairs. For the backtest, use .xlsx or another format.")
    tested = None
    if until is not None:
        from ...analysis.backtest.forecast import run_backtest

        with progress_bar() as progress:
            tested = run_backtest(study.corpus, until, progress=progress)
    made = make_report(study, chosen.name, pairs=pairs, top=top, backtest=tested, templates=templates, name=output.stem)
    save_output(output, made)
    if diagnosis := diagnose(study):
        warn(f"{diagnosis.sentence} {diagnosis.remedy}")
    for warning in made.warnings:
        warn(warning)
    beside = f", with {', '.join(made.beside)} beside it" if made.beside else ""
    say(f"Wrote the report to {output} as {chosen.title}{beside}.")
