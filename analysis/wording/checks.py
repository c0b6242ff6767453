"""What was tried against a pair, in words."""

from collections.abc import Sequence

from ...corpus.text import chances_checked, counted, listed
from ..gaps.one_word import WithoutWord
from ..gaps.pairs import Pair
from .labels import affinity_figure, amount

NAMES = ("Other words", "One paper, one group", "Halves", "Other topics", "Unread lists", "One word")
OTHER_WORDS, ONE_PAPER, HALVES, OTHER_TOPICS, UNREAD_LISTS, ONE_WORD = NAMES
OUTSIDE = "Outside papers"
CHECKING = "Checking pairs"
TOO_LITTLE = "Too few citations are expected."
NO_OTHER_WORDS = "No near-synonym, and no other paper's text, is about just one of the sides."
NO_WORD = "No shared word or work makes the two sides similar."
NOT_TOPICS = "These are not topics that another seed could draw differently."
UNLIKE_TOPICS = "The nearest topics drawn from other seeds are not similar."


def _against(found: int, expected: float) -> str:
    return f"{counted(found, 'citation')} against {amount(expected)} expected"


def other_words(papers: int, synonyms: Sequence[str], found: int, expected: float) -> str:
    among = f", those of {listed([f'“{name}”' for name in synonyms], 3)} among them" if synonyms else ""
    return f"With {counted(papers, 'more paper')} about either side{among}, it has {_against(found, expected)}."


def one_paper(name: str, is_author: bool, found: int, expected: float) -> str:
    who = f"the papers of its weightiest author, {name}" if is_author else f"its weightiest paper, {name}"
    return f"Without {who}, it has {_against(found, expected)}."


def halves(parts: Sequence[tuple[int, float]], *, too_small: bool = False) -> str:
    return (
        f"It has {_against(*parts[0])} in a random half of the citing papers, and {parts[1][0]:,} against "
        f"{amount(parts[1][1])} in the other{': too few to compare' if too_small else ''}."
    )


def other_topics(draws: Sequence[tuple[int, float]]) -> str:
    if not draws:
        return "Topics drawn from other seeds put the two sides together, or expect too few citations between them."
    others = "".join(f", and {found:,} against {amount(expected)}" for found, expected in draws[1:])
    return f"Between the nearest topics drawn from other seeds, it has {_against(*draws[0])}{others}."


def ragbag(name: str, together: float) -> str:
    return (
        f"“{name}” is no steady topic: other seeds keep at most {together:.0%} of its papers together, and do not "
        "always find the two sides similar."
    )


def one_word(pair: Pair, left: WithoutWord) -> str:
    opening = f"Without “{left.word}”, which does most to make the two sides alike,"
    if left.expected is not None:
        return f"{opening} it has {_against(pair.citations, left.expected)}."
    figures = f"{affinity_figure(pair.affinity)} to {affinity_figure(left.affinity)}"
    return f"{opening} their affinity goes from {figures}{'' if left.alike else ': they are no longer similar'}."


def unread_lists(pair: Pair, checked: int, hidden: float | None) -> str:
    if checked == pair.possible:
        return "Every list that bears on it was read in full."
    opening = f"With {chances_checked(checked, pair.possible)}"
    if checked < pair.checked:
        opening += " (some papers lack the title or identifier that the lists go by)"
    if hidden is None:
        return f"{opening}, the lists could hold any number of citations unseen."
    return (
        f"{opening}, citations at the expected rate in the rest would bring it to "
        f"{_against(round(pair.citations + hidden), pair.expected + hidden)}."
    )
