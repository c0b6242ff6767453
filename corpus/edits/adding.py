"""Records meeting a corpus: each becomes a new paper, or joins the one that it describes."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ..corpus import Corpus
from ..errors import BadValueError, Notice
from ..identity.merging import filled, without_identifiers
from ..identity.versions import identifiers
from ..records import Reading, Record
from ..text import counted
from .applying import apply, finish, fuse_twins
from .deciding import Choice, Wishes, decide, match, normalise
from .draft import Draft
from .joining import clashes
from .papers import sorted_by_queries
from .telling import Action, RecordResult, of_looked_up, of_twins, tell

CHOICES: Mapping[Choice, str] = {
    "merge": "Merge",
    "apart": "Add as a paper of its own",
    "skip": "Skip",
    "overwrite": "Merge, and take its values over mine",
}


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
            "skipped": f"{counts['skipped']:,} skipped",
        }
        said = ", ".join(text for action, text in parts.items() if action in counts)
        if held := sum(len(each.held) for each in self.outcomes):
            said += f"; {counted(held, 'value')} that you set {'stays' if held == 1 else 'stay'}"
        return f"{counted(len(self.outcomes), 'record')}: {said}." if said else "There was nothing to add."


def add_readings(
    corpus: Corpus,
    readings: Iterable[Reading],
    *,
    categories: Sequence[str] = (),
    to: str | None = None,
    choices: Mapping[int, Choice] | None = None,
    only_new: bool = False,
    whole: bool = False,
    replace_lists: bool = False,
) -> Addition:
    """Add what was read, in ``categories``; with ``only_new``, known papers keep the categories that they have.

    ``choices`` says what to do with a record, by its number in the result, where litgap's own plan is wrong. With
    ``to``, the reference lists go to that paper instead, beside its others or with ``replace_lists`` in their place.
    ``whole`` is the person's word that the lists are whole. The readings' own notices are not repeated in the result.
    """
    if strange := set((choices or {}).values()) - CHOICES.keys():
        raise BadValueError("", f"'{min(strange)}' is no choice", f"Use one of: {', '.join(CHOICES)}.")
    asked = tuple(corpus.category(name).id for name in categories)
    owner = None if to is None else corpus.positions[corpus.paper(to).id]
    wishes = Wishes(asked, owner, choices or {}, only_new, whole, replace_lists and owner is not None)
    readings, draft, steps = tuple(readings), Draft(corpus), []
    # One record at a time, since each may be of a paper that an earlier one brought.
    for incoming in normalise(readings, draft, wishes):
        matches = match(incoming, draft)
        plan = decide(incoming, matches, draft, wishes)
        steps.append(apply(plan, draft, wishes))
    after, late = finish(steps, draft)
    outcomes, notices = tell(steps, draft, after)
    source = readings[0].source if len(readings) == 1 else counted(len(readings), "source")
    return Addition(after, outcomes, (*notices, *late), f"add {source}")


def fill_in(corpus: Corpus, records: Iterable[tuple[str, Record]]) -> Addition:
    """Fill the blanks of the papers with these ids, and unite their lists. No stored fact changes.

    Two papers that turn out to be one are merged, and either id then finds it.
    """
    draft, notices, filled_in = Draft(corpus), list[Notice](), []
    for paper_id, record in records:
        if paper_id not in draft.positions:
            continue
        known = draft.papers[position := draft.final(draft.positions[paper_id])]
        paper = filled(known, record.paper)
        # Two papers with one identifier would leave the resolver to guess which of them is cited.
        gained = set(identifiers(paper)) - set(identifiers(known))
        for each in draft.index.compare(paper) if paper != known else ():
            other = draft.papers[each.position]
            if other is not known and (each.differs or clashes(known, other)):
                taken = gained.intersection(identifiers(other))
                paper = without_identifiers(paper, taken)
                notices += of_looked_up(paper, other, each, taken) if taken or not known.title else ()
        draft.change(position, paper, record.lists)
        notices += (of_twins(paper_id, *twins) for twins in fuse_twins(position, known, draft))
        filled_in.append(position)
    after = sorted_by_queries(draft.finished(), {draft.paper_at(position).id for position in filled_in})
    return Addition(after, (), tuple(notices), "fill in papers")
