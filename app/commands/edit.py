"""``litgap edit``, ``link`` and ``remove``."""

from typing import Any

import click

from ...corpus.corpus import Corpus
from ...corpus.edits import papers as edits
from ...corpus.storage import store
from ...corpus.text import counted, listed
from ..terminal import Session, is_interactive, paragraph, pass_session, say
from .changing import show_changes


@click.command()
@click.argument("paper")
@click.option("--category", "categories", metavar="ID", multiple=True, help="Its categories. May be repeated.")
@click.option("--add-category", "more", metavar="ID", multiple=True, help="A category beside its others.")
@click.option("--remove-category", "fewer", metavar="ID", multiple=True, help="A category to take it out of.")
@click.option("--title", help="Its title.")
@click.option("--other-title", "other_titles", multiple=True, help="Other titles that it is cited by. May be repeated.")
@click.option("--short-name", help="Its name on maps.")
@click.option("--authors", metavar="NAMES", help="Its authors, as 'Family, Given; Family, Given'.")
@click.option("--year", metavar="YEAR", help="The year under which it is cited.")
@click.option("--date", metavar="DATE", help="When it was first public: 2025, 2025-06 or 2025-06-30.")
@click.option("--venue", help="Its journal or conference.")
@click.option("--doi", metavar="DOI", help="Its DOI.")
@click.option("--arxiv", metavar="ID", help="Its arXiv id.")
@click.option("--url", metavar="URL", help="Its web address.")
@click.option("--keywords", help="Its keywords, parted by semicolons.")
@click.option("--abstract", help="Its abstract.")
@click.option("--summary", help="Your summary of it.")
@click.option("--notes", help="Your notes on it.")
@pass_session
def edit(session: Session, /, paper: str, more: tuple[str, ...], fewer: tuple[str, ...], **options: Any) -> None:
    """Change the facts, categories or notes of PAPER: its id, DOI, arXiv id, short name or title.

    Each value replaces the stored one, and an empty value clears it.
    """
    values = {name: value for name, value in options.items() if value not in (None, ())}
    if not (values or more or fewer):
        raise click.UsageError("Say what to change, as in --category ID or --notes TEXT.")
    with session.editing() as editor:
        before = editor.corpus
        old = before.paper(paper)
        if more or fewer:
            dropped = {before.category(name).id for name in fewer}
            named = [name for name in (*values.get("categories", old.categories), *more) if name]
            values["categories"] = [name for name in named if before.category(name).id not in dropped]
        after = editor.save(edits.edit_paper(before, old.id, **values), f"edit {old.id}")
    new = after.paper(old.id)
    changed = [name.replace("_", " ") for name in edits.EDITABLE if getattr(old, name) != getattr(new, name)]
    _report(before, after, f"Changed {old.id}: {', '.join(changed)}.")


@click.command()
@click.argument("citing", metavar="A")
@click.argument("cited", metavar="B")
@click.option("--wrong", is_flag=True, help="A does not cite B, whatever its reference list seems to say.")
@click.option("--relation", metavar="R", help="It is more than a mention: compares-with, evaluates-on or your own.")
@click.option("--where", metavar="W", help="Where in A to see that, such as 'section 5'.")
@click.option("--forget", is_flag=True, help="Take back the correction, and go by the reference list again.")
@pass_session
def link(
    session: Session, citing: str, cited: str, wrong: bool, relation: str | None, where: str | None, forget: bool
) -> None:
    """Say that paper A cites paper B, or that it does not. Your word wins over the reference list."""
    if wrong + forget + (relation is not None or where is not None) > 1:
        raise click.UsageError("Use only one of --wrong, --forget and --relation with --where.")
    with session.editing() as editor:
        before = editor.corpus
        a, b = before.paper(citing).id, before.paper(cited).id
        if forget:
            after = editor.save(edits.forget_correction(before, a, b), f"forget the link from {a} to {b}")
        else:
            changed = edits.correct_link(before, a, b, cites=not wrong, relation=relation, where=where)
            after = editor.save(changed, f"correct the link from {a} to {b}")
    stored = f"Stored: {a} {'does not cite' if wrong else 'cites'} {b}{f' ({relation})' if relation else ''}."
    _report(before, after, f"Whether {a} cites {b} is left to its reference list again." if forget else stored)


@click.command()
@click.argument("papers", metavar="PAPER...", nargs=-1, required=True)
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@pass_session
def remove(session: Session, papers: tuple[str, ...], yes: bool) -> None:
    """Remove papers, with their reference lists. `litgap undo` brings them back."""
    store.writable(session.folder)
    if is_interactive() and not yes:
        for paper in map(session.open().paper, papers):
            paragraph(f"{paper.id}: {paper.title}", bullet=True)
        if not click.confirm("Remove?"):
            say("Nothing was changed.")
            return
    with session.editing() as editor:
        before = editor.corpus
        ids = list(dict.fromkeys(before.paper(name).id for name in papers))
        after = editor.save(edits.remove_papers(before, ids), f"remove {listed(ids)}")
    _report(before, after, f"Removed {counted(len(ids), 'paper')}: {listed(ids)}.")


def _report(before: Corpus, after: Corpus, done: str) -> None:
    say("That is so already: nothing was changed." if after is before else done)
    if after is not before:
        show_changes(before, after)
