"""Records meeting a corpus: each becomes a new paper, or joins the one that it describes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..corpus import Corpus
from ..errors import Notice
from ..identity.merging import filled
from ..records import Reading, Record
from ..text import counted
from .applying import apply, carry_corrections
from .deciding import Action, decide, match, normalise
from .draft import Draft
from .telling import RecordResult, tell


@dataclass(frozen=True)
class Addition:
    """The corpus with the records in it. A notice of severity ``error`` names a record that could not be used."""

    corpus: Corpus
    outcomes: tuple[RecordResult, ...]
    findings: tuple[Notice, ...]
    description: str  # for the list of changes that can be undone

    def ids(self, action: Action) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.paper_id for each in self.outcomes if each.action == action))

    @property
    def summary(self) -> str:
        counts = Counter(each.action for each in self.outcomes)
        parts = {
            "new": counted(counts["new"], "new paper"),
            "merged": f"{counts['merged']:,} merged with a known paper",
            "edited": counted(counts["edited"], "edit"),
            "unchanged": f"{counts['unchanged']:,} already known",
        }
        said = ", ".join(text for action, text in parts.items() if action in counts)
        return f"{counted(len(self.outcomes), 'record')}: {said}." if said else "There was nothing to add."


def add_readings(
    corpus: Corpus, readings: Iterable[Reading], *, categories: Sequence[str] = (), to: str | None = None
) -> Addition:
    """Add what was read, in ``categories``. With ``to``, give the reference lists to that paper instead.

    The readings' own notices are not repeated in the result.
    """
    readings, draft, steps = tuple(readings), Draft(corpus), []
    asked = tuple(corpus.category(name).id for name in categories)
    owner = None if to is None else corpus.positions[corpus.paper(to).id]
    # One record at a time, since each may be of a paper that an earlier one brought.
    for incoming in normalise(readings, draft, as_lists=owner is not None):
        matches = match(incoming, draft)
        plan = decide(incoming, matches, draft, owner)
        steps.append(apply(plan, draft, asked))
    left_out = carry_corrections(steps, draft)
    outcomes, notices = tell(steps, left_out, draft)
    source = readings[0].source if len(readings) == 1 else counted(len(readings), "source")
    return Addition(draft.finished(), outcomes, notices, f"add {source}")


def fill_in(corpus: Corpus, records: Iterable[tuple[str, Record]]) -> Corpus:
    """Fill the blanks of the papers with these ids, and unite their lists. No stored fact changes."""
    draft = Draft(corpus)
    for paper_id, record in records:
        if (position := draft.positions.get(paper_id)) is not None:
            draft.change(position, filled(draft.papers[position], record.paper), record.lists)
    return draft.finished()
