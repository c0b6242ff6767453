"""``litgap categorise``."""

from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

import click

from ...corpus.text import counted
from ..terminal import Session, paragraph, pass_session, say, table

if TYPE_CHECKING:
    from ...analysis.categories.deriving import Categorised

_SHOWN = 20


@click.command()
@click.option(
    "--from",
    "source",
    type=click.Choice(["topics", "keywords", "clusters"]),
    help="Broad topics of the text, the authors' keywords, or small clusters. Default: as before, else topics.",
)
@click.option("--max", "most", type=click.IntRange(1), help="The most categories to make. Default: up to 150.")
@click.option(
    "--min-papers",
    type=click.IntRange(1),
    help="The fewest papers in a category. Default: 8 for a keyword and 3 for a cluster; fewer in a small corpus.",
)
@click.option("--index-terms", is_flag=True, help="Use the database's index terms as keywords too.")
@click.option("--replace", is_flag=True, help="Drop every category first, your own and your codings too.")
@click.option("--dry-run", is_flag=True, help="Show the result, and change nothing.")
@pass_session
def categorise(session: Session, source: str | None, dry_run: bool, **options: Any) -> None:
    """Make a first set of categories from keywords or text.

    Run it again after adding papers or synonyms: it keeps your own categories, codings, renames and notes.
    """
    from ...analysis.categories import sources
    from ...analysis.gaps.coverage import coverage, diagnose
    from ...analysis.study import Study

    if options["index_terms"] and source not in (None, "keywords"):
        raise click.UsageError("--index-terms goes with --from keywords.")
    with nullcontext() if dry_run else session.editing() as editor:
        result = sources.categorise(editor.corpus if editor else session.open(), source, **options)
        after = editor.save(result.corpus, "categorise the papers") if editor else result.corpus
    study = Study.of(after)
    if diagnosis := diagnose(study):
        paragraph(diagnosis.sentence)
        say()
    _show(result)
    paragraph(coverage(study).sentence)
    if diagnosis:
        paragraph(f"These categories cannot show a gap yet. {diagnosis.remedy}")
    if dry_run:
        say("Nothing was changed. Run it without --dry-run to keep these categories.")
    else:
        gaps = "" if diagnosis else f", and `{session.command} gaps` lists the gaps"
        say(f"Next: `{session.command} app` shows the map{gaps}.")


def _show(result: "Categorised") -> None:
    paragraph(result.summary)
    largest = sorted(result.corpus.field.categories, key=lambda category: -result.sizes[category.id])
    say()
    table(("Papers", "Category", "Id"), ((f"{result.sizes[c.id]:,}", c.title, c.id) for c in largest[:_SHOWN]))
    if len(largest) > _SHOWN:
        say(f"… and {counted(len(largest) - _SHOWN, 'smaller category', 'smaller categories')}.")
    say()
    for note in result.notes:
        paragraph(note)
