"""The old and new value of each fact, as a preview shows them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from operator import eq

from ..field import Field
from ..model import Author, Paper, ReferenceList
from ..readers.columns import FACET
from ..text import counted, cut

_FACTS = {
    "title": "Title", "authors": "Authors", "year": "Year", "date": "First public", "kind": "Kind", "venue": "Venue",
    "volume": "Volume", "issue": "Issue", "pages": "Pages", "doi": "DOI", "arxiv": "arXiv id",
    "openalex": "OpenAlex id", "pmid": "PMID", "other_ids": "Other identifiers", "url": "Web address",
    "short_name": "Short name", "other_titles": "Other titles", "abstract": "Abstract", "summary": "Summary",
    "keywords": "Keywords", "index_terms": "Index terms", "categories": "Categories", "notes": "Notes",
    "retracted": "Retracted",
}  # fmt: skip


@dataclass(frozen=True)
class FactChange:
    """With ``held``, a conflict: a person set the old value, so it stays. An empty text is no value."""

    fact: str
    old: str
    new: str
    held: bool = False

    def in_brief(self, width: int) -> tuple[str, str]:
        """The two values cut to a width, from near where they begin to differ."""
        shared = sum(1 for _ in takewhile(bool, map(eq, self.old, self.new)))
        start = shared - width // 3
        if start <= 0 or max(len(self.old), len(self.new)) <= width:
            return cut(self.old, width), cut(self.new, width)
        return cut(f"…{self.old[start:]}", width), cut(f"…{self.new[start:]}", width)


def fact_changes(old: Paper, new: Paper, field: Field | None = None) -> tuple[FactChange, ...]:
    """What differs between two states of a paper. With the field, categories and facets go by their names."""
    facets = dict.fromkeys((*(old.facets or ()), *(new.facets or ())))
    changes = compared(old, new, (*_FACTS, *(FACET + each for each in facets)), field)
    return tuple(each for each in changes if each.old != each.new)


def compared(
    old: Paper, new: Paper, names: Iterable[str], field: Field | None, *, held: bool = False
) -> Iterator[FactChange]:
    titles = {FACET + facet.id: facet.title for facet in field.facets} if field else {}
    for name in names:
        label = _FACTS.get(name) or titles.get(name) or name.removeprefix(FACET)
        yield FactChange(label, _shown(old, name, field), _shown(new, name, field), held)


def list_changes(old: Sequence[ReferenceList], new: Sequence[ReferenceList]) -> tuple[FactChange, ...]:
    before, after = ("; ".join(map(list_in_brief, lists)) for lists in (old, new))
    return (FactChange("Reference lists", before, after),) if old != new else ()


def list_in_brief(references: ReferenceList) -> str:
    source = " ".join(filter(None, (references.source, references.version)))
    return f"{counted(len(references.entries), 'entry', 'entries')} from {source}, {references.status}"


def _shown(paper: Paper, name: str, field: Field | None) -> str:
    if name.startswith(FACET):
        values = (paper.facets or {}).get(name.removeprefix(FACET))
        return "" if values is None else "; ".join(values) or "(none)"
    value = getattr(paper, name)
    if name == "categories" and field and value:
        titles = {category.id: category.title for category in field.categories}
        return "; ".join(titles.get(each, each) for each in value)
    if isinstance(value, tuple):
        return "; ".join(each.inverted if isinstance(each, Author) else each for each in value)
    return "yes" if value is True else str(value or "")
