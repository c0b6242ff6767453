"""Two stored papers becoming one, with all that a person did on either."""

from msgspec.structs import replace

from ..corpus import Corpus
from ..errors import BadValueError
from ..identity.merging import ADDING_UP, merged
from ..identity.uniting import united
from ..model import Paper
from .category_sources import BY_PERSON, coded, coded_by_person, placed, sources_of
from .facets import Coding, coding, is_persons, source_of
from .fact_changes import FactChange, compared, fact_changes, list_changes
from .papers import is_same, renamed, with_earlier_record


def merge_papers(corpus: Corpus, keep: str, other: str) -> Corpus:
    """Merge ``other`` into ``keep``, whose id stays, and whose value holds where a person set a fact on both.

    Records of the other paper are taken for this one from now on.
    """
    first, gone = corpus.paper(keep), corpus.paper(other)
    if first is gone:
        raise BadValueError("", f"'{keep}' and '{other}' are one paper already", "Name two different papers.")
    lists, paper = corpus.lists_of(first.id), joined(first, gone)
    for references in corpus.lists_of(gone.id):
        lists = united(lists, replace(references, paper=first.id))
    corpus = corpus.replace(
        papers=(paper if each is first else each for each in corpus.papers if each is not gone),
        lists=(*(each for each in corpus.lists if each.paper not in (first.id, gone.id)), *lists),
    )
    return renamed(corpus, {gone.id: first.id})


def merge_preview(before: Corpus, after: Corpus, keep: str, other: str) -> tuple[FactChange, ...]:
    """What a merge changes in the paper that stays, and which of a person's values on the other one are dropped."""
    first, gone = before.paper(keep), before.paper(other)
    return (
        *fact_changes(first, after.paper(first.id), after.field),
        *list_changes(before.lists_of(first.id), after.lists_of(first.id)),
        *compared(first, gone, clashes(first, gone), after.field, held=True),
    )


def joined(first: Paper, gone: Paper, *, was_stored: bool = True) -> Paper:
    """Notes, keywords, categories and facet values add up."""
    single = tuple(name for name in first.set_by_person if name not in ADDING_UP)
    paper = categorised(merged(replace(first, set_by_person=single), gone), gone.categories, gone)
    facets, sources = dict[str, Coding](first.facets or {}), dict(first.facet_sources or {})
    for facet in dict.fromkeys((*(gone.facets or ()), *(gone.facet_sources or ()))):
        ours, theirs, values = is_persons(first, facet), is_persons(gone, facet), coding(gone, facet)
        if theirs > ours or (theirs == ours and facets.get(facet) is None):
            facets[facet], sources[facet] = values, source_of(gone, facet) or ""
        elif theirs == ours:
            facets[facet] = tuple(dict.fromkeys((*(facets[facet] or ()), *(values or ()))))
    paper = replace(
        paper,
        set_by_person=tuple(dict.fromkeys((*first.set_by_person, *gone.set_by_person))),
        facets={facet: values for facet, values in facets.items() if values is not None} or None,
        facet_sources={facet: source for facet, source in sources.items() if source} or None,
    )
    return with_earlier_record(paper, gone) if was_stored else paper


def clashes(one: Paper, other: Paper) -> list[str]:
    """The facts that a person set otherwise on each of two papers, of which only one value could stay."""
    both = (name for name in one.set_by_person if name in other.set_by_person and name not in ADDING_UP)
    return [name for name in both if not is_same(name, getattr(one, name), getattr(other, name))]


def categorised(paper: Paper, more: tuple[str, ...], coder: Paper | None = None) -> Paper:
    """The paper in more categories: those of another record of it, or else those that the person asked for."""
    if set(more) <= set(paper.categories):
        return paper
    if coder and not coded_by_person(coder):
        return placed(paper, (*paper.categories, *more), (*sources_of(paper), *sources_of(coder)))
    return coded(paper, (*paper.categories, *more), (coder and coder.categorised_by) or BY_PERSON, beside=True)
