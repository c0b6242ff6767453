"""A person's notes on gaps."""

import msgspec

from ..corpus import Corpus
from ..errors import BadValueError
from ..field import GapNote


def annotate(corpus: Corpus, a: str, b: str, note: str, *, dismissed: bool = False) -> Corpus:
    """Set the note on a pair. An empty note removes it, and brings a dismissed gap back."""
    first, second = sorted(corpus.category(name).id for name in (a, b))
    if first == second:
        raise BadValueError("", f"'{first}' is given twice", "Name two different categories.")
    if dismissed and not note.strip():
        raise BadValueError("", "A gap is dismissed with a reason", "Give one: reports list it.")
    notes = list(corpus.field.gap_notes)
    old = [each for each in notes if {each.a, each.b} == {first, second}]
    if [(each.note, each.dismissed) for each in old] == [(note.strip(), dismissed)]:
        return corpus
    notes = [each for each in notes if each not in old]
    notes += [GapNote(first, second, note.strip(), dismissed)] if note.strip() else []
    return corpus.replace(field=msgspec.structs.replace(corpus.field, gap_notes=tuple(notes)))
