"""The decisions that screening tools write into their exports. A doubtful or disputed one is no decision."""

import re
from collections.abc import Iterable
from typing import Literal
from unicodedata import normalize

from msgspec.structs import replace

from ..records import Record

Decision = Literal["included", "excluded"]

_WORDS: dict[str, Decision] = {
    **dict.fromkeys(("1", "yes", "y", "true", "include", "included", "relevant"), "included"),
    **dict.fromkeys(("no", "n", "false", "exclude", "excluded", "irrelevant", "not relevant"), "excluded"),
}
_NUMBER = re.compile(r"^(-?[01])(?:[.,]0+)?(?:e\+0+)?$")
_ASREVIEW = re.compile(r"ASReview_(relevant|irrelevant|not_seen)\b[;,]?")
_RAYYAN = re.compile(r"RAYYAN-INCLUSION: ?\{?((?:[^{}|\n]){0,2000})\}?(?: ?\|)?")
_RAYYAN_VOTE = re.compile(r"=> ?\W{0,2}(\w+)")
_RAYYAN_REASON = re.compile(r"RAYYAN-EXCLUSION-REASONS: ?([^|\n]*)\|?")


def agreed(votes: Iterable[str], *, against: str = "0") -> Decision | None:
    """``against`` is the number that excludes: 0 for ASReview, and -1 for Abstrackr, whose 0 means maybe."""
    said = (_NUMBER.sub(r"\1", normalize("NFKC", vote).strip().lower()) for vote in votes)
    decisions: set[Decision | None] = {"excluded" if vote == against else _WORDS.get(vote) for vote in said if vote}
    return decisions.pop() if len(decisions) == 1 else None


def has_label(text: str) -> bool:
    return "ASReview_" in text or "RAYYAN-" in text


def labelled(record: Record) -> Record:
    """With the labels in its notes or keywords taken out, and made its decision."""
    paper, notes = record.paper, record.paper.notes or ""
    text = "\n".join((notes, *paper.keywords))
    if not has_label(text):
        return record
    votes = _ASREVIEW.findall(text) or _RAYYAN_VOTE.findall(" ".join(_RAYYAN.findall(text)))
    decision = record.decision or agreed(votes)
    if decision == "excluded" and (reason := _RAYYAN_REASON.search(notes)):
        record, notes = replace(record, reason=reason[1].strip() or None), _RAYYAN_REASON.sub("", notes)
    notes = _ASREVIEW.sub("", _RAYYAN.sub("", notes) if decision else notes)
    keywords = tuple(each for each in paper.keywords if not has_label(each))
    return replace(
        record, paper=replace(paper, notes=notes.strip(" |\n") or None, keywords=keywords), decision=decision
    )
