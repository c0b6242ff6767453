"""What is doubtful or unknown in a corpus that opens, each with its place and remedy."""

from collections.abc import Iterator

import numpy as np

from ...corpus.corpus import FIELD_FILE, PAPERS_FILE, REFERENCES_FILE
from ...corpus.edits.papers import future_year
from ...corpus.errors import LitgapError, Notice, Remedy, at_most
from ...corpus.identity.resemblance import is_distinctive
from ...corpus.identity.same_paper import PaperIndex
from ...corpus.identity.versions import unread_version
from ...corpus.model import Paper
from ...corpus.query import parse_query
from ...kg.reach import only_scheme, out_of_reach
from ..study import Study

_EACH_KIND = 20
_FILL = "Look it up, or type it in."


def check_corpus(study: Study, most: int | None = _EACH_KIND) -> tuple[Notice, ...]:
    """The notices, with no more than ``most`` of one kind and then a count of the rest."""
    origin = study.corpus.origin
    found = [
        each for check in (_twins, _papers, _lists, _reach, _dates, _categories, _queries) for each in check(study)
    ]
    notices = at_most(most, [*(origin.warnings if origin else ()), *found], Remedy("List them all.", "check --all"))
    return tuple(sorted(notices, key=lambda notice: notice.severity == "note"))


def _place(paper: Paper, file: str = PAPERS_FILE) -> str:
    return f"{file}, paper {paper.id}"


def _twins(study: Study) -> Iterator[Notice]:
    earlier = PaperIndex()
    remedy = Remedy("If they are one paper, merge them; if not, correct it.", "merge", "edit")
    for paper in study.corpus.papers:
        for match in earlier.compare(paper)[:1]:
            if not (match.differs and match.by_title) or is_distinctive(paper.title):
                message = f"It has {match.why} as {earlier.papers[match.position].id}"
                yield Notice("possible-duplicate", _place(paper), message, remedy)
        earlier.append(paper)


def _papers(study: Study) -> Iterator[Notice]:
    for paper in study.corpus.papers:
        if paper.retracted:
            yield Notice("retracted", _place(paper), "It has been retracted", "Remove it, or say so where you use it.")
        if not paper.title:
            message = "It has no title, so only a reference that gives its identifier can be linked to it"
            yield Notice("no-title", _place(paper), message, Remedy(_FILL, "fetch", "edit"))
        if year := future_year(paper):
            yield Notice("future-year", _place(paper), f"It is dated {year}", Remedy("Correct that.", "edit --year"))
        if not paper.first_date:
            message = "It has no date, so every paper counts as having had a chance to cite it"
            yield Notice("no-date", _place(paper), message, Remedy(_FILL, "fetch", "edit --year"))
        if study.categories and not paper.categories:
            message = "It is in no category, so it counts in no pair"
            yield Notice("no-category", _place(paper), message, Remedy("Give it one.", "suggest", "edit"), "note")


def _lists(study: Study) -> Iterator[Notice]:
    remedy = Remedy("Add its PDF, or look it up.", "add", "fetch")
    mark = Remedy("Add its PDF, look it up, or say that the list is whole.", "add", "fetch", "references --whole")
    for paper in study.corpus.papers:
        status, place = study.corpus.reference_status(paper.id), _place(paper, REFERENCES_FILE)
        if status == "missing":
            yield Notice("missing-list", place, "Its reference list is missing, so what it cites is unknown", remedy)
        elif status == "partial":
            yield Notice("partial-list", place, "Its reference list may be cut short", mark)
        if version := unread_version(study.corpus.lists_of(paper.id)):
            message = f"A newer version, {version}, was not read"
            yield Notice("unread-version", place, message, Remedy("Add that version's PDF.", "add"), "note")


def _reach(study: Study) -> Iterator[Notice]:
    corpus = study.corpus
    schemes = [only_scheme(corpus.lists_of(paper.id)) for paper in corpus.papers]
    for paper, kind in out_of_reach(corpus.papers, schemes):
        message = f"It has no {kind}, which is all that some reference lists give, so they cannot be seen to cite it"
        yield Notice("out-of-reach", _place(paper), message, Remedy(_FILL, "fetch", "edit --doi"))


def _dates(study: Study) -> Iterator[Notice]:
    """A citation of a much later paper is more likely a wrong link or a wrong date than an early draft."""
    links, timeline = study.citations, study.timeline
    years_ahead = timeline.public[links.cited] // 10_000 - timeline.written[links.citing] // 10_000
    for row in np.flatnonzero(years_ahead > 1):
        citing, cited = (study.corpus.papers[side[row]] for side in (links.citing, links.cited))
        message = f"It cites {cited.id}, which is dated {years_ahead[row]} years after it"
        remedy = Remedy("Correct a date, or the citation.", "edit", "link --wrong")
        yield Notice("cites-later-paper", _place(citing), message, remedy)


def _categories(study: Study) -> Iterator[Notice]:
    if study.corpus.papers and not study.categories:
        yield Notice(
            "no-categories", FIELD_FILE, "With no categories there are no gaps", Remedy("Make some.", "categorise")
        )
    if study.corpus.papers and not study.corpus.field.scope:
        remedy = "Add `scope:` with your search and its date; reports quote it."
        yield Notice("no-scope", FIELD_FILE, "How the papers were chosen is not stated", remedy, "note")
    for category, size in zip(study.categories, study.counts.shared.diagonal(), strict=True):
        place = f"{FIELD_FILE}, category {category.id}"
        if not size:
            yield Notice("empty-category", place, "It has no papers", "Add papers to it, or remove it.", "note")
        if study.corpus.field.root_causes and not any(category.root_causes.values()):
            message = "It has no root cause, so it is not scored by root cause"
            remedy = Remedy("Give it `root_causes`, or score by text.", "gaps --affinity text")
            yield Notice("not-scored", place, message, remedy, "note")


def _queries(study: Study) -> Iterator[Notice]:
    field = study.corpus.field
    queries = {f"category {each.id}": each.query for each in field.categories}
    queries |= {f"facet {facet.id}, value {each.name}": each.query for facet in field.facets for each in facet.values}
    for name, query in queries.items():
        try:
            if query:
                parse_query(query)
        except LitgapError as error:
            yield Notice("bad-query", f"{FIELD_FILE}, {name}", error.message, error.remedy, "error")
