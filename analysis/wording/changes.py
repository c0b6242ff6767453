"""What a change to the corpus did, in sentences."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...corpus.text import chances_checked, counted, counted_list
from ..gaps.citation_changes import SHOWN
from ..gaps.pairs import Pair
from ..study import Study

if TYPE_CHECKING:
    from ..gaps.changes import Changes, PairChange


def change_sentences(changes: "Changes", study: Study) -> Iterator[str]:
    yield from changes.links.sentences
    if changes.links.is_bulk:
        kinds = (("closed", changes.closed), ("opened", changes.opened), ("gained evidence", changes.grown))
        yield from (f"{counted(len(found), 'gap')} {verb}." for verb, found in kinds if found)
    else:
        yield from _gap_sentences(changes, study)
    for change in changes.verdicts:
        claim, was, now = change.after.claim, change.before.verdict, change.after.verdict
        name = f"{claim.id} ({claim.title})" if claim.title else claim.id
        yield f"The verdict on {name} went from “{was}” to “{now}”. {change.after.summary}"
    if not changes.compared:
        yield "With this many papers the gaps are not compared now. They are ranked afresh when they are next shown."


def _gap_sentences(changes: "Changes", study: Study) -> Iterator[str]:
    def named(change: "PairChange") -> str:
        a, b = (study.categories[study.columns[each]].label for each in (change.after.a, change.after.b))
        return f"{a} with {b}"

    for change in changes.closed[:SHOWN]:
        yield f"Gap closed: {named(change)}. {_why_closed(change.after)}"
    if len(changes.closed) > SHOWN:
        yield f"{counted(len(changes.closed) - SHOWN, 'more gap')} closed."
    if changes.opened:
        told = [f"{named(each)} ({_checked(each.after)})" for each in changes.opened[:SHOWN]]
        yield counted_list(f"{counted(len(changes.opened), 'gap')} opened", told, len(changes.opened))
    for verb, found in (("gained", changes.grown), ("lost", changes.shrunk)):
        if found:
            told = [f"{named(each)} ({_checked(each.after, each.before)})" for each in found[:SHOWN]]
            yield counted_list(f"{counted(len(found), 'gap')} {verb} evidence", told, len(found))


def _why_closed(pair: Pair) -> str:
    if pair.citations:
        return f"{counted(pair.citations, 'citation')} now {'joins' if pair.citations == 1 else 'join'} them."
    if pair.shared_papers:
        return f"They now share {counted(pair.shared_papers, 'paper')}."
    if not pair.possible:
        return "No paper of one has a chance to cite the other any longer."
    return "Papers with their terms in the title now join them." if pair.similar else "They are no longer similar."


def _checked(pair: Pair, before: Pair | None = None) -> str:
    was = f", was {before.checked:,} of {before.possible:,}" if before else ""
    return f"{chances_checked(pair.checked, pair.possible)}{was}{'; thin' if pair.thin else ''}"
