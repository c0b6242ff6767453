"""The two tests of a whole field, in words."""

from ...corpus.text import counted
from ..arrays import Flags, Integers
from .labels import amount, probability

OWN_QUESTION = "Do papers favour their own category?"
SIMILAR_QUESTION = "Do similar categories cite each other less than chance predicts?"
NO_CITATIONS = "No citation joins two papers that have a category."
_OWN = {
    "yes": "Papers favour their own category",
    "no": "Papers are not shown to favour their own category",
    "cannot tell": "There are too few citations to tell whether papers favour their own category",
}
_SIMILAR = {
    "yes": "similar categories cite each other less than chance predicts",
    "no": "similar categories do not cite each other significantly less than chance predicts",
    "cannot tell": "the corpus cannot tell whether similar categories cite each other less than chance predicts",
}


def both_answers(own: str, similar: str) -> str:
    return f"{_OWN[own]}, {'but' if (own == 'yes') != (similar == 'yes') else 'and'} {_SIMILAR[similar]}."


def against_shuffles(inside: int, citations: int, are_all: bool, expected: float, p_value: float, shuffles: int) -> str:
    return (
        f"{inside:,} of {counted(citations, 'citation')}{'' if are_all else ' between papers with a category'} "
        f"{'stays' if 1 in (inside, citations) else 'stay'} inside a category, against {amount(expected)} when the "
        f"labels are shuffled ({probability('p', p_value)}, {shuffles:,} shuffles)."
    )


def against_dates(inside: int, with_repeats: int, expected: float, p_value: float) -> str:
    overlap = "" if inside == with_repeats else f"Counted once for each shared category, they are {with_repeats:,}. "
    return (
        f"{overlap}Allowing for dates and for how much each paper cites and is cited, chance predicts "
        f"{amount(expected)} ({probability('p', p_value)})."
    )


def similar_pairs(
    rule: str, similar: Flags, citations: Integers, expected: float, p_value: float | None, overlap: bool
) -> str:
    if not (pairs := int(similar.sum())):
        return f"No pair has a {rule}."
    sentence = (
        f"The {counted(pairs, 'pair')} with a {rule} {'has' if pairs == 1 else 'have'} "
        f"{counted(int(citations[similar].sum()), 'citation')}, against {amount(expected)} "
        f"expected by chance{'' if p_value is None else ' (' + probability('p', p_value) + ')'}."
    )
    if 1 < pairs < len(similar):
        sentence += (
            f" A citation links {(citations[similar] > 0).sum():,} of them, and "
            f"{(citations[~similar] > 0).sum():,} of the other {(~similar).sum():,}."
        )
    return sentence + (" Categories overlap, so a citation counts once for each pair that it joins." if overlap else "")
