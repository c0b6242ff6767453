"""``litgap add``."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

import click

from ...corpus.corpus import Corpus
from ...corpus.edits.adding import Addition, add_readings
from ...corpus.edits.categories import BY_CLUSTERS, BY_KEYWORDS
from ...corpus.edits.gathering import Gathered, Upload, looked_up, read_things
from ...corpus.errors import Notice, UnknownNameError
from ...corpus.readers.limits import LARGEST_FILE
from ...corpus.storage import store
from ...corpus.text import counted
from ..terminal import Session, is_interactive, paragraph, pass_session, progress_bar, say, tell
from .changing import show_changes

if TYPE_CHECKING:
    from ...analysis.categories.suggest import Suggested

_LISTED = 20  # records; more are only counted
_TOLD = 20  # notices of one kind
_COUNTED_AFTER_A_FEW = {"merged": "merges", "same-title": "papers that share a title"}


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

    def added(corpus: Corpus) -> Addition:
        return add_readings(corpus, gathered.readings, categories=categories, to=to)

    if not gathered.readings:
        sys.exit(1)
    addition = _rehearse(session, added) if dry_run else _apply(session, added, ask=is_interactive() and not yes)
    if Gathered((), gathered.findings + addition.findings).failed:
        sys.exit(1)


def _pasted(thing: str) -> str | Upload:
    if thing != "-":
        return thing
    if sys.stdin.isatty():
        say("Paste the text, then press Ctrl-D on a line of its own (on Windows, Ctrl-Z and Enter).", err=True)
    return Upload("pasted text", sys.stdin.buffer.read(LARGEST_FILE + 1))


def _rehearse(session: Session, added: Callable[[Corpus], Addition]) -> Addition:
    corpus = session.open()
    addition = added(corpus)
    tell(addition.findings)
    _show(addition, _suggested(addition))
    show_changes(corpus, addition.corpus, "What would change on the map")
    say("\nThis was a dry run: nothing was changed.")
    return addition


def _apply(session: Session, added: Callable[[Corpus], Addition], *, ask: bool) -> Addition:
    chosen: dict[str, list[str]] = {}
    seen = None
    if ask:
        seen = session.open()
        addition = added(seen)
        tell(_shortened(addition.findings))
        _show(addition, suggested := _suggested(addition))
        if _changes_nothing(seen, addition):
            return addition
        chosen = _confirmed(addition, suggested)
    with store.editing(session.folder, expect=seen.fingerprint if seen else None) as editor:
        before = editor.corpus
        addition = addition if seen else added(before)
        after = editor.save(_with_categories(addition.corpus, chosen), addition.description)
    if not ask:
        tell(each for each in (before.origin.warnings if before.origin else ()) if each.severity != "note")
        tell(_shortened(addition.findings))
        _show(addition, {})
    if after is not before:
        show_changes(before, after)
        _say_what_next(session.command, after, addition)
    return addition


def _changes_nothing(corpus: Corpus, addition: Addition) -> bool:
    return (corpus.papers, corpus.lists) == (addition.corpus.papers, addition.corpus.lists)


def _shortened(findings: Iterable[Notice]) -> Iterator[Notice]:
    """Merging two databases can give thousands of notices of one kind, which would hide the rest."""
    told: Counter[str] = Counter()
    for finding in findings:
        told[finding.check] += 1
        if told[finding.check] <= _TOLD or finding.check not in _COUNTED_AFTER_A_FEW:
            yield finding
    for check, what in _COUNTED_AFTER_A_FEW.items():
        if told[check] > _TOLD:
            remedy = "With --dry-run, before adding or after `litgap undo`, all are listed."
            yield Notice(check, "", f"There were {told[check] - _TOLD:,} more notices of {what}", remedy)


def _suggested(addition: Addition) -> "dict[str, Suggested]":
    corpus = addition.corpus
    wanting = [each for each in addition.ids("new") if not corpus.paper(each).categories]
    if not wanting or len(addition.outcomes) > _LISTED or not corpus.field.categories:
        return {}
    from ...analysis.categories.suggest import suggest_categories
    from ...analysis.study import Study

    return {each.id: each for each in suggest_categories(Study.of(corpus), wanting)}


def _show(addition: Addition, suggested: "dict[str, Suggested]") -> None:
    corpus = addition.corpus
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


def _with_categories(corpus: Corpus, chosen: dict[str, list[str]]) -> Corpus:
    from ...corpus.edits.papers import edit_paper

    for paper, categories in chosen.items():
        corpus = edit_paper(corpus, paper, categories=categories)
    return corpus


def _say_what_next(litgap: str, corpus: Corpus, addition: Addition) -> None:
    new = addition.ids("new")
    uncategorised = sum(not corpus.paper(each).categories for each in new)
    if uncategorised and not corpus.field.categories:
        say(f"\nThe field has no categories yet: `{litgap} categorise` makes a first set.")
    elif uncategorised:
        which = "1 new paper has" if uncategorised == 1 else f"{uncategorised:,} new papers have"
        is_sorted = any(paper.categorised_by in (BY_KEYWORDS, BY_CLUSTERS) for paper in corpus.papers)
        remedy = f"run `{litgap} categorise` again" if is_sorted else f"try `{litgap} suggest`"
        say(f"\n{which} no category, and so no place on the map: {remedy}.")
