"""What a person is told when records are merged, or kept apart."""

from collections.abc import Iterator, Sequence

from ..errors import Notice
from ..identity.resemblance import overlap
from ..identity.same_paper import Match
from ..identity.versions import identifiers, is_preprint, standing, values_of
from ..model import Paper
from ..records import Record
from ..text import counted, title_key

_UNDO = "If they are two papers, run `litgap undo`."
_MOST_NAMED = 8


def some_of(names: Sequence[str]) -> str:
    return ", ".join(names[:_MOST_NAMED]) + (", …" if len(names) > _MOST_NAMED else "")


def of_merge(record: Record, known: Paper, match: Match) -> list[Notice]:
    """Nothing where the two plainly agree: the same identifiers, or the same title and no rival identifier."""
    paper = record.paper
    ours, theirs = set(identifiers(known)), set(identifiers(paper))
    schemes = {each.partition(":")[0] for each in theirs - ours}
    rivals = any(values_of(known, scheme) for scheme in schemes)
    unrelated = bool(ours and theirs) and ours.isdisjoint(theirs)
    both_titled = bool(known.title and paper.title)
    two_versions = (is_preprint(known) and standing(paper)) or (is_preprint(paper) and standing(known))
    if both_titled and two_versions and (theirs - ours or not theirs):
        what = "a preprint" if is_preprint(paper) else "the published version"
        message = f"“{paper.title}” is {what} of {known.id}, so the two were merged into one paper"
    elif rivals or unrelated:
        gained = ", ".join(sorted(theirs - ours))
        message = f"“{paper.title or known.title}” ({gained}) was merged with {known.id}, which has {match.why}"
    elif both_titled and _is_retitled(known, paper.title, match):
        message = f"“{paper.title}” was merged with {known.id}, “{known.title}”, which has {match.why}"
    else:
        return []
    return [Notice("merged", record.place, message, _UNDO)]


def _is_retitled(known: Paper, title: str, match: Match) -> bool:
    titles = (known.title, *known.other_titles)
    if match.by_title:
        return title_key(title) not in map(title_key, titles)
    return all(overlap(title, each) < 0.95 for each in titles)


def of_fusion(record: Record, kept: Paper, gone: Paper) -> Notice:
    message = f"This record shows that {kept.id} and {gone.id} are one paper, which keeps the first id"
    return Notice("merged", record.place, message, _UNDO)


def of_namesake(record: Record, known: Paper, match: Match) -> Notice:
    message = f"“{record.paper.title}” has {match.why} as {known.id}, but their {match.differs} differ: both are kept"
    if match.by_title:
        return Notice("same-title", record.place, message, "If they are one paper, remove one of them.")
    remedy = f"One of the two may have {match.shared} by mistake: correct it with `litgap edit`."
    return Notice("same-identifier", record.place, message, remedy)


def of_ambiguity(record: Record, first: Paper, second: Paper) -> Notice:
    message = f"This record fits both {first.id} and {second.id}, and was taken to be the first"
    return Notice("ambiguous", record.place, message, "If it is not, undo this, and give it a title and its own DOI.")


def of_new_papers(papers: Sequence[Paper]) -> Iterator[Notice]:
    if untitled := [paper.id for paper in papers if not paper.title]:
        message = f"{counted(len(untitled), 'paper')} went in with only an identifier: {some_of(untitled)}"
        yield Notice("only-identifier", "", message, "`litgap fetch` looks up the rest, or `litgap edit` sets it.")
    if undated := [paper.id for paper in papers if paper.title and not paper.first_date]:
        message = f"{counted(len(undated), 'paper')} went in with no year: {some_of(undated)}"
        remedy = "Until `litgap fetch` or `litgap edit` gives one, any other paper counts as able to cite it."
        yield Notice("no-year", "", message, remedy, "note")


def of_new_categories(names: Sequence[str], *, are_first: bool) -> Notice:
    """A field's first categories are expected. A later one may be a slip."""
    message = f"The field has {counted(len(names), 'new category', 'new categories')}: {some_of(names)}"
    remedy = "If one is a misspelling, run `litgap undo` and correct it."
    return Notice("new-categories", "", message, remedy, "note" if are_first else "warning")
