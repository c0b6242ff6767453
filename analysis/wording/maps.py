"""The captions and tooltips of maps."""

from ...corpus.field import Category, Field
from ...corpus.text import chances_checked, counted, sentences
from ..gaps.pairs import Pair
from ..study import Study
from .findings import GRADES
from .labels import affinity_figure, amount, set_off


def pair_name(study: Study, pair: Pair) -> str:
    return " and ".join(set_off(study.categories[study.columns[each]].label) for each in (pair.a, pair.b))


def pair_facts(pair: Pair, grade: str | None = None) -> str:
    """A pair's status, counts and sizes, which go wherever it is shown."""
    status = counted(pair.citations, "citation") if pair.citations else pair.status.replace("-", " ")
    parts = (
        *([GRADES[grade]] if grade else []),
        status,
        *([f"{amount(pair.expected)} expected"] if grade and pair.p_value is not None else []),
        chances_checked(pair.checked, pair.possible),
        f"affinity {affinity_figure(pair.affinity)}",
        f"{pair.a_papers:,} and {pair.b_papers:,} papers",
        *pair.marks,
    )
    return " · ".join(parts)


def dated(study: Study) -> str | None:
    return f"As of {study.as_of}." if study.as_of else None


def category_facts(field: Field, category: Category, papers: int, unread: int) -> str:
    causes = "; ".join(cause.title for cause in field.root_causes if category.root_causes.get(cause.id))
    parts = (
        counted(papers, "paper"),
        unread and f"{unread:,} without a complete reference list",
        field.root_causes and (causes or "no root cause"),
        next((stage.title for stage in field.stages if stage.id == category.stage), None),
    )
    return " · ".join(str(part) for part in parts if part)


def categories_left_out(study: Study, shown: int, wanted: int) -> str | None:
    total = len(study.categories)
    if shown == total:
        return None
    empty = int((study.counts.shared.diagonal() == 0).sum())
    reasons = (
        (empty, "with no paper"),
        (total - empty - wanted, "filtered out"),
        (wanted - shown, "too small to fit"),
    )
    why = ", ".join(f"{number:,} {reason}" for number, reason in reasons if number)
    return f"{shown:,} of {total:,} categories are shown ({why})."


def links_left_out(drawn: int, linked: int) -> str:
    if not linked:
        return "No citation joins two of these categories."
    if drawn == linked:
        return f"Citations join {counted(linked, 'pair')} of categories, drawn as solid lines."
    return (
        f"Citations join {counted(linked, 'pair')} of categories, and solid lines show {drawn:,}, the strongest: "
        "two categories with no line may still cite each other."
    )


def findings_left_out(drawn: int, listed: int, thin: int) -> str:
    some = counted(listed, "similar pair") if drawn == listed else f"the first {drawn:,} of {listed:,} similar pairs"
    return sentences(
        f"Broken lines show {some} with few citations or none." if drawn else None if thin else "No pair is a finding.",
        f"Left out as too thin to tell: {counted(thin, 'pair')}." if thin else None,
    )


def unread_papers(study: Study) -> str | None:
    unread = int((study.timeline.covered < 0).sum())
    verb = "has" if unread == 1 else "have"
    return f"{counted(unread, 'paper')} {verb} no complete reference list, so may cite more." if unread else None
