"""What a change to the corpus did, in sentences."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ...corpus.text import chances_checked, counted, counted_list
from ..gaps.camps import Camp
from ..gaps.citation_changes import SHOWN
from ..gaps.findings import PairFinding
from ..gaps.pairs import Pair, pair_of
from ..study import Study
from .camps import camps_summary
from .dossier import shortfall
from .findings import GRADES

if TYPE_CHECKING:
    from ..gaps.changes import Changes


def camps_change(camps: Sequence[Camp], study: Study) -> str:
    return camps_summary(camps, len(study.corpus.papers)) or "The citations no longer show any camp."


def finding_change(study: Study, a: str, b: str, was: PairFinding | None, now: PairFinding | None) -> str:
    pair = now.pair if now else pair_of(study, a, b)
    before, after = (GRADES[each.grade].lower() if each else "" for each in (was, now))
    if not now:
        unlike = was and pair.citations <= was.citations and pair.citations <= pair.expected / 2
        why = "it was dismissed" if pair.dismissed else "they are no longer similar" if unlike else shortfall(pair)
        return f"No longer a finding: {_named(study, pair)}, which was {before}; {why}."
    opening = f"Now {after}, was {before}" if was else f"New {after} finding"
    fell = "".join(f" {check.detail}" for check in now.checks if check.passed is False)
    return f"{opening}: {_named(study, pair)}, with {shortfall(pair)}.{fell}"


def change_sentences(changes: "Changes", study: Study) -> Iterator[str]:
    yield from (each.sentence for each in changes.findings[:SHOWN])
    if more := len(changes.findings[SHOWN:]):
        yield f"{counted(more, 'more finding')} changed."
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
        yield "With this many papers the findings are not compared now, but worked out when they are next shown."


def _gap_sentences(changes: "Changes", study: Study) -> Iterator[str]:
    for change in changes.closed[:SHOWN]:
        yield f"Gap closed: {_named(study, change.after)}. {_why_closed(change.after)}"
    if len(changes.closed) > SHOWN:
        yield f"{counted(len(changes.closed) - SHOWN, 'more gap')} closed."
    if changes.opened:
        told = [f"{_named(study, each.after)} ({_checked(each.after)})" for each in changes.opened[:SHOWN]]
        yield counted_list(f"{counted(len(changes.opened), 'gap')} opened", told, len(changes.opened))
    for verb, found in (("gained", changes.grown), ("lost", changes.shrunk)):
        if found:
            told = [f"{_named(study, each.after)} ({_checked(each.after, each.before)})" for each in found[:SHOWN]]
            yield counted_list(f"{counted(len(found), 'gap')} {verb} evidence", told, len(found))


def _named(study: Study, pair: Pair) -> str:
    return " with ".join(study.categories[study.columns[each]].label for each in (pair.a, pair.b))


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
