"""Keeping what a field says about its categories true when they are merged, split or removed."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from ..corpus import Corpus
from ..field import Claim, Field, GapNote
from ..text import cut

Successors = Mapping[str, tuple[str, ...]]
"""What each changed category becomes: nothing if removed, one category if merged, two if split."""


def mentioned(field: Field) -> set[str]:
    """The categories that a claim, an incident, a piece of advice or a note on a gap names."""
    return {
        *(name for claim in field.claims for name in _named_by(claim)),
        *(incident.category for incident in field.incidents if incident.category),
        *(name for advice in field.advice for name in advice.categories),
        *(name for note in field.gap_notes for name in (note.a, note.b)),
    }


def losses(before: Corpus, after: Corpus) -> tuple[str, ...]:
    """The notes, dismissals and claims that a change to the categories drops or alters, a sentence for each."""
    old, new = before.field, after.field
    titles, tested = (
        {each.id: each.title for each in old.categories},
        {each.id for each in new.claims if each.kind != "other"},
    )
    earlier = {(name, each.id) for each in old.categories for name in each.former_names}
    merged_into = dict({(name, each.id) for each in new.categories for name in each.former_names} - earlier)
    successors = merged_into | {each.id: each.id for each in new.categories}
    notes, lost = {frozenset((note.a, note.b)): note for note in new.gap_notes}, []
    for note in old.gap_notes:
        a, b = successors.get(note.a), successors.get(note.b)
        now = notes.get(frozenset((a, b))) if a and b else None
        what = f"The {'dismissal of' if note.dismissed else 'note on'} {titles[note.a]} with {titles[note.b]}"
        what += f" (“{cut(note.note, 80)}”)"
        if not now:
            lost.append(f"{what} {'moves to the description' if a and a == b else 'is dropped'}.")
        elif note.dismissed and not now.dismissed:
            lost.append(f"{what} is lifted, and its reason is joined with another note.")
        elif now.note != note.note:
            lost.append(f"{what} is joined with another.")
        elif note.dismissed and {a, b} != {note.a, note.b}:
            lost.append(f"{what} covers the whole merged category.")
    claims = (claim for claim in old.claims if claim.kind != "other" and claim.id not in tested)
    return (*lost, *(f"The claim “{claim.title or claim.id}” is no longer tested." for claim in claims))


def followed(names: Iterable[str], successors: Successors) -> tuple[str, ...]:
    return tuple(dict.fromkeys(new for name in names for new in successors.get(name, (name,))))


def with_mentions_followed(field: Field, successors: Successors) -> Field:
    """The field with every mention moved on. It must still hold the old categories, whose names the caveats give."""
    titles = {category.id: category.title for category in field.categories}
    return replace(
        field,
        claims=tuple(_claim_followed(claim, successors, titles) for claim in field.claims),
        incidents=tuple(
            replace(each, category=_first(each.category, successors)) if each.category else each
            for each in field.incidents
        ),
        advice=tuple(replace(each, categories=followed(each.categories, successors)) for each in field.advice),
        gap_notes=_notes_followed(field.gap_notes, successors),
    )


def _first(name: str, successors: Successors) -> str | None:
    return next(iter(followed([name], successors)), None)


def _named_by(claim: Claim) -> tuple[str, ...]:
    return (*claim.citing, *claim.cited, *(name for pair in claim.pairs for name in pair))


def _claim_followed(claim: Claim, successors: Successors, titles: Mapping[str, str]) -> Claim:
    """A claim is someone else's statement: it is tested only while its sides hold the papers that were meant."""
    pairs = [(_first(a, successors), _first(b, successors)) for a, b in claim.pairs]
    moved = replace(
        claim,
        citing=followed(claim.citing, successors),
        cited=followed(claim.cited, successors),
        pairs=tuple(dict.fromkeys((a, b) for a, b in pairs if a and b and a != b)),
    )
    sides = [claim.citing, claim.cited, *((name,) for pair in claim.pairs for name in pair)]
    altered = dict.fromkeys(name for side in sides for name in side if _alters(name, side, successors))
    if claim.kind == "other" or not altered:
        return moved
    names = ", ".join(f"“{titles[name]}”" for name in altered)
    reason = f"It is no longer tested, because a category that it was about has been merged or removed: {names}."
    return replace(moved, kind="other", caveat=" ".join(filter(None, (reason, claim.caveat))))


def _alters(name: str, side: tuple[str, ...], successors: Successors) -> bool:
    if name not in successors:
        return False
    return not successors[name] or any(new == successors[name] and old not in side for old, new in successors.items())


def _notes_followed(notes: Iterable[GapNote], successors: Successors) -> tuple[GapNote, ...]:
    by_pair: dict[frozenset[str], GapNote] = {}
    for note in notes:
        a, b = _first(note.a, successors), _first(note.b, successors)
        if a is None or b is None or a == b:
            continue
        pair = frozenset((a, b))
        if earlier := by_pair.get(pair):
            text = earlier.note if note.note == earlier.note else f"{earlier.note} {note.note}"
            by_pair[pair] = replace(earlier, note=text, dismissed=earlier.dismissed and note.dismissed)
        else:
            by_pair[pair] = note if (a, b) == (note.a, note.b) else replace(note, a=min(a, b), b=max(a, b))
    return tuple(by_pair.values())
