"""``litgap export``."""

from pathlib import Path

import click

from ...analysis.study import Study
from ...corpus.writers.keys import KEY_STYLES
from ..charts.catalogue import CHARTS
from ..exports import EXPORTS, export_for, make_export
from ..saving import check_target, save_output
from ..terminal import say, warn
from .options import pass_study

PATH = click.Path(path_type=Path, readable=False)
OUTPUT = click.option("-o", "--output", required=True, type=PATH, metavar="FILE", help="The file.")
KEYS = click.option(
    "--keys", type=click.Choice(KEY_STYLES), help="BibTeX keys: each paper's id (default), or like xiao2025immune."
)


@click.command()
@OUTPUT
@click.option(
    "--format",
    "named",
    type=click.Choice(list(EXPORTS), case_sensitive=False),
    help="The format, whatever the extension.",
)
@click.option("--chart", type=click.Choice(list(CHARTS)), help="The chart of an SVG or PNG. Default: map.")
@KEYS
@pass_study
def export(study: Study, output: Path, named: str | None, chart: str | None, keys: str | None) -> None:
    """Write the corpus, its graph or a chart to a file. The extension picks the format.

    \b
    The corpus:  .bib  .ris  .csl.json  .csv  .xlsx
    The graph:   .graphml  .gexf  .json (node-link)  .vosviewer.json
    A chart:     .svg  .png
    """
    check_target(output)
    chosen = EXPORTS[named] if named else export_for(output)
    if chart and chosen.kind != "chart":
        raise click.UsageError("--chart needs an .svg or .png file.")
    if keys and chosen.name != "bibtex":
        raise click.UsageError("--keys needs a .bib file.")
    made = make_export(study, chosen.name, chart=chart or "map", keys=keys or "id")
    save_output(output, made)
    for warning in made.warnings:
        warn(warning)
    what = CHARTS[chart or "map"].title.lower() if chosen.kind == "chart" else chosen.kind
    say(f"Wrote the {what} to {output} as {chosen.description}.")
