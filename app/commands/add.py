"""``litgap add``."""

import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import click

from ...corpus.corpus import Corpus
from ...corpus.edits.adding import Addition, add_readings
from ...corpus.edits.category_sources import is_derived
from ...corpus.edits.gathering import Upload, looked_up, read_things
from ...corpus.edits.papers import edit_paper
from ...corpus.errors import UnknownNameError, at_most
from ...corpus.readers.limits import LARGEST_FILE
from ...corpus.storage import store
from ...corpus.text import counted
from ..terminal import Session, is_interactive, paragraph, pass_session, progress_bar, say, tell
from .changing import show_changes

if TYPE_CHECKING:
    from ...analysis.categories.suggest import Suggested

_LISTED = 20  # records, or notices of one kind; more are only counted


@click.command()
@click.argument("things", metavar="THING...", nargs=-1, required=True)
@click.option("--category", "categories", metavar="ID", multiple=True, help="Put the papers in it. May be repeated.")
@click.option("--category-column", metavar="NAME", help="The column of a sheet that holds each paper's categories.")
@click.option("--to", metavar="PAPER", help="The paper whose reference list this PDF or bibliography is.")
@click.option("--offline", is_flag=True, help="Look nothing up. `litgap fetch` can do that later.")
@click.option("--dry-run", is_flag=True, help="Show what would change, with every notice, and change nothing.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@pass_session
def add(
    session: Session,
    things: tuple[str, ...],
    categories: tuple[str, ...],
    category_column: str | None,
    to: str | None,
    offline: bool,
    dry_run: bool,
    yes: bool,
) -> None:
    """Add papers, and say what changed on the map.

    A THING is a file, a folder, an arXiv id, a DOI, a link to either, or - for text on standard input. Only a bare
    identifier is looked up online.
    """
    if not dry_run:
        store.writable(session.folder)
    with progress_bar() as progress:
        gathered = read_things(list(map(_pasted, things)), category_column=category_column, progress=progress)
        if gathered.has_bare_identifiers and not offline:
            corpus = store.open_corpus(session.folder)
            add_readings(corpus, (), categories=categories, to=to)  # a wrong name is refused before the wait
            gathered = looked_up(gathered, corpus, progress=progress)
    tell(gathered.findings)
    if not gathered.readings:
        sys.exit(1)
    added = partial(add_readings, readings=gathered.readings, categories=categories, to=to)
    addition = _preview(session, added, dry_run) if dry_run or (is_interactive() and not yes) else _save(session, added)
    if gathered.failed or any(notice.severity == "error" for notice in addition.findings):
        sys.exit(1)


def _pasted(thing: str) -> str | Upload:
    if thing != "-":
        return thing
    if sys.stdin.isatty():
        say("Paste the text, then press Ctrl-D on a line of its own (on Windows, Ctrl-Z and Enter).", err=True)
    return Upload("pasted text", sys.stdin.buffer.read(LARGEST_FILE + 1))


def _preview(session: Session, added: Callable[[Corpus], Addition], dry_run: bool) -> Addition:
    corpus = session.open()
    addition = added(corpus)
    _show(addition, suggested := _suggested(addition), None if dry_run else _LISTED)
    if dry_run:
        show_changes(corpus, addition.corpus, "What would change on the map")
        say("\nThis was a dry run: nothing was changed.")
    elif (corpus.papers, corpus.lists) != (addition.corpus.papers, addition.corpus.lists):
        after = addition.corpus
        for paper, categories in _confirmed(addition, suggested).items():
            after = edit_paper(after, paper, categories=categories)
        with store.editing(session.folder, expect=corpus.fingerprint) as editor:
            after = editor.save(after, addition.description)
        _say_what_changed(session.command, corpus, after, addition)
    return addition


def _save(session: Session, added: Callable[[Corpus], Addition]) -> Addition:
    with session.editing() as editor:
        addition = added(before := editor.corpus)
        after = editor.save(addition.corpus, addition.description)
    tell(each for each in (before.origin.warnings if before.origin else ()) if each.severity != "note")
    _show(addition, {}, _LISTED)
    if after is not before:
        _say_what_changed(session.command, before, after, addition)
    return addition


def _suggested(addition: Addition) -> "dict[str, Suggested]":
    corpus = addition.corpus
    wanting = [each for each in addition.ids("new") if not corpus.paper(each).categories]
    if not wanting or len(addition.outcomes) > _LISTED or not corpus.field.categories:
        return {}
    from ...analysis.categories.suggest import suggest_categories
    from ...analysis.study import Study

    return {each.id: each for each in suggest_categories(Study.of(corpus), wanting)}


def _show(addition: Addition, suggested: "dict[str, Suggested]", most: int | None) -> None:
    corpus = addition.corpus
    tell(at_most(most, addition.findings, "With --dry-run, before adding or after `litgap undo`, all are listed."))
    for outcome in addition.outcomes if len(addition.outcomes) <= _LISTED else ():
        paper = corpus.paper(outcome.paper_id)
        entries = max((len(each.entries) for each in corpus.lists_of(paper.id)), default=0)
        status = corpus.reference_status(paper.id)
        facts = [
            *([outcome.why] if outcome.action == "merged" else []),
            f"{counted(entries, 'reference')}{', partial' * (status == 'partial')}" if entries else "no reference list",
            *([f"in {', '.join(paper.categories)}"] if paper.categories else []),
        ]
        paragraph(f"{outcome.action}: {paper.id}{f' “{paper.title}”' if paper.title else ''} ({'; '.join(facts)})")
        for each in suggested[paper.id].suggestions if outcome.action == "new" and paper.id in suggested else ():
            paragraph(f"suggested: {each.category} ({each.why.rstrip('.')})", 2, bullet=True)
    say(addition.summary)


def _confirmed(addition: Addition, suggested: "dict[str, Suggested]") -> dict[str, list[str]]:
    """The categories that the person chose for the new papers. Saying no stops the command."""
    question = "Add? y = yes, c = choose categories first, n = no" if suggested else "Add? y = yes, n = no"
    answers = ["y", "yes", "n", "no", *(["c"] if suggested else [])]
    answer = click.prompt(question, type=click.Choice(answers, case_sensitive=False), default="y", show_choices=False)
    if answer in ("n", "no"):
        say("Nothing was changed.")
        sys.exit(0)
    return {id: _asked(addition.corpus, each) for id, each in suggested.items()} if answer == "c" else {}


def _asked(corpus: Corpus, suggested: "Suggested") -> list[str]:
    paragraph(f"{suggested.id}: {corpus.paper(suggested.id).title}")
    default = suggested.suggestions[0].category if suggested.suggestions else "-"
    while True:
        typed = click.prompt("  Categories, parted by commas (- for none)", default=default)
        try:
            return [corpus.category(name.strip()).id for name in typed.split(",") if name.strip(" -")]
        except UnknownNameError as error:
            say(f"  {error}")


def _say_what_changed(litgap: str, before: Corpus, corpus: Corpus, addition: Addition) -> None:
    show_changes(before, corpus)
    new = addition.ids("new")
    uncategorised = sum(not corpus.paper(each).categories for each in new)
    if uncategorised and not corpus.field.categories:
        say(f"\nThe field has no categories yet: `{litgap} categorise` makes a first set.")
    elif uncategorised:
        which = "1 new paper has" if uncategorised == 1 else f"{uncategorised:,} new papers have"
        is_sorted = any(map(is_derived, corpus.papers))
        remedy = f"run `{litgap} categorise` again" if is_sorted else f"try `{litgap} suggest`"
        say(f"\n{which} no category, and so no place on the map: {remedy}.")
