"""Findings in words that are fit to paste: each is about one corpus, and says how sure it is."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from ...corpus.errors import Remedy
from ...corpus.text import counted, listed
from ..affinity.scores import affinity_of
from ..arrays import Flags
from ..gaps.pair_table import dismissals, pair_table
from ..gaps.pairs import Pair, pairs_where
from ..stats.null_model import has_enough_categories
from ..stats.significance import LEVEL, at_most
from ..study import Study
from . import checks
from .labels import affinity_figure, amount, probability
from .pairs import dispersion_of, gap_sentence, joined, scope

if TYPE_CHECKING:
    from ..gaps.checks import Check

FITTING = "Working out expected citations"
GRADES = {"firm": "Firm", "suggestive": "Suggestive", "thin": "Too thin to tell", "explained": "Explained away"}
GRADE_MEANINGS = {
    "firm": "At most half the expected citations, beyond what chance explains, and no check knocks it down.",
    "suggestive": "At most half the expected citations, and no check knocks it down, but chance could explain it.",
    "thin": "Too few citations are expected to tell. These are leads, not findings.",
    "explained": "It falls short, but a check knocks it down.",
}
CHECK_OUTCOMES = {True: "holds", False: "falls", None: "inconclusive"}
TO_THE_MATRIX = Remedy("An evidence gap map needs no citations: it shows which combinations no paper covers.", "matrix")
_OPENALEX = (
    "{lists} from OpenAlex, which drops the references that it cannot match. They count as read, so a citation may "
    "be missing."
)
_AFTER_FALLING = {
    checks.OTHER_WORDS: "Put the papers that use other words into these categories, and look again.",
    checks.ONE_PAPER: "Read that work, and see whether the other side had any reason to cite it.",
    checks.HALVES: "More citing papers on both sides would show which half is typical.",
    checks.OTHER_TOPICS: "Define both sides yourself, by a query or by coding the papers, and look again.",
    checks.UNREAD_LISTS: "Add the whole reference lists, and the papers' identifiers, that are missing on both sides.",
    checks.ONE_WORD: "Read a few papers of each side, and see whether they mean the same by it.",
    checks.OUTSIDE: "Screen the outside papers that cite both sides, and look again with them in the corpus.",
}
_FAINT = 0.1  # a measured affinity
_GROWTH = np.array([1.5, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100])


def pair_sentence(study: Study, pair: Pair, grade: str, fell: "Check | None") -> str:
    if grade == "thin" or pair.p_value is None:
        return f"{gap_sentence(study, pair)} {fell.detail}" if fell else gap_sentence(study, pair)
    source = "papers this alike elsewhere in the corpus" if affinity_of(study).allows_for_likeness else None
    expected = amount(pair.expected)
    opening = f"{joined(study, pair)}, where {f'{source} predict' if source else 'the rest of the corpus predicts'}"
    if fell:
        return f"{opening} {expected}, but the shortfall does not hold up. {fell.detail}"
    figure = probability("p", pair.p_value) if pair.q_value is None else probability("q", pair.q_value)
    doubt = "" if grade == "firm" else "; chance could explain the shortfall"
    return f"{opening} {expected}{doubt} ({figure}).{_how_alike(study, pair)}"


def _how_alike(study: Study, pair: Pair) -> str:
    """A grade says nothing of whether the sides owe each other a citation, so a weak claim to that is said with it."""
    figure = f"(affinity {affinity_figure(pair.affinity)})"
    if not pair.similar:
        return f" They count as similar only because one is among the other's nearest categories {figure}."
    return f" They are only faintly alike {figure}." if pair.affinity < _FAINT and not affinity_of(study).coded else ""


def would_settle(study: Study, pair: Pair, grade: str, fell: "Check | None") -> str:
    if fell:
        return _AFTER_FALLING[fell.name]
    if grade == "firm":
        return "Search beyond this corpus for papers that cite both sides: if there are few, it holds more widely."
    if not has_enough_categories(study):
        return "Sort the papers into four categories or more, so that the others can show what to expect."
    unread = "Add the reference lists that are missing. " if pair.checked < pair.possible else ""
    if not pair.expected:
        return f"{unread}It needs more papers on both sides that cite, and are cited by, other categories."
    times = growth_needed(study, pair)
    return f"{unread}If the shortfall is real, it would show in a corpus with {times} times as many citations."


def growth_needed(study: Study, pair: Pair) -> str:
    """How many times larger a corpus would show the shortfall of a pair that expects some citations."""
    tests = max(1, int(np.isfinite(pair_table(study).tests.q_value[pair_table(study).alike]).sum()))
    found = (pair.citations * _GROWTH).astype(np.int64)
    shown = _GROWTH[at_most(found, pair.expected * _GROWTH, dispersion_of(study, pair)) < LEVEL / tests]
    return f"about {shown[0]:g}" if len(shown) else f"over {_GROWTH[-1]:g}"


def summary(study: Study, camps: int, grades: Sequence[str], tested: int, too_few: bool) -> str:
    table = pair_table(study)
    firm, suggestive, thin, explained = map(grades.count, GRADES)
    alike, sentences = int(table.alike.sum()), []
    unscored = int(np.count_nonzero(study.counts.shared.diagonal()[~affinity_of(study).scored(study)]))
    known = "known " * bool((table.ranking.rank > 0)[study.counts.checked.both[table.a, table.b] == 0].any())
    if camps:
        divided = (
            f"citations divide the field into {camps} camps" if camps > 1 else "one camp stands apart from the rest"
        )
        sentences.append(f"{scope(study)}, {divided}.")
    if not has_enough_categories(study):
        sentences.append("No pair can be tested: that takes four categories with papers, to show what to expect.")
        sentences += [f"{joined(study, pair)}." for pair in pairs_where(study, table.alike & ~table.ranking.gap)[:3]]
    elif not alike:
        sentences.append("No two categories are similar, so there is no pair to test.")
    elif not study.corpus.lists:
        sentences.append(f"{scope(study)}, whether similar categories cite each other is unknown: no list was read.")
    elif not tested:
        most = float(table.expected[table.alike].max())
        why = f"more than {amount(most)} citations, and even none at all would be no surprise" if most else "a citation"
        sentences.append(f"{_too_few(study)} to show a gap between two categories: no similar pair expects {why}.")
        if thin:
            joins = f"that no {known}citation joins"
            uncited = counted(thin, f"similar pair {joins} is a lead", f"similar pairs {joins} are leads")
            sentences.append(f"The {uncited} to follow up.")
    else:
        pairs = f"{counted(firm, 'similar pair falls', 'similar pairs fall') if firm else 'no similar pair falls'}"
        sentences.append(
            f"{pairs.capitalize() if camps else f'{scope(study)}, {pairs}'} firmly short of the citations expected."
        )
        others = [
            suggestive and counted(suggestive, "is suggestive", "are suggestive"),
            explained and counted(explained, "is explained away", "are explained away"),
            thin and f"{thin:,} with no {known}citation {'is' if thin == 1 else 'are'} too thin to tell",
        ]
        rest = f"; {listed([each for each in others if each])}" if any(others) else ""
        enough = f"{'only ' * too_few}{counted(tested, 'expects', 'expect')} enough to be tested"
        sentences.append(f"Of {counted(alike, 'similar pair')}, {enough}{rest}.")
    if unscored and _compared(study).sum() < len(study.corpus.papers) / 2:
        affinity = affinity_of(study)
        sentences.append(
            f"{counted(unscored, 'category is', 'categories are')} not scored by {affinity.basis}, and so similar to "
            f"none. {affinity.remedy}"
        )
    if dismissed := int((table.alike & dismissals(study)).sum()):
        sentences.append(f"{counted(dismissed, 'pair was', 'pairs were')} dismissed.")
    return " ".join(sentences)


def _compared(study: Study) -> Flags:
    """The papers of the categories that the affinity can score."""
    flags: Flags = study.membership @ affinity_of(study).scored(study).astype(np.int64) > 0
    return flags


def _too_few(study: Study) -> str:
    """Where most papers take no part, the corpus's size is not to blame."""
    compared, links, papers = _compared(study), study.citations, len(study.corpus.papers)
    if compared.sum() >= papers / 2:
        return f"These {counted(papers, 'paper')}, with {counted(len(links), 'citation')} among them, are too few"
    among = counted(int((compared[links.citing] & compared[links.cited]).sum()), "citation")
    return (
        f"The categories that can be compared hold only {compared.sum():,} of these {papers:,} papers, with {among} "
        "among them. That is too few"
    )


def caveats(study: Study) -> tuple[str, ...]:
    """The field's own caveat, and that of its sources."""
    lists = len({each.paper for each in study.corpus.lists if each.source.casefold().startswith("openalex")})
    openalex = _OPENALEX.format(lists=counted(lists, "reference list comes", "reference lists come")) if lists else None
    return tuple(filter(None, (study.corpus.field.caveat, openalex)))
