"""What is doubtful or unknown in a corpus that opens, each with its place and remedy."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from ...corpus.corpus import FIELD_FILE, PAPERS_FILE, REFERENCES_FILE
from ...corpus.errors import Notice
from ...corpus.identity.versions import unread_version
from ...corpus.model import Paper
from ...corpus.text import title_key
from ...kg.reach import only_scheme, out_of_reach
from ..study import Study

_EACH_KIND = 20
_LONG_TITLE = 25


def check_corpus(study: Study, most: int | None = _EACH_KIND) -> tuple[Notice, ...]:
    """The findings, with no more than ``most`` of one kind and then a count of the rest."""
    checks: Sequence[Callable[[Study], Iterator[Notice]]] = (_twins, _papers, _lists, _reach, _dates, _categories)
    origin = study.corpus.origin
    kinds: dict[str, list[Notice]] = defaultdict(list)
    for finding in (*(origin.warnings if origin else ()), *(each for check in checks for each in check(study))):
        kinds[finding.check].append(finding)
    findings = []
    for kind, found in kinds.items():
        findings += found[:most]
        if most and len(found) > most:
            more = f"There are {len(found) - most:,} more of this kind"
            findings.append(Notice(kind, "", more, "`litgap check --all` lists them.", found[0].severity))
    return tuple(sorted(findings, key=lambda finding: finding.severity == "note"))


def _place(paper: Paper, file: str = PAPERS_FILE) -> str:
    return f"{file}, paper {paper.id}"


def _twins(study: Study) -> Iterator[Notice]:
    first: dict[tuple[str, str], Paper] = {}
    for paper in study.corpus.papers:
        title = title_key(paper.title)
        keys = {"DOI": paper.doi, "arXiv id": paper.arxiv, "title": title if len(title) >= _LONG_TITLE else None}
        for name, key in keys.items():
            if key and (twin := first.setdefault((name, key), paper)) is not paper:
                remedy = "If they are one paper, `litgap remove` one; if not, correct it with `litgap edit`."
                yield Notice("possible-duplicate", _place(paper), f"It has the same {name} as {twin.id}", remedy)
                break


def _papers(study: Study) -> Iterator[Notice]:
    for paper in study.corpus.papers:
        if paper.retracted:
            yield Notice("retracted", _place(paper), "It has been retracted", "Remove it, or say so where you use it.")
        if not paper.title:
            message = "It has no title, so only a reference that gives its identifier can be linked to it"
            yield Notice("no-title", _place(paper), message, "Run `litgap fetch`, or `litgap edit`.")
        if not paper.first_date:
            message = "It has no date, so every paper counts as having had a chance to cite it"
            yield Notice("no-date", _place(paper), message, "Run `litgap fetch`, or `litgap edit --year`.")
        if study.categories and not paper.categories:
            message = "It is in no category, so it counts in no pair"
            yield Notice("no-category", _place(paper), message, "Run `litgap suggest`, or `litgap edit`.", "note")


def _lists(study: Study) -> Iterator[Notice]:
    remedy = "Add its PDF with `litgap add`, or run `litgap fetch`."
    for paper in study.corpus.papers:
        status, place = study.corpus.reference_status(paper.id), _place(paper, REFERENCES_FILE)
        if status == "missing":
            yield Notice("missing-list", place, "Its reference list is missing, so what it cites is unknown", remedy)
        elif status == "partial":
            yield Notice("partial-list", place, "Its reference list may be cut short", remedy)
        if version := unread_version(study.corpus.lists_of(paper.id)):
            message = f"A newer version, {version}, was not read"
            yield Notice("unread-version", place, message, "Add that version's PDF with `litgap add`.", "note")


def _reach(study: Study) -> Iterator[Notice]:
    corpus = study.corpus
    schemes = [only_scheme(corpus.lists_of(paper.id)) for paper in corpus.papers]
    for paper, kind in out_of_reach(corpus.papers, schemes):
        message = f"It has no {kind}, which is all that some reference lists give, so they cannot be seen to cite it"
        yield Notice("out-of-reach", _place(paper), message, "Run `litgap fetch`, or `litgap edit --doi`.")


def _dates(study: Study) -> Iterator[Notice]:
    """A citation of a much later paper is more likely a wrong link or a wrong date than an early draft."""
    links, timeline = study.citations, study.timeline
    years_ahead = timeline.public[links.cited] // 10_000 - timeline.written[links.citing] // 10_000
    for row in np.flatnonzero(years_ahead > 1):
        citing, cited = (study.corpus.papers[side[row]] for side in (links.citing, links.cited))
        message = f"It cites {cited.id}, which is dated {years_ahead[row]} years after it"
        remedy = "Correct a date with `litgap edit`, or the citation with `litgap link --wrong`."
        yield Notice("cites-later-paper", _place(citing), message, remedy)


def _categories(study: Study) -> Iterator[Notice]:
    if study.corpus.papers and not study.categories:
        yield Notice("no-categories", FIELD_FILE, "The field has no categories, so no gaps", "Run `litgap categorise`.")
    if study.corpus.papers and not study.corpus.field.scope:
        remedy = "Add `scope:` with your search and its date; reports quote it."
        yield Notice("no-scope", FIELD_FILE, "How the papers were chosen is not stated", remedy, "note")
    for category, size in zip(study.categories, study.counts.shared.diagonal(), strict=True):
        place = f"{FIELD_FILE}, category {category.id}"
        if not size:
            yield Notice("empty-category", place, "It has no papers", "Add papers to it, or remove it.", "note")
        if study.corpus.field.root_causes and not any(category.root_causes.values()):
            message = "It has no root cause, so it is not scored by root cause"
            yield Notice("not-scored", place, message, "Give it `root_causes`, or use `--affinity text`.", "note")
