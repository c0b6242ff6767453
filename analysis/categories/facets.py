"""Every way to sort a corpus's papers, in one shape: its own facets, and the facts that can stand as facets."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from ...corpus.corpus import Corpus
from ...corpus.edits.facets import MODEL, coding, source_of
from ...corpus.edits.facets_names import find_facet
from ...corpus.errors import Remedy, UnknownNameError
from ...corpus.field import Category, Facet, RootCause, Stage
from ...corpus.keywords import Folding
from ...corpus.model import Paper
from ...corpus.text import did_you_mean, slug, tidy, title_key
from ..study import Study

MOST_KEYWORDS = 100
Codes = tuple[int, ...] | None  # a paper's values, by position; None is uncoded


@dataclass(frozen=True)
class Value:
    """``name`` is as the person wrote it, and ``label`` is for a chart."""

    id: str
    name: str
    label: str
    group: str | None = None


@dataclass(frozen=True, eq=False)
class Axis:
    """A facet's values in order, and each paper's codes."""

    id: str
    title: str
    values: tuple[Value, ...]
    codes: tuple[Codes, ...]
    by_category: bool = False  # whether a paper's categories decide its values
    model_labelled: int = 0  # papers
    left_out: int = 0  # values too rare to be among ``values``

    @property
    def sizes(self) -> list[int]:
        counts = Counter(code for codes in self.codes for code in codes or ())
        return [counts[position] for position in range(len(self.values))]

    @property
    def uncoded(self) -> int:
        return self.codes.count(None)

    def position(self, name: str) -> int:
        """The place of the value with this id or name."""
        for same in (str, str.casefold):
            for position, value in enumerate(self.values):
                if same(tidy(name)) in map(same, (value.id, value.name, value.label)):
                    return position
        ids = [value.id for value in self.values]
        remedy = f"{did_you_mean(name, ids)}Use one of: {'; '.join(ids[:20])}{'; …' * (len(ids) > 20)}."
        raise UnknownNameError("", f"{self.title} has no value '{name}'", remedy)

    def by_group(self) -> "Axis":
        """Each group as one value. A value in no group stays as it is."""
        heads = [Value(each.group, each.group, each.group) if each.group else each for each in self.values]
        distinct = {each.id: each for each in heads}
        places = {id: position for position, id in enumerate(distinct)}
        codes = (each and tuple(dict.fromkeys(places[heads[code].id] for code in each)) for each in self.codes)
        return replace(self, values=tuple(distinct.values()), codes=tuple(codes))


def facet_titles(study: Study) -> Mapping[str, str]:
    """The title of each facet that this corpus has, by id, its own first. One of its own hides a namesake."""

    def work() -> dict[str, str]:
        corpus = study.corpus
        standing = {slug(title): title for title, (applies, _) in _STANDING.items() if applies(corpus)}
        own = {facet.id: facet.title for facet in corpus.field.facets}
        return own | {id: title for id, title in standing.items() if not find_facet(corpus.field, id)}

    return study.cached("facet titles", work)


def axis_of(study: Study, name: str) -> Axis:
    """The facet with this id or name."""
    corpus, titles = study.corpus, facet_titles(study)
    if own := find_facet(corpus.field, name):
        return study.cached(("axis", own.id), lambda: _own(corpus, own))
    if title := next((each for each in _STANDING if _singular(each) == _singular(name)), None):
        if namesake := find_facet(corpus.field, title):
            return axis_of(study, namesake.id)
        if slug(title) in titles:
            return study.cached(("axis", slug(title)), lambda: _STANDING[title][1](corpus))
    choice = f"{did_you_mean(name, titles)}Use one of: {', '.join(titles)}; or make it" if titles else "Make it"
    remedy = Remedy(f"{choice} from a sheet's column or a query.", "add --facet-column", "facet")
    raise UnknownNameError("", f"There is no facet '{name}'", remedy)


def _singular(name: str) -> str:
    return title_key(name).replace("ies", "y").removesuffix("s")


def _axis(title: str, values: Sequence[Value], ids: Iterable[Iterable[str] | None]) -> Axis:
    places = {value.id: position for position, value in enumerate(values)}
    codes = (None if each is None else tuple(dict.fromkeys(places[id] for id in each if id in places)) for each in ids)
    return Axis(slug(title), title, tuple(values), tuple(codes))


def _own(corpus: Corpus, facet: Facet) -> Axis:
    codings = [coding(paper, facet.id) for paper in corpus.papers]
    groups = {each.name: each.group for each in facet.values}
    # A value that was typed into papers.jsonl alone still counts.
    groups |= {name: None for each in codings for name in each or () if name not in groups}
    causes = {each.id: f"{each.id} {each.name}".strip() for each in corpus.field.root_causes}
    together: dict[tuple[str, str], list[Value]] = defaultdict(list)
    for name, group in groups.items():
        together[("group", group) if group else ("value", name)].append(
            Value(name, name, causes.get(name, name), group)
        )
    axis = _axis(facet.title, [value for values in together.values() for value in values], codings)
    return replace(axis, id=facet.id, model_labelled=sum(source_of(each, facet.id) == MODEL for each in corpus.papers))


def _categories(corpus: Corpus) -> Axis:
    values = [Value(each.id, each.title, each.label) for each in corpus.field.categories]
    return replace(_axis("Category", values, (paper.categories or None for paper in corpus.papers)), by_category=True)


def _through_categories(
    corpus: Corpus, title: str, parts: Sequence[RootCause | Stage], ids_of: Callable[[Category], Iterable[str]]
) -> Axis:
    ids = {each.id: tuple(ids_of(each)) for each in corpus.field.categories}
    papers = (
        [id for name in each.categories for id in ids[name]] if each.categories else None for each in corpus.papers
    )
    return replace(_axis(title, [Value(each.id, each.title, each.title) for each in parts], papers), by_category=True)


def _root_causes(corpus: Corpus) -> Axis:
    causes = corpus.field.root_causes
    return _through_categories(
        corpus, "Root causes", causes, lambda each: filter(each.root_causes.get, each.root_causes)
    )


def _stages(corpus: Corpus) -> Axis:
    return _through_categories(corpus, "Stage", corpus.field.stages, lambda each: filter(None, [each.stage]))


def _year_of(paper: Paper) -> list[str] | None:
    year = paper.year or (paper.date and int(paper.date[:4]))
    return [str(year)] if year else None


def _years(corpus: Corpus) -> Axis:
    years = list(map(_year_of, corpus.papers))
    return _axis("Year", [Value(y, y, y) for y in sorted({each[0] for each in years if each}, key=int)], years)


def _keywords(corpus: Corpus) -> Axis:
    """The authors' keywords, or a database's where no paper has any, each under its commonest spelling."""
    written = [paper.keywords for paper in corpus.papers]
    written = written if any(written) else [paper.index_terms for paper in corpus.papers]
    uses = Counter(keyword for keywords in written for keyword in keywords)
    folding, names = Folding.of(uses, corpus.field.synonyms), dict[str, str]()
    for spelling in sorted(uses, key=lambda spelling: (-uses[spelling], spelling)):
        names.setdefault(folding.key(spelling), spelling)
    papers = [sorted(names[key] for key in folding.keys(keywords)) if keywords else None for keywords in written]
    sizes = Counter(name for each in papers for name in each or ())
    commonest = sorted(sizes, key=lambda name: (-sizes[name], name))[:MOST_KEYWORDS]
    axis = _axis("Keyword", [Value(name, name, name) for name in commonest], papers)
    return replace(axis, left_out=len(sizes) - len(commonest))


_STANDING: dict[str, tuple[Callable[[Corpus], object], Callable[[Corpus], Axis]]] = {
    "Category": (lambda corpus: corpus.field.categories, _categories),
    "Year": (lambda corpus: any(map(_year_of, corpus.papers)), _years),
    "Keyword": (lambda corpus: any(paper.keywords or paper.index_terms for paper in corpus.papers), _keywords),
    "Root causes": (lambda corpus: any(each.root_causes for each in corpus.field.categories), _root_causes),
    "Stage": (lambda corpus: any(each.stage for each in corpus.field.categories), _stages),
}
