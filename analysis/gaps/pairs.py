"""Every pair of categories with its status, and the ranked gaps among them."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ...corpus.errors import BadValueError
from ..affinity.scores import affinity_of
from ..arrays import Flags, Floats, Integers
from ..stats.significance import Verdict
from ..study import Study, per_settings
from ..wording.labels import VERDICTS, marks_of
from .hidden_citations import may_hide_citations
from .pair_table import dismissals, pair_table

Status = Literal["linked", "silent", "partly-checked", "unchecked"]


@dataclass(frozen=True)
class Pair:
    """Two categories, by id and with ``a < b``, and what joins them."""

    a: str
    b: str
    affinity: float
    status: Status
    citations: int
    possible: int
    checked: int
    shared_papers: int
    thin: bool
    gap: bool
    rank: int | None  # among the listed gaps, from 1
    a_papers: int
    b_papers: int
    note: str | None = None
    dismissed: bool = False
    similar: bool = False  # the affinity reaches the threshold
    expected: float = 0.0  # citations, by chance
    p_value: float | None = None  # of so few citations; None where nothing is expected
    q_value: float | None = None  # None where the pair is too small to tell
    verdict: Verdict = "untestable"
    under_cited: bool = False
    near_synonyms: bool = False
    joined_on_recheck: bool = False  # a gap but for the papers whose titles or longer keywords hold the terms
    may_hide_citations: bool = False  # unlinked, but a paper lacks the title or identifier that the lists go by
    unscored: tuple[str, ...] = ()  # those of the two that the affinity has nothing to go on for
    marks: tuple[str, ...] = ()  # a few words on each caveat, to show wherever the pair is

    @property
    def verdict_words(self) -> str:
        return VERDICTS[self.verdict]


def status_of(citations: int, possible: int, checked: int) -> Status:
    if citations:
        return "linked"
    if not checked:
        return "unchecked"
    return "silent" if checked == possible else "partly-checked"


@per_settings
def all_pairs(study: Study) -> tuple[Pair, ...]:
    """Every pair: the gaps first, in rank order, then the others by affinity."""
    return _pairs(study, pair_table(study).order)


def find_gaps(study: Study) -> tuple[Pair, ...]:
    """The listed gaps in rank order, thin ones last."""
    return pairs_where(study, pair_table(study).ranking.rank > 0)


def under_cited(study: Study) -> tuple[Pair, ...]:
    """Similar pairs that are linked, but significantly less and at most half as often as chance predicts."""
    return pairs_where(study, pair_table(study).under_cited)


def dismissed_gaps(study: Study) -> tuple[Pair, ...]:
    """The gaps that a person took off the list. The reason is each one's note."""
    return pairs_where(study, pair_table(study).ranking.gap & dismissals(study))


def rechecked_gaps(study: Study) -> tuple[Pair, ...]:
    """The pairs that would be gaps, but that the keyword recheck links or joins."""
    return pairs_where(study, pair_table(study).ranking.joined_on_recheck)


def pair_of(study: Study, a: str, b: str) -> Pair:
    """The pair of two categories, given by id or name in either order."""
    first, second = sorted(name if name in study.columns else study.corpus.category(name).id for name in (a, b))
    if first == second:
        raise BadValueError("", f"'{first}' is given twice", "Name two different categories.")
    table = pair_table(study)
    return pairs_where(study, (table.a == study.columns[first]) & (table.b == study.columns[second]))[0]


def pairs_where(study: Study, chosen: Flags) -> tuple[Pair, ...]:
    """The chosen rows of the pair table, in the order of ``all_pairs``."""
    order = pair_table(study).order
    return _pairs(study, order[chosen[order]])


def _pairs(study: Study, rows: Integers) -> tuple[Pair, ...]:
    columns, affinity = _columns(study, rows), affinity_of(study)
    unscored = {each.id for each, flag in zip(study.categories, affinity.scored(study), strict=True) if not flag}
    notes = {frozenset((note.a, note.b)): note.note for note in study.corpus.field.gap_notes}
    pairs = []
    for values in zip(*columns.values(), strict=True):
        facts = dict(zip(columns, values, strict=True))
        ids = (facts["a"], facts["b"])
        facts["unscored"] = tuple(name for name in ids if name in unscored) if unscored else ()
        facts["status"] = status_of(facts["citations"], facts["possible"], facts["checked"])
        pairs.append(Pair(**facts, note=notes.get(frozenset(ids)), marks=marks_of(facts, affinity.basis)))
    return tuple(pairs)


def _columns(study: Study, rows: Integers) -> dict[str, list[Any]]:
    table, counts = pair_table(study), study.counts
    a, b, ranking, ids = table.a[rows], table.b[rows], table.ranking, [each.id for each in study.categories]
    return {
        "a": [ids[column] for column in a.tolist()],
        "b": [ids[column] for column in b.tolist()],
        "affinity": table.affinity[rows].tolist(),
        "citations": counts.citations.both[a, b].tolist(),
        "possible": counts.possible.both[a, b].tolist(),
        "checked": counts.checked.both[a, b].tolist(),
        "shared_papers": counts.shared[a, b].tolist(),
        "thin": ranking.thin[rows].tolist(),
        "gap": ranking.gap[rows].tolist(),
        "rank": [rank or None for rank in ranking.rank[rows].tolist()],
        "a_papers": counts.shared[a, a].tolist(),
        "b_papers": counts.shared[b, b].tolist(),
        "dismissed": dismissals(study)[rows].tolist(),
        "similar": ranking.similar[rows].tolist(),
        "expected": table.expected[rows].tolist(),
        "p_value": _or_none(table.tests.p_value[rows]),
        "q_value": _or_none(table.tests.q_value[rows]),
        "verdict": table.tests.verdict[rows].tolist(),
        "under_cited": table.under_cited[rows].tolist(),
        "near_synonyms": table.near_synonyms[rows].tolist(),
        "joined_on_recheck": ranking.joined_on_recheck[rows].tolist(),
        "may_hide_citations": (may_hide_citations(study)[a, b] & (counts.citations.both[a, b] == 0)).tolist(),
    }


def _or_none(values: Floats) -> list[float | None]:
    return [None if absent else value for value, absent in zip(values.tolist(), np.isnan(values).tolist(), strict=True)]
