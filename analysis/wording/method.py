"""The method in words, with the settings in force, for reports and for a paper's methods section."""

from dataclasses import dataclass

from ...corpus.text import counted
from ..affinity.scores import affinity_of, affinity_rule
from ..gaps.pair_table import pair_table
from ..gaps.recheck import has_terms
from ..stats.null_model import null_model
from ..stats.robustness import robustness_method
from ..stats.significance import LEVEL, least_testable
from ..study import Study
from ..views.overview import census
from .labels import amount
from .pairs import thin_rule

_CAMPS = (
    "Camps are groups of text topics that cite inside the group. One half of the citing papers drew them, and the "
    "other half tested them and gave the counts."
)


@dataclass(frozen=True)
class MethodSection:
    title: str
    text: str


def settings_in_force(study: Study) -> tuple[tuple[str, str], ...]:
    """Each setting that bears on the results, by name."""
    affinity = affinity_of(study)
    settings = [("Affinity", affinity.name), ("Similar", affinity_rule(study)), *affinity.settings(study)]
    settings += [("Too little evidence", thin_rule(study)), ("False discovery rate", f"{LEVEL:.0%}")]
    return (*settings, *([("As of", study.as_of)] if study.as_of else []))


def method_text(study: Study) -> tuple[MethodSection, ...]:
    """How the results were reached, and what they do not show."""
    sections = {
        "Affinity": f"{_affinity(study)} A pair is similar at a {affinity_rule(study)}.",
        "Chances and status": (
            "A chance is an ordered pair of papers, one from each category, where the cited paper was public no "
            "later than the citing one was written. It is checked if a complete reference list of the citing paper "
            "covers it. A pair is linked by one citation either way. With none, it is silent if every chance is "
            "checked, partly checked if some are, and unchecked if none is."
        ),
        "Gaps": (
            "A gap is a similar pair that had a chance, is not linked and shares no paper. Gaps rank by affinity, "
            f"then by checked chances. Those with {thin_rule(study)} come last, as too little evidence."
            f"{_recheck(study)}"
        ),
        "Against chance": _against_chance(study),
        "Findings": f"{_findings(study)} {_CAMPS}",
        "Fragmentation": (
            "Citations inside a category are compared with the same count when the papers' categories are shuffled, "
            "and with what dates and totals predict. The citations of all similar pairs together are compared with "
            "what the citations between categories predict."
        ),
        "Robustness": robustness_method(study),
        "Limits": (
            "A gap is a statement about these papers and these categories, not about the whole literature. A "
            "citation shows awareness, not agreement or use, and its absence does not show that one is owed. "
            "Expected citations know nothing of journals, languages or research groups."
        ),
    }
    return tuple(MethodSection(title, text) for title, text in sections.items())


def methods_paragraph(study: Study) -> str:
    """A paragraph to adapt for a methods section."""
    facts = census(study)
    return (
        f"We used litgap to study {counted(facts.papers, 'paper')} in "
        f"{counted(facts.categories, 'category', 'categories')}{f', as of {study.as_of}' if study.as_of else ''}. "
        f"Reference lists were available for {facts.lists_read:,} of them, and gave "
        f"{counted(facts.citations, 'citation')} within the corpus. {_affinity(study)} We called a pair of "
        f"categories a gap if it had a {affinity_rule(study)}, shared no paper, and was joined by no citation "
        f"although the dates allowed one. We set apart gaps with {thin_rule(study)}; a chance is a pair of papers "
        f"whose dates allow a citation, and is checked if a complete reference list covers it.{_recheck(study)} "
        f"Expected citations came from a null model that allows for {_allowed_for(study)}, with the pair under test "
        "left out. One-sided p-values allowed for the clumping of citations by paper, and were corrected by the "
        f"Benjamini–Hochberg procedure at a false discovery rate of {LEVEL:.0%}. {_findings(study)}"
    )


def _allowed_for(study: Study) -> str:
    likeness = "how alike two papers' words are, " * affinity_of(study).allows_for_likeness
    return (
        f"dates, each paper's citations made and received, the liking for recent work, {likeness}and each category's "
        "liking for itself"
    )


def _findings(study: Study) -> str:
    return (
        f"A similar pair with at most half of {study.scoring.min_expected:g} or more expected citations was checked "
        "against other words for its sides, the loss of its weightiest paper or author, each half of the citing "
        "papers, topics from other seeds, unread lists, and the loss of its most shared word, wherever these applied. "
        f"If none explained the shortfall, it was graded firm at q < {LEVEL:g}, and otherwise suggestive."
    )


def _affinity(study: Study) -> str:
    return f"The affinity of two categories is {affinity_of(study).method(study)}."


def _recheck(study: Study) -> str:
    if not has_terms(study):
        return ""
    return (
        " A pair of keyword categories is no gap if a paper or a citation joins it once each side also holds the "
        "papers with its term in their title or in a longer keyword."
    )


def _against_chance(study: Study) -> str:
    table, clumping = pair_table(study), null_model(study).clumping
    tested, similar = table.tests.q_value >= 0, table.alike
    clumps = f", and by a factor of {clumping:.2f} for clumping by paper" if clumping > 1 else ""
    return (
        f"A pair's expected citations are what the rest of the corpus predicts, allowing for {_allowed_for(study)}. "
        "Nothing is expected of an unread list. Counts are taken as negative binomial: the variance is widened for "
        f"the uncertainty of the prediction{clumps}. The p-value is the "
        "probability of so few citations or fewer. A pair is too small to tell unless at least "
        f"{amount(least_testable(clumping))} are expected. The p-values of the larger pairs are corrected by "
        f"the Benjamini–Hochberg procedure at a false discovery rate of {LEVEL:.0%}, separately for the similar ones "
        f"({(tested & similar).sum():,}) and the others ({(tested & ~similar).sum():,}). A similar pair is "
        "under-cited if it is linked, but significantly less and at most half as often as expected."
    )
