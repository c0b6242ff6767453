"""``litgap categorise``."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

import click

from ...corpus.text import counted, cut
from ..terminal import (
    Session,
    emit_json,
    is_interactive,
    json_option,
    paragraph,
    pass_session,
    progress_bar,
    say,
    table,
    warn,
)

if TYPE_CHECKING:
    from ...analysis.categories.deriving import Categorised
    from ...corpus.corpus import Corpus

_SHOWN, _EXAMPLES = 30, 8
_NOT_KEPT = "Nothing was changed. Run it without --dry-run to keep these categories."


@click.command()
@click.option(
    "--from",
    "source",
    type=click.Choice(["topics", "keywords", "clusters", "query"]),
    help="Broad topics of the text, the authors' keywords, small clusters, or only the queries in field.yaml. "
    "Default: as before, else topics.",
)
@click.option("--max", "most", type=click.IntRange(1), help="The most categories. Default: 6 to 30 topics, else 150.")
@click.option(
    "--min-papers",
    type=click.IntRange(1),
    help="The fewest papers in a category. Default: 8 for a keyword, else 3 or more; fewer in a small corpus.",
)
@click.option("--index-terms", is_flag=True, help="Use keywords, and the database's index terms too.")
@click.option("--replace", is_flag=True, help="Drop every category first, your own and your codings too.")
@click.option(
    "--query",
    "queries",
    nargs=2,
    multiple=True,
    metavar="NAME QUERY",
    help="Put the papers that match in this category, which is made if it is new. May be repeated.",
)
@click.option("--merges", is_flag=True, help="List the categories that may be one topic under two names.")
@click.option("--merge", nargs=2, multiple=True, metavar="A B", help="Merge category B into A. May be repeated.")
@click.option("--remove", multiple=True, metavar="CATEGORY", help="Remove a category. Its papers stay.")
@click.option("--dry-run", is_flag=True, help="Show the result, and change nothing.")
@json_option
@pass_session
def categorise(
    session: Session,
    /,
    queries: Sequence[tuple[str, str]],
    merges: bool,
    merge: Sequence[tuple[str, str]],
    remove: Sequence[str],
    dry_run: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Make categories from text, keywords or queries, and merge or remove them.

    Run it again after adding papers or synonyms: it keeps your own categories, codings, renames and notes.
    """
    if sum(map(bool, (merges, queries or merge or remove, any(options.values())))) > 1:
        raise click.UsageError(
            "Derive categories, edit them (--query, --merge, --remove) or list --merges, one at a time."
        )
    if options["index_terms"] and options["source"] not in (None, "keywords"):
        raise click.UsageError("--index-terms goes with --from keywords.")
    if as_json and not merges:
        raise click.UsageError("--json goes with --merges.")
    if merges:
        _list_merges(session, as_json)
    elif queries or merge or remove:
        _edit(session, dry_run, queries, merge, remove)
    else:
        _derive(session, dry_run, options)


def _changed(session: Session, dry_run: bool, description: str, change: "Callable[[Corpus], Corpus]") -> "Corpus":
    """Say first what the change would lose. A person at the terminal is asked; a script goes on."""
    from ...corpus.edits.category_mentions import losses

    with nullcontext() if dry_run else session.editing() as editor:
        before = editor.corpus if editor else session.open()
        after = change(before)
        for loss in (lost := losses(before, after)):
            warn(loss)
        if editor and lost and is_interactive():
            click.confirm("Go on? `undo` brings them back.", abort=True)
        return editor.save(after, description) if editor else after


def _derive(session: Session, dry_run: bool, options: dict[str, Any]) -> None:
    from ...analysis.categories import sources
    from ...analysis.categories.merges import propose_merges
    from ...analysis.gaps.coverage import coverage, diagnose
    from ...analysis.study import Study
    from ...analysis.wording.categories import merges_proposed

    results: list[Categorised] = []

    def change(corpus: "Corpus") -> "Corpus":
        with progress_bar() as progress:
            results.append(sources.categorise(corpus, progress=progress, **options))
        return results[0].corpus

    study = Study.of(_changed(session, dry_run, "categorise the papers", change))
    if diagnosis := diagnose(study):
        paragraph(diagnosis.sentence)
        say()
    _show(results[0])
    if any(category.terms for category in study.categories):
        for note in merges_proposed(study.corpus, propose_merges(study)):
            paragraph(note)
    paragraph(coverage(study).sentence)
    if diagnosis:
        paragraph(f"These categories cannot show a gap yet. {diagnosis.remedy}")
    findings = f", and `{session.command} findings` says what they show"
    say(_NOT_KEPT if dry_run else f"Next: `{session.command} app` shows the map{findings}.")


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


def _edit(
    session: Session,
    dry_run: bool,
    queries: Sequence[tuple[str, str]],
    merge: Sequence[tuple[str, str]],
    remove: Sequence[str],
) -> None:
    from ...analysis.categories.queries import preview_query
    from ...corpus.edits.categories import merge_categories, remove_categories

    lines = []

    def change(corpus: "Corpus") -> "Corpus":
        for name, query in queries:
            preview = preview_query(corpus, name, query)
            lines.append(preview.sentence)
            lines.extend(f"  {id}  {cut(corpus.paper(id).title, 90)}" for id in preview.papers[:_EXAMPLES])
            corpus = preview.corpus
        for a, b in merge:
            lines.append(f"“{corpus.category(b).title}” is merged into “{corpus.category(a).title}”.")
            corpus = merge_categories(corpus, (a, b))
        lines.extend(f"“{corpus.category(name).title}” is removed. Its papers stay." for name in remove)
        return remove_categories(corpus, remove) if remove else corpus

    steps = [*(f"set the query of {a}" for a, _ in queries), *(f"merge {b} into {a}" for a, b in merge)]
    _changed(session, dry_run, ", ".join([*steps, *(f"remove {name}" for name in remove)]), change)
    say("\n".join([*lines, _NOT_KEPT if dry_run else f"`{session.command} undo` takes this back."]))


def _list_merges(session: Session, as_json: bool) -> None:
    from shlex import quote

    from ...analysis.categories.merges import propose_merges
    from ...analysis.study import Study

    corpus = session.open()
    merges = propose_merges(Study.of(corpus))
    if as_json:
        emit_json(merges)
        return
    for each in merges:
        paragraph(f"“{corpus.category(each.a).title}” and “{corpus.category(each.b).title}”. {each.why}")
        say(f"  {session.command} categorise --merge {quote(each.a)} {quote(each.b)}")
    if not merges:
        say("No two categories look like one topic under two names.")
