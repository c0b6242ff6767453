"""Pairs in plain words, the same for the command line, the app and the report."""

from collections.abc import Iterable
from typing import Any

from ...corpus.text import counted
from ..affinity.scores import affinity_of, affinity_rule
from ..gaps.pair_table import dismissals, pair_table
from ..gaps.pairs import Pair
from ..stats.null_model import has_enough_categories, null_model
from ..stats.significance import least_testable
from ..study import Study
from .labels import amount, probability, set_off

_FEW_PAIRS = 6  # four categories
_TOO_FEW_CATEGORIES = "with fewer than four categories, this cannot be tested against chance"


def scope(study: Study) -> str:
    among = f"Among these {len(study.corpus.papers):,} papers" if len(study.corpus.papers) > 1 else "In this corpus"
    return among + (f" (as of {study.as_of})" if study.as_of else "")


def joined(study: Study, pair: Pair) -> str:
    """The opening of a sentence on a pair: its scope, its citations and its sides."""
    a, b = (set_off(study.categories[study.columns[name]].title) for name in (pair.a, pair.b))
    joins = counted(pair.citations, "citation joins", "citations join") if pair.citations else "no citation joins"
    if pair.may_hide_citations or (not pair.citations and pair.possible and not pair.checked):
        joins = "no known citation joins"
    shared = f", which share {counted(pair.shared_papers, 'paper')}" if pair.shared_papers else ""
    return f"{scope(study)}, {joins} {a} ({counted(pair.a_papers, 'paper')}) and {b} ({pair.b_papers:,}){shared}"


def dispersion_of(study: Study, pair: Pair) -> float:
    return float(null_model(study).dispersion[study.columns[pair.a], study.columns[pair.b]])


def gap_sentence(study: Study, pair: Pair) -> str:
    """One sentence on any pair, with its scope, fit to paste into a paper."""
    clauses = [joined(study, pair), _checked(pair)]
    if pair.possible:
        clauses.append(_against_chance(pair) if has_enough_categories(study) else _TOO_FEW_CATEGORIES)
    if pair.may_hide_citations:
        clauses.append("a citation may be hidden, as a paper lacks the title or identifier that the lists go by")
    if pair.joined_on_recheck:
        clauses.append("but papers with these terms in their titles or keywords do join them")
    return "; ".join(clauses) + "."


def _checked(pair: Pair) -> str:
    if not pair.possible:
        return "neither had a chance to cite the other"
    chances = counted(pair.possible, "chance")
    return f"{pair.checked:,} of {chances} {'was' if 1 in (pair.possible, pair.checked) else 'were'} checked"


def _against_chance(pair: Pair) -> str:
    if pair.verdict == "untestable":
        return "this cannot be tested against chance, which predicts none"
    if pair.verdict == "too-small":
        return "too few to tell from chance"
    expected = amount(pair.expected).replace("<", "under ")
    if pair.verdict == "more":
        return f"more than chance predicts ({expected})"
    if pair.verdict == "fewer":
        return f"fewer than chance predicts ({expected}; {probability('q', pair.q_value or 0)})"
    if pair.citations < pair.expected:
        return f"chance predicts {expected}, and the shortfall is not significant"
    return f"chance predicts {expected}"


def chance_sentence(study: Study, pair: Pair) -> str:
    """Whether the pair has fewer citations than chance predicts, with the figures."""
    if not has_enough_categories(study):
        return f"{_TOO_FEW_CATEGORIES.capitalize()}."
    if pair.p_value is None:
        return (
            "This cannot be tested: chance predicts no citation here, given the dates, the unread lists and how "
            "much these papers cite, and are cited by, other categories."
        )
    found = counted(pair.citations, "was found", "were found") if pair.citations else "none was found"
    opening = f"Chance predicts {amount(pair.expected).replace('<', 'under ')} citations, and {found}"
    if pair.verdict == "more":
        return f"{opening}: more than chance."
    if pair.q_value is None:
        return (
            f"{opening} ({probability('p', pair.p_value)}). The pair is too small to tell: even silence would "
            f"surprise only where about {amount(least_testable(dispersion_of(study, pair)))} or more are expected."
        )
    opening += f" ({probability('p', pair.p_value)}; {probability('q', pair.q_value)} allowing for the pairs tested)"
    if pair.verdict == "fewer":
        return f"{opening}: fewer than chance."
    return f"{opening}: not significantly fewer than chance."


def gaps_summary(study: Study) -> str:
    """How many gaps there are, by what rule, and how many of them stand out from chance."""
    table = pair_table(study)
    ranking, listed = table.ranking, table.ranking.rank > 0
    gaps, thin = int(listed.sum()), int((listed & ranking.thin).sum())
    which = f"{thin:,} of them with" if gaps > 1 else "it has"
    sentences = [
        f"{counted(gaps, 'gap') if gaps else 'No gap'} among {counted(len(listed), 'pair')} of categories, at a "
        f"{affinity_rule(study)}{f'; {which} too little evidence' if thin else ''}."
    ]
    if gaps:
        verdicts = table.tests.verdict[listed].tolist()
        if fewer := verdicts.count("fewer"):
            sentences.append(f"The silence is significant for {counted(fewer, 'gap')}.")
        elif "as-chance" in verdicts:
            sentences.append("For none is the silence significant." if gaps > 1 else "Its silence is not significant.")
        else:
            sentences.append(f"{'It is too small' if gaps == 1 else 'None is large enough'} to tell from chance.")
    elif not affinity_of(study).coded and 0 < len(listed) <= _FEW_PAIRS and not ranking.similar.any():
        sentences.append(
            "This affinity is relative to the corpus, so with so few categories no pair may come out alike."
        )
    if joined := int(ranking.joined_on_recheck.sum()):
        sentences.append(
            f"{counted(joined, 'more pair is', 'more pairs are')} off the list, because papers with the terms in "
            "their titles, or in longer keywords, join the two sides."
        )
    if dismissed := int((ranking.gap & dismissals(study)).sum()):
        sentences.append(f"{counted(dismissed, 'gap was', 'gaps were')} dismissed.")
    return " ".join(sentences)


def verdict_key(study: Study) -> str:
    """How to read the expected citations in a table of pairs."""
    return (
        "Expected is the citations that the rest of the corpus predicts. No silence can be significant below "
        f"{amount(least_testable(null_model(study).clumping))}, and most pairs need somewhat more."
    )


def thin_rule(study: Study) -> str:
    """When a gap has too little evidence, to follow the word "with"."""
    rule = f"fewer than {counted(study.scoring.min_checked, 'checked chance')}"
    if affinity_of(study).coded:
        return rule
    return f"{rule}, or fewer than {study.scoring.min_expected:g} citations expected by chance"


def pair_records(study: Study, pairs: Iterable[Pair]) -> list[dict[str, Any]]:
    """The JSON of pairs. Whatever says more about a pair adds keys to its record."""
    names = {category.id: category.title for category in study.categories}
    return [
        vars(pair) | {"a_name": names[pair.a], "b_name": names[pair.b], "sentence": gap_sentence(study, pair)}
        for pair in pairs
    ]
