"""Commands on the corpus folder as a whole: ``init``, ``check``, ``undo`` and ``redo``."""

from pathlib import Path

import click

from ...corpus.corpus import EDITIONS
from ...corpus.storage import store
from ...corpus.text import counted
from ..terminal import Session, emit_json, json_option, paragraph, pass_session, say


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--empty", is_flag=True, help="Start with no papers, for a field of your own.")
@click.option("--name", help="The field's name. Default: the folder's.")
@click.option("--edition", type=click.Choice(list(EDITIONS)), help="The bundled edition to copy. Default: survey.")
def init(folder: Path, empty: bool, name: str | None, edition: str | None) -> None:
    """Make a corpus in DIR: a copy of the bundled one, or an empty one."""
    if empty and edition:
        raise click.UsageError("Use only one of --empty and --edition.")
    corpus = store.create_corpus(folder, None if empty else store.open_corpus(edition=edition), name=name)
    litgap = Session(folder).command
    say(f"Made {folder}: {corpus.field.name}, with {counted(len(corpus.papers), 'paper')}.")
    if corpus.field.caveat:
        paragraph(corpus.field.caveat)
    say(f"Next: `{litgap} add FILE`" + (f", then `{litgap} categorise`." if empty else "."))


@click.command()
@click.option("--all", "every", is_flag=True, help="List every notice, however many there are of one kind.")
@json_option
@pass_session
def check(session: Session, every: bool, as_json: bool) -> None:
    """List what is wrong or unknown in the corpus, each with its place and remedy."""
    from ...analysis.evidence.corpus_checks import check_corpus
    from ...analysis.study import Study
    from ...analysis.views.overview import census

    study = Study.of(store.open_corpus(session.folder))
    notices = check_corpus(study, None) if every or as_json else check_corpus(study)
    if as_json:
        emit_json(notices)
        return
    for notice in notices:
        say(f"[{notice.check}] {notice}")
    say(f"The corpus opens: {census(study).line}. {counted(len(notices), 'notice')}.")


@click.command()
@click.option("--list", "only_list", is_flag=True, help="Show what can be undone, newest first, and change nothing.")
@pass_session
def undo(session: Session, only_list: bool) -> None:
    """Take back the last change. Repeat it to go further back, or restore it with `litgap redo`."""
    if only_list:
        say("\n".join(store.changes(store.writable(session.folder))) or "There is no change to undo.")
    else:
        say(f"Undone: {store.undo(session.folder)}.")


@click.command()
@click.option("--list", "only_list", is_flag=True, help="Show what can be redone, next first, and change nothing.")
@pass_session
def redo(session: Session, only_list: bool) -> None:
    """Restore what undo took back. A new change ends the chance to."""
    if only_list:
        say("\n".join(store.undone_changes(store.writable(session.folder))) or "There is no change to redo.")
    else:
        say(f"Redone: {store.redo(session.folder)}.")
