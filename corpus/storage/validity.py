"""The rules that a corpus must keep, checked when it is read and before it is stored."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass

from ..corpus import FIELD_FILE, PAPERS_FILE, REFERENCES_FILE, SCREENING_FILES, Corpus
from ..dates import WRITE_A_DATE, is_date
from ..field import Claim, Field
from ..identity.identifiers import normalise_arxiv, normalise_doi
from ..model import Paper
from ..text import did_you_mean

_FACTS = frozenset(Paper.__struct_fields__)
_KEEP_ONE = (
    "If the lines are two states of one record, as after a merge in git, delete the one that is out of date. "
    "If not, give one an id of its own."
)


@dataclass(frozen=True)
class Fault:
    """A broken rule. ``where`` is a path of keys in the field, or the index of a record."""

    file: str
    where: tuple[str | int, ...]
    message: str
    remedy: str


def faults(corpus: Corpus, checked: Corpus | None = None) -> Iterator[Fault]:
    """With a corpus that has been ``checked``, only the rules about parts that differ from it are tried."""
    rules = (
        (_field_faults, ("field",)),
        (_paper_faults, ("field", "papers")),
        (_list_faults, ("papers", "lists")),
        (_candidate_faults, ("candidates",)),
        (_decision_faults, ("candidates", "decisions")),
        (_search_faults, ("searches",)),
    )
    for rule, parts in rules:
        if checked is None or any(getattr(corpus, part) != getattr(checked, part) for part in parts):
            yield from rule(corpus)


def _field_faults(corpus: Corpus) -> Iterator[Fault]:
    field = corpus.field
    for key in ("root_causes", "stages", "categories", "facets", "claims", "incidents", "advice"):
        for index, id in _repeats(item.id for item in getattr(field, key)):
            yield Fault(FIELD_FILE, (key, index, "id"), f"The id '{id}' is repeated", "Give each its own id.")
    for index, facet in enumerate(field.facets):
        for place, name in _repeats(value.name for value in facet.values):
            yield Fault(FIELD_FILE, ("facets", index, "values", place), f"The value '{name}' is repeated", "Keep one.")
    yield from _unknown_names(field)
    for index, claim in enumerate(field.claims):
        yield from _claim_faults(claim, index)
    for index, incident in enumerate(field.incidents):
        if incident.published and not is_date(incident.published):
            where = ("incidents", index, "published")
            yield Fault(FIELD_FILE, where, f"'{incident.published}' is not a date", WRITE_A_DATE)


def _repeats(names: Iterable[str]) -> Iterator[tuple[int, str]]:
    seen = set()
    for index, name in enumerate(names):
        if name in seen:
            yield index, name
        seen.add(name)


def _mentions(field: Field) -> Iterator[tuple[tuple[str | int, ...], str, Iterable[str | None]]]:
    """Each place where the field names its own parts: where, which kind of part, and the ids."""
    yield ("scoring", "weights"), "root_causes", field.scoring.weights
    for index, category in enumerate(field.categories):
        yield ("categories", index, "stage"), "stages", [category.stage]
        yield ("categories", index, "root_causes"), "root_causes", category.root_causes
    for index, claim in enumerate(field.claims):
        yield ("claims", index, "citing"), "categories", claim.citing
        yield ("claims", index, "cited"), "categories", claim.cited
        yield ("claims", index, "pairs"), "categories", [name for pair in claim.pairs for name in pair]
    for index, incident in enumerate(field.incidents):
        yield ("incidents", index, "category"), "categories", [incident.category]
    for index, advice in enumerate(field.advice):
        for kind in ("claims", "root_causes", "incidents", "categories"):
            yield ("advice", index, kind), kind, getattr(advice, kind)
    for index, note in enumerate(field.gap_notes):
        yield ("gap_notes", index), "categories", [note.a, note.b]


def _unknown_names(field: Field) -> Iterator[Fault]:
    nouns = {"root_causes": "root cause", "stages": "stage", "categories": "category", "claims": "claim"}
    ids = {kind: {item.id for item in getattr(field, kind)} for kind in (*nouns, "incidents")}
    for where, kind, names in _mentions(field):
        for name in names:
            if name is not None and name not in ids[kind]:
                message = f"Unknown {nouns.get(kind, 'incident')} '{name}'"
                yield Fault(FIELD_FILE, (*where, name), message, _declare(name, kind, ids[kind]))


def _declare(name: str, kind: str, known: Collection[str]) -> str:
    return f"{did_you_mean(name, known)}Correct it, or add it under `{kind}` in {FIELD_FILE}."


def _claim_faults(claim: Claim, index: int) -> Iterator[Fault]:
    where = ("claims", index)
    if claim.kind == "silence" and not (claim.citing and claim.cited):
        remedy = "List categories under `citing` and `cited`, or give it `kind: other`."
        yield Fault(FIELD_FILE, where, f"The claim '{claim.id}' does not say between whom the silence is", remedy)
    if claim.kind == "ranking" and (not claim.pairs or any(a == b for a, b in claim.pairs)):
        remedy = "List pairs of two different categories under `pairs`."
        yield Fault(FIELD_FILE, where, f"The claim '{claim.id}' does not say which pairs rank high", remedy)


def _paper_faults(corpus: Corpus) -> Iterator[Fault]:
    categories = {category.id for category in corpus.field.categories}
    values = {facet.id: {value.name for value in facet.values} for facet in corpus.field.facets}
    for index, id in _repeats(paper.id for paper in corpus.papers):
        yield Fault(PAPERS_FILE, (index,), f"The id '{id}' is repeated", _KEEP_ONE)
    for index, paper in enumerate(corpus.papers):
        if problem := _bad_value(paper) or _bad_name(paper, categories, corpus) or _bad_coding(paper, values):
            yield Fault(PAPERS_FILE, (index,), *problem)


def _bad_value(paper: Paper) -> tuple[str, str] | None:
    if not paper.id.strip():
        return "The paper's id is empty", "Give it an id."
    if paper.date is not None and not is_date(paper.date):
        return f"'{paper.date}' is not a date", WRITE_A_DATE
    if paper.year is not None and not 0 < paper.year < 10_000:
        return f"{paper.year} is not a year", "Write it with four digits, or leave it out."
    doi = paper.doi
    if doi is not None and not (doi.startswith("10.") and doi == doi.strip().lower()):
        return f"'{doi}' is not a bare, lower-case DOI", f"Write it as {normalise_doi(doi) or '10.1234/abc'}."
    if paper.arxiv is not None and paper.arxiv != (arxiv := normalise_arxiv(paper.arxiv)):
        return f"'{paper.arxiv}' is not a bare arXiv id", f"Write it as {arxiv or 'YYMM.NNNNN'}, with no version."
    for name in paper.set_by_person:
        if name not in _FACTS:
            return f"`set_by_person` names '{name}', which is no fact", f"{did_you_mean(name, _FACTS)}Correct it."
    return next(filter(None, map(_bad_value, paper.earlier_records)), None) if paper.earlier_records else None


def _bad_coding(paper: Paper, values: Mapping[str, Collection[str]]) -> tuple[str, str] | None:
    for facet, names in paper.facets.items() if paper.facets else ():
        if facet not in values:
            return f"Unknown facet '{facet}'", _declare(facet, "facets", values)
        for name in names:
            if name not in values[facet]:
                return f"The facet '{facet}' has no value '{name}'", _declare(name, "values", values[facet])
    return None


def _bad_name(paper: Paper, categories: Collection[str], corpus: Corpus) -> tuple[str, str] | None:
    for name in paper.categories:
        if name not in categories:
            return f"Unknown category '{name}'", _declare(name, "categories", categories)
    for correction in paper.corrections:
        if correction.cited not in corpus.positions or correction.cited == paper.id:
            return f"A correction names '{correction.cited}', which is no other paper here", "Correct it or remove it."
    return None


def _list_faults(corpus: Corpus) -> Iterator[Fault]:
    for index, references in enumerate(corpus.lists):
        if references.paper not in corpus.positions:
            message = f"This list belongs to '{references.paper}', which is not in {PAPERS_FILE}"
            yield Fault(REFERENCES_FILE, (index,), message, "Correct the id, restore the paper, or remove this line.")
        if references.date is not None and not is_date(references.date):
            yield Fault(REFERENCES_FILE, (index,), f"'{references.date}' is not a date", WRITE_A_DATE)


def _candidate_faults(corpus: Corpus) -> Iterator[Fault]:
    file = SCREENING_FILES["candidates"]
    for index, id in _repeats(each.paper.id for each in corpus.candidates):
        yield Fault(file, (index,), f"The id '{id}' is repeated", _KEEP_ONE)
    for index, candidate in enumerate(corpus.candidates):
        if problem := _bad_value(candidate.paper):
            yield Fault(file, (index,), *problem)


def _decision_faults(corpus: Corpus) -> Iterator[Fault]:
    ids = {each.paper.id for each in corpus.candidates}
    for index, decision in enumerate(corpus.decisions):
        if decision.candidate not in ids:
            message = f"This decision is on '{decision.candidate}', which is not in {SCREENING_FILES['candidates']}"
            yield Fault(SCREENING_FILES["decisions"], (index,), message, "Correct the id, or remove this line.")


def _search_faults(corpus: Corpus) -> Iterator[Fault]:
    for index, search in enumerate(corpus.searches):
        if not is_date(search.date):
            yield Fault(SCREENING_FILES["searches"], (index,), f"'{search.date}' is not a date", WRITE_A_DATE)
