"""``litgap add``."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, cast, get_args

import click

from ...corpus.corpus import Corpus
from ...corpus.edits.adding import CHOICES, Addition, add_readings
from ...corpus.edits.category_sources import is_derived
from ...corpus.edits.deciding import Choice
from ...corpus.edits.fact_changes import FactChange
from ...corpus.edits.gathering import PASTED, Gathered, Upload, looked_up, read_things
from ...corpus.edits.papers import edit_paper
from ...corpus.edits.telling import RecordResult
from ...corpus.errors import Notice, UnknownNameError, at_most
from ...corpus.readers.limits import LARGEST_FILE
from ...corpus.storage import store
from ...corpus.text import counted
from ..terminal import Session, is_interactive, paragraph, pass_session, progress_bar, say, tell
from .changing import show_changes

if TYPE_CHECKING:
    from ...analysis.categories.suggest import Suggested

Adding = Callable[..., Addition]  # add_readings, wanting only the corpus and the choices
_LISTED = 20  # records, or notices of one kind; more are only counted
_SEE_ALL = "With --dry-run, before adding or after `litgap undo`, all are listed."


@click.command()
@click.argument("things", metavar="THING...", nargs=-1, required=True)
@click.option("--category", "categories", metavar="ID", multiple=True, help="Put the papers in it. May be repeated.")
@click.option("--only-new", is_flag=True, help="With --category: leave the categories of known papers alone.")
@click.option("--category-column", metavar="NAME", help="The column of a sheet that holds each paper's categories.")
@click.option(
    "--facet-column",
    "facet_columns",
    metavar="NAME",
    multiple=True,
    help="A column to read as a facet. May be repeated.",
)
@click.option(
    "--encoding", metavar="NAME", help="That of the files that are not Unicode, such as 'Mac Roman' or cp1250."
)
@click.option("--to", metavar="PAPER", help="The paper whose reference list this PDF or bibliography is.")
@click.option("--whole", is_flag=True, help="The reference lists are whole, however short.")
@click.option("--to-screen", is_flag=True, help="Add them as candidates. A screening tool's labels then decide.")
@click.option("--merge", metavar="N", multiple=True, help="Merge record N with the known paper that it resembles.")
@click.option("--apart", metavar="N", multiple=True, help="Add record N as a paper of its own.")
@click.option("--skip", metavar="N", multiple=True, help="Leave record N out.")
@click.option("--overwrite", metavar="N", multiple=True, help="Take the values of record N over those that you set.")
@click.option("--offline", is_flag=True, help="Look nothing up. `litgap fetch` can do that later.")
@click.option("--dry-run", is_flag=True, help="Show what would change, with every notice, and change nothing.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@pass_session
def add(
    session: Session,
    /,
    things: tuple[str, ...],
    category_column: str | None,
    facet_columns: tuple[str, ...],
    encoding: str | None,
    to_screen: bool,
    offline: bool,
    dry_run: bool,
    yes: bool,
    **wishes: Any,
) -> None:
    """Add papers, and say what changed on the map.

    A THING is a file, a folder, a zip, an arXiv id, a DOI, a link to either, or - for text on standard input. Only a
    bare identifier is looked up online.

    N is a record's number in the preview, several as in 3,7, or `all` for each that resembles a known paper.
    """
    if to_screen and (facet_columns or any(wishes.values())):
        raise click.UsageError("Candidates are sorted when they are included, so --to-screen goes with no such option.")
    typed = {choice: wishes.pop(choice) for choice in get_args(Choice)}
    if not dry_run:
        store.writable(session.folder)
    with progress_bar() as progress:
        sources = list(map(pasted, things))
        gathered = read_things(
            sources, category_column=category_column, facet_columns=facet_columns, encoding=encoding, progress=progress
        )
        if gathered.has_bare_identifiers and wishes["to"] is None:  # with --to, they are entries of a list
            corpus = store.open_corpus(session.folder)
            add_readings(corpus, (), **wishes)  # a wrong name is refused before the wait
            gathered = looked_up(gathered, corpus, offline=offline, progress=progress)
    tell(gathered.findings)
    if not gathered.readings:
        sys.exit(1)
    added = partial(add_readings, readings=gathered.readings, **wishes)
    if to_screen:
        notices = _add_candidates(session, gathered, dry_run)
    elif dry_run or (is_interactive() and not yes):
        notices = _preview(session, added, typed, dry_run).findings
    else:
        notices = _save(session, added, typed).findings
    if gathered.failed or any(notice.severity == "error" for notice in notices):
        sys.exit(1)


def pasted(thing: str) -> str | Upload:
    if thing != "-":
        return thing
    if sys.stdin.isatty():
        say("Paste the text, then press Ctrl-D on a line of its own (on Windows, Ctrl-Z and Enter).", err=True)
    return Upload(PASTED, sys.stdin.buffer.read(LARGEST_FILE + 1))


def _add_candidates(session: Session, gathered: Gathered, dry_run: bool) -> tuple[Notice, ...]:
    from ...corpus.edits.screening import add_candidates

    if dry_run:
        intake = add_candidates(before := session.open(), gathered.readings)
    else:
        with session.editing() as editor:
            intake = add_candidates(before := editor.corpus, gathered.readings)
            editor.save(intake.corpus, intake.description)
    tell(at_most(None if dry_run else _LISTED, intake.notices, _SEE_ALL))
    say(intake.summary)
    if intake.corpus.papers != before.papers:
        show_changes(before, intake.corpus, f"What {'would change' if dry_run else 'changed'} on the map")
    say("\nThis was a dry run: nothing was changed." if dry_run else f"\nNext: `{session.command} screen`.")
    return intake.notices


def _chosen(corpus: Corpus, added: Adding, typed: Mapping[Choice, Sequence[str]]) -> dict[int, Choice]:
    """The choices that the options make, each checked against what its record allows."""
    choices: dict[int, Choice] = {}
    results = {str(each.number): each for each in added(corpus).outcomes} if any(typed.values()) else {}
    for choice, texts in typed.items():
        for text in (part.strip() for each in texts for part in each.split(",")):
            if text.lower() == "all":
                choices = {
                    each.number: choice for each in results.values() if each.why and choice in each.choices
                } | choices
            elif choice == "overwrite" and text in results and not results[text].held:
                continue  # nothing of the person's is in its way, as when the command is run again
            elif text not in results or choice not in results[text].choices:
                offered = ", ".join(f"--{each}" for each in results[text].choices) if text in results else ""
                problem = (
                    f"Record {text} allows only {offered}" if offered else f"There is no record '{text}' to choose for"
                )
                raise click.UsageError(f"--{choice}: {problem}. --dry-run shows the records.")
            else:
                choices[int(text)] = choice
    return choices


def _save(session: Session, added: Adding, typed: Mapping[Choice, Sequence[str]]) -> Addition:
    with session.editing() as editor:
        before = editor.corpus
        addition = added(before, choices=_chosen(before, added, typed))
        after = editor.save(addition.corpus, addition.description)
    tell(each for each in (before.origin.warnings if before.origin else ()) if each.severity != "note")
    _show(addition, {}, _LISTED)
    if after is not before:
        _say_what_changed(session.command, before, after, addition)
    return addition


def _preview(session: Session, added: Adding, typed: Mapping[Choice, Sequence[str]], dry_run: bool) -> Addition:
    before = session.open()
    choices = _chosen(before, added, typed)
    while True:
        addition = added(before, choices=choices)
        _show(addition, suggested := _suggested(addition), None if dry_run else _LISTED)
        after, doubtful = addition.corpus, [each for each in addition.outcomes if each.why and each.choices]
        if dry_run:
            show_changes(before, after, "What would change on the map")
            say("\nThis was a dry run: nothing was changed.")
            return addition
        if after == before.replace() and not choices and not any(each.held for each in doubtful):
            return addition
        answer = _confirmed(bool(suggested), bool(doubtful))
        if answer != "r":
            break
        choices |= _reviewed(addition, [each for each in doubtful if _is_notable(each)] or doubtful, choices)
    for each in suggested.values() if answer == "c" else ():
        after = edit_paper(after, each.id, categories=_asked(after, each))
    with store.editing(session.folder, expect=before.fingerprint, at_hand=before) as editor:
        after = editor.save(after, addition.description)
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


def _is_notable(result: RecordResult) -> bool:
    return bool(result.action in ("merged", "edited", "skipped") or result.similar or result.held)


def _show(addition: Addition, suggested: "dict[str, Suggested]", most: int | None) -> None:
    """Of many records, only those that touch a known paper are listed."""
    tell(at_most(most, addition.findings, _SEE_ALL))
    shown = [each for each in addition.outcomes if len(addition.outcomes) <= _LISTED or _is_notable(each)]
    for result in shown[:most]:
        _describe(addition.corpus, result)
        for each in (
            suggested[result.paper_id].suggestions if result.action == "new" and result.paper_id in suggested else ()
        ):
            paragraph(f"suggested: {each.category} ({each.why.rstrip('.')})", 2, bullet=True)
    if most and len(shown) > most:
        say(f"{len(shown) - most:,} more records touch known papers. {_SEE_ALL}")
    say(addition.summary)


def _describe(corpus: Corpus, result: RecordResult) -> None:
    facts = [f"record {result.number}"]
    if result.action != "skipped":
        paper, status = corpus.paper(result.paper_id), corpus.reference_status(result.paper_id)
        entries = max((len(each.entries) for each in corpus.lists_of(paper.id)), default=0)
        facts += [
            f"{result.why} as {result.similar}" if result.similar else result.why * (result.action == "merged"),
            f"{counted(entries, 'reference')}{', partial' * (status == 'partial')}" if entries else "no reference list",
            f"in {', '.join(paper.categories)}" if paper.categories else "",
        ]
    title = f" “{result.title}”" if result.title else ""
    paragraph(f"{result.action}: {result.paper_id}{title} ({'; '.join(filter(None, facts))})")
    show_facts(result.changes)


def show_facts(changes: Iterable[FactChange]) -> None:
    for each in changes:
        old, new = (f"“{text}”" if text else "none" for text in each.in_brief(100))
        paragraph(
            f"{each.fact}: {f'yours stays, {old}, against {new}' if each.held else f'{old} → {new}'}", 2, bullet=True
        )


def _confirmed(can_categorise: bool, can_review: bool) -> str:
    """The person's answer. Saying no stops the command."""
    answers = {
        "y": "yes",
        "c": "choose categories first" * can_categorise,
        "r": "review the matches" * can_review,
        "n": "no",
    }
    answers = {key: said for key, said in answers.items() if said}
    question = f"Add? {', '.join(f'{key} = {said}' for key, said in answers.items())}"
    allowed = click.Choice([*answers, "yes", "no"], case_sensitive=False)
    answer: str = click.prompt(question, type=allowed, default="y", show_choices=False)
    if answer in ("n", "no"):
        say("Nothing was changed.")
        sys.exit(0)
    return answer


def _reviewed(addition: Addition, results: Iterable[RecordResult], earlier: Mapping[int, Choice]) -> dict[int, Choice]:
    choices: dict[int, Choice] = {}
    say("; ".join(f"{choice}: {label.lower()}" for choice, label in CHOICES.items()) + "; done: leave the rest.")
    for result in results:
        _describe(addition.corpus, result)
        default = earlier.get(result.number, result.choices[0])
        answer = click.prompt(
            "  Which", type=click.Choice([*result.choices, "done"], case_sensitive=False), default=default
        )
        if answer == "done":
            break
        choices[result.number] = cast("Choice", answer)
    return choices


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
    uncategorised = sum(not corpus.paper(each).categories for each in addition.ids("new"))
    if uncategorised and not corpus.field.categories:
        say(f"\nThe field has no categories yet: `{litgap} categorise` makes a first set.")
    elif uncategorised:
        which = counted(uncategorised, "new paper has", "new papers have")
        remedy = (
            f"run `{litgap} categorise` again" if any(map(is_derived, corpus.papers)) else f"try `{litgap} suggest`"
        )
        say(f"\n{which} no category, and so no place on the map: {remedy}.")
