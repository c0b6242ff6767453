"""Whether a person or litgap made a category, and put a paper in it.

Logic goes by ``Paper.category_sources`` and ``Category.source``. Older corpora say the same in prose alone, which
is read here and nowhere else.
"""

from collections.abc import Iterable
from zlib import crc32

from msgspec.structs import replace

from ..field import Category
from ..model import Paper

PERSON, KEYWORDS, CLUSTERS, TOPICS, QUERY = "person", "keywords", "clusters", "topics", "query"
DERIVED = (KEYWORDS, CLUSTERS, TOPICS)
BY_PERSON = "a person"
_SIGNATURES = {source: f"litgap {source}" for source in (*DERIVED, QUERY)}
_SOURCES = {signature: source for source, signature in _SIGNATURES.items()}


def sources_of(paper: Paper) -> tuple[str, ...]:
    """What gave a paper its categories. A name in ``categorised_by``, or no signature at all, means a person."""
    signers = _signers(paper) or ([BY_PERSON] if paper.categories and not paper.category_sources else [])
    stored = paper.category_sources or tuple(_SOURCES[each] for each in signers if each in _SOURCES)
    return (PERSON, *stored) if PERSON not in stored and set(signers) - _SOURCES.keys() else stored


def coded_by_person(paper: Paper) -> bool:
    return PERSON in sources_of(paper)


def is_derived(paper: Paper) -> bool:
    return any(source in DERIVED for source in sources_of(paper))


def coded(paper: Paper, categories: Iterable[str], by: str = BY_PERSON, *, beside: bool = False) -> Paper:
    """The paper as a person has coded it. With ``beside``, whoever coded it before keeps their credit."""
    earlier = sources_of(paper) if beside and paper.categories else ()
    signers = (_signers(paper) or [BY_PERSON]) if earlier else []
    return placed(replace(paper, categorised_by="; ".join((*signers, by))), categories, (PERSON, *earlier))


def placed(paper: Paper, categories: Iterable[str], sources: Iterable[str]) -> Paper:
    """The paper in these categories, from these sources, and signed to match."""
    sources = tuple(dict.fromkeys(sources))
    people = ([each for each in _signers(paper) if each not in _SOURCES] or [BY_PERSON]) * (PERSON in sources)
    signed = "; ".join(dict.fromkeys((*people, *(_SIGNATURES[each] for each in sources if each in _SIGNATURES))))
    categories = tuple(dict.fromkeys(categories))
    return replace(paper, categories=categories, category_sources=sources, categorised_by=signed or None)


def _signers(paper: Paper) -> list[str]:
    return paper.categorised_by.split("; ") if paper.categorised_by else []


def made_from(source: str, category: Category) -> Category:
    """A category that litgap has just made, marked so that a change to its wording shows, even in field.yaml."""
    wording = "\n".join((category.name, category.short_name or "", category.description or ""))
    return replace(category, source=source, checksum=f"c{crc32(wording.encode()):08x}")


def is_as_made(category: Category) -> bool:
    scored = category.stage or category.role or category.root_causes or category.query
    return category.source is not None and not scored and category == made_from(category.source, category)


def with_source(category: Category) -> Category:
    """An older corpus's category, with what its description shows: its source, and whether it is as it was made."""
    name, description = category.name, category.description or ""
    if category.source:
        return category
    if category.terms and description == f"Papers with the keyword “{name}”." and not category.short_name:
        return made_from(KEYWORDS, category)
    if (opening := "Papers grouped by their text: ") not in description:
        return category
    first, _, rest = description.partition(".")
    if first.split("; ")[0] == opening + name and not rest and category.short_name in (None, name.split(", ")[0]):
        return made_from(CLUSTERS, category)
    return replace(category, source=CLUSTERS)
