"""``litgap edit``, ``link``, ``remove``, ``merge`` and ``references``."""

import sys
from typing import Any

import click

from ...corpus.corpus import Corpus
from ...corpus.edits import papers as edits
from ...corpus.edits.adding import add_readings
from ...corpus.edits.facets import FacetRow, coding, with_facets
from ...corpus.edits.fact_changes import list_in_brief
from ...corpus.edits.gathering import read_things
from ...corpus.edits.joining import merge_papers, merge_preview
from ...corpus.edits.reference_lists import chosen_lists, mark_lists, remove_lists
from ...corpus.storage import store
from ...corpus.text import counted, listed
from ..terminal import Session, is_interactive, paragraph, pass_session, say, tell
from .add import pasted, show_facts
from .changing import show_changes


@click.command()
@click.argument("paper")
@click.option("--category", "categories", metavar="ID", multiple=True, help="Its categories. May be repeated.")
@click.option("--add-category", "more", metavar="ID", multiple=True, help="A category beside its others.")
@click.option("--remove-category", "fewer", metavar="ID", multiple=True, help="A category to take it out of.")
@click.option("--facet", "facets", metavar="NAME=A;B", multiple=True, help="Its values of a facet. May be repeated.")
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
def edit(
    session: Session,
    /,
    paper: str,
    more: tuple[str, ...],
    fewer: tuple[str, ...],
    facets: tuple[str, ...],
    **options: Any,
) -> None:
    """Change the facts, categories or notes of PAPER: its id, DOI, arXiv id, short name or title.

    Each value replaces the stored one, and an empty value clears it. No import or look-up changes it later.
    """
    values = {name: value for name, value in options.items() if value not in (None, ())}
    if not (values or more or fewer or facets):
        raise click.UsageError("Say what to change, as in --category ID or --notes TEXT.")
    if any("=" not in each for each in facets):
        raise click.UsageError("Give a facet as NAME=VALUE, with several values parted by semicolons.")
    with session.editing() as editor:
        before = editor.corpus
        old = before.paper(paper)
        if more or fewer:
            dropped = {before.category(name).id for name in fewer}
            named = [name for name in (*values.get("categories", old.categories), *more) if name]
            values["categories"] = [name for name in named if before.category(name).id not in dropped]
        changed, cells = edits.edit_paper(before, old.id, **values), dict[str, list[str]]()
        for name, _, text in (each.partition("=") for each in facets):
            cells.setdefault(name.strip(), []).extend(text.split(";"))
        changed, notices = with_facets(changed, [FacetRow(old.id, cells)], edited=True)
        after = editor.save(changed, f"edit {old.id}")
    tell(notices)
    new = after.paper(old.id)
    names = [name.replace("_", " ") for name in edits.EDITABLE if getattr(old, name) != getattr(new, name)]
    names += [each.title for each in after.field.facets if coding(old, each.id) != coding(new, each.id)]
    made = [f" The facet {each.title} is new." for each in after.field.facets[len(before.field.facets) :]]
    _report(before, after, f"Changed {old.id}: {', '.join(names)}.{''.join(made)}")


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
    tell(edits.doubts(before, after))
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


@click.command()
@click.argument("keep", metavar="PAPER")
@click.argument("other", metavar="OTHER")
@click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@pass_session
def merge(session: Session, keep: str, other: str, dry_run: bool, yes: bool) -> None:
    """Merge OTHER into PAPER, which keeps its id and gains the other's lists, citations, categories and notes."""
    if not dry_run:
        store.writable(session.folder)
    before = session.open()
    first, gone, merged = before.paper(keep), before.paper(other), merge_papers(before, keep, other)
    paragraph(f"{gone.id} “{gone.title}” joins {first.id} “{first.title}”.")
    show_facts(merge_preview(before, merged, first.id, gone.id))
    if dry_run or (is_interactive() and not yes and not click.confirm("Merge?")):
        say("Nothing was changed.")
        return
    with store.editing(session.folder, expect=before.fingerprint, at_hand=before) as editor:
        after = editor.save(merged, f"merge {gone.id} into {first.id}")
    _report(before, after, f"Merged {gone.id} into {first.id}.")


@click.command()
@click.argument("paper")
@click.option("--list", "numbers", type=int, metavar="N", multiple=True, help="Only this list. May be repeated.")
@click.option("--replace", "file", metavar="FILE", help="Put this file's list in place of all. - is standard input.")
@click.option("--remove", "removing", is_flag=True, help="Remove them. No import or look-up brings them back.")
@click.option("--whole/--partial", default=None, help="Say that they hold all that the paper cites, or may not.")
@pass_session
def references(
    session: Session, paper: str, numbers: tuple[int, ...], file: str | None, removing: bool, whole: bool | None
) -> None:
    """Show the reference lists of PAPER, or replace, remove or mark them."""
    if (removing and (file or whole is not None)) or (file and numbers):
        raise click.UsageError("--remove goes with no other change, and --replace takes the place of all the lists.")
    if not (file or removing or whole is not None):
        _show_lists(session.open(), paper, numbers)
        return
    gathered = read_things([pasted(file)] if file else [])
    tell(gathered.findings)
    if gathered.failed:
        sys.exit(1)
    with session.editing() as editor:
        changed = before = editor.corpus
        id = before.paper(paper).id
        if file:
            addition = add_readings(before, gathered.readings, to=id, replace_lists=True, whole=bool(whole))
            tell(addition.findings)
            changed = addition.corpus
        if whole is not None:
            changed = mark_lists(changed, id, numbers, whole=whole)
        step = f"{'remove' if removing else 'replace' if file else 'mark'} the reference list of {id}"
        after = editor.save(remove_lists(before, id, numbers) if removing else changed, step)
    _show_lists(after, id, ())
    _report(before, after, f"Saved: {step}.")


def _show_lists(corpus: Corpus, name: str, numbers: tuple[int, ...]) -> None:
    """A list that is asked for by number is shown with its entries."""
    paper = corpus.paper(name)
    if numbers:
        chosen_lists(corpus, paper, numbers)  # refuses a number that it lacks
    say(f"{paper.label_and_id}: its reference list is {corpus.reference_status(paper.id)}.")
    for number, each in enumerate(corpus.lists_of(paper.id), 1):
        say(f"{number}. {list_in_brief(each)}{', as you said' if each.marked_by_person else ''}")
        for entry in each.entries if number in numbers else ():
            facts = (
                *entry.authors[:1],
                entry.year,
                entry.title or entry.venue,
                entry.doi or entry.arxiv or entry.openalex or entry.pmid,
            )
            paragraph(entry.text or ", ".join(str(fact) for fact in facts if fact), 3, bullet=True)


def _report(before: Corpus, after: Corpus, done: str) -> None:
    say("That is so already: nothing was changed." if after is before else done)
    if after is not before:
        show_changes(before, after)
