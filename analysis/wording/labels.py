"""Verdicts and figures, as every front end shows them."""

from typing import Any

from ...corpus.text import counted

_VERDICTS = {  # in a sentence, and in a narrow column
    "untestable": ("cannot be tested", "untestable"),
    "too-small": ("too small to tell", "too small"),
    "fewer": ("fewer than chance", "below chance"),
    "more": ("more than chance", "above chance"),
    "as-chance": ("within chance", "within chance"),
}
VERDICTS, SHORT_VERDICTS = ({verdict: labels[form] for verdict, labels in _VERDICTS.items()} for form in (0, 1))


def marks_of(pair: dict[str, Any], basis: str) -> tuple[str, ...]:
    """A few words on each caveat of a pair, to show wherever the pair is."""
    marks = (
        pair["unscored"] and f"not scored by {basis}",
        pair["may_hide_citations"] and "citations may be hidden",
        pair["near_synonyms"] and "near-synonyms?",
        pair["joined_on_recheck"] and "joined on recheck",
        pair["shared_papers"] and f"shares {counted(pair['shared_papers'], 'paper')}",
        pair["under_cited"] and "under-cited",
        pair["dismissed"] and "dismissed",
    )
    return tuple(filter(None, marks))


def set_off(name: str) -> str:
    """A category's name for a sentence, where a comma in it would read as a list.

    >>> f"{set_off('ice, snow')} and {set_off('Rain')}"
    '“ice, snow” and Rain'
    """
    return f"“{name}”" if "," in name else name


def affinity_figure(affinity: float) -> str:
    """Two decimals, or as many as it takes to show which side of 0 the affinity is on."""
    decimals = next((places for places in range(2, 10) if round(affinity, places)), 2)
    return f"{affinity:.{decimals}f}"


def amount(expected: float) -> str:
    """An expected count, with no more digits than it deserves."""
    if 0 < expected < 0.01:
        return "<0.01"
    return f"{expected:,.{0 if expected >= 100 or not expected else 1 if expected >= 0.095 else 2}f}"


def probability(name: str, value: float) -> str:
    """``p = 0.031`` or ``p < 0.0001``."""
    if value > 0.99:
        return f"{name} > 0.99"
    return f"{name} < 0.0001" if value < 0.0001 else f"{name} = {value:.{1 if value < 0.001 else 2}g}"
