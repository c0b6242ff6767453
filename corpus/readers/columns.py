"""What the columns of a sheet mean, by the names that people and databases give them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..errors import Remedy, UnreadableFileError
from ..text import did_you_mean, title_key
from .column_names import COLUMN_NAMES
from .contents import Chosen
from .facts import clean
from .intake import OPENALEX, SCOPUS, WEB_OF_SCIENCE, Intake

SHEET, CODING_SHEET, SPRINGER, ABSTRACKR = "Sheet", "Coding sheet", "SpringerLink", "Abstrackr"
FACET = "facet:"
ID_COLUMN, DATA_COLUMN = "litgap_id", "litgap_data"

_MEANINGS = {
    title_key(name): (meaning, rank)
    for meaning, names in COLUMN_NAMES.items()
    for rank, name in enumerate(names.split(", "))
}
_IDENTIFYING = {"title", "doi", "arxiv", "openalex", "pmid", "url", "id", "litgap_id"}
_WOS_TAGS = {
    title_key(name): tag
    for tag, name in re.findall(
        r"(\w\w) ([^,]+)",
        "PT Publication Type, AU Authors, AF Author Full Names, CA Group Authors, TI Article Title, SO Source Title, "
        "DT Document Type, DE Author Keywords, ID Keywords Plus, AB Abstract, CR Cited References, "
        "NR Cited Reference Count, PD Publication Date, PY Publication Year, VL Volume, IS Issue, BP Start Page, "
        "EP End Page, AR Article Number, DI DOI, EA Early Access Date, PM Pubmed Id, UT UT (Unique WOS ID)",
    )
}
_KNOWN_BY = (
    ("Zotero", {"key", "itemtype", "publicationyear"}),
    ("Dimensions", {"publicationid", "dimensionsurl"}),
    ("RefWorks", {"titleprimary", "authorsprimary"}),
    ("Embase", {"authornames", "sourcetitle", "embaselink"}),
    (SPRINGER, {"itemtitle", "itemdoi"}),
    (ABSTRACKR, {"internalid", "consensus"}),
)
_NUMBERED = re.compile(r"(.+?)[0-9]{1,3}")
_OF_THE_PAPER = re.compile(r"(?:paper|study|article|publication)(?=author|year|doi|abstract|keyword|reference|url)")


@dataclass(frozen=True)
class Columns:
    """``places`` gives the columns that hold each fact, the best first. For Web of Science it goes by tag."""

    source: str
    header: tuple[str, ...]
    places: dict[str, tuple[int, ...]]
    chosen: Chosen = field(default_factory=Chosen)

    @property
    def facets(self) -> list[str]:
        return [meaning.removeprefix(FACET) for meaning in self.places if meaning.startswith(FACET)]

    def is_series(self, meaning: str) -> bool:
        """Whether several columns each hold a part, as ``Reference 1`` and ``Reference 2`` do."""
        names = [self.header[place] for place in self.places[meaning]]
        return names[-1][-1:].isdigit() or (meaning == "references" and len(set(map(_key, names))) == 1)


def header_score(cells: Sequence[str]) -> int:
    """How many facts a row names, if it could be the header of a sheet of papers."""
    keys = {_key(cell) for cell in cells[:2_000] if len(cell) < 100}
    meanings = {meaning[0] for key in keys if (meaning := _meaning_of(key, SHEET))}
    return len(meanings) if meanings & _IDENTIFYING else 0


def columns_of(cells: Sequence[str], chosen: Chosen, intake: Intake, line: int) -> Columns:
    header = tuple(clean(cell) for cell in cells)
    keys = [_key(name) for name in header]
    source = _source_of(set(keys))
    facets = _facets(header, chosen.facets, intake.place(line))
    of_facets = {place for places in facets.values() for place in places}
    ranked: dict[str, list[tuple[int, int]]] = {}
    for place, key in enumerate(keys):
        if (meaning := _meaning_of(key, source)) and not (place in of_facets and meaning[0] == "categories"):
            ranked.setdefault(meaning[0], []).append((meaning[1], place))
    places = {meaning: tuple(place for _, place in sorted(found)) for meaning, found in ranked.items()}
    if "source" in places and source != SCOPUS:  # elsewhere the journal, but there the database
        places.setdefault("venue", places.pop("source"))
    if source == ABSTRACKR:
        reviewers = [at - 1 for at, key in enumerate(keys) if key == "labeledat"]
        places |= {"consensus": (keys.index("consensus"),), "votes": tuple(reviewers[1:])}
    if chosen.category is not None:
        places["categories"] = _named(chosen.category, header, intake.place(line))
    elif "categories" in places:
        places["categories"] = _one_kind_of_category(places["categories"], header, intake, line)
    columns = Columns(source, header, places | facets, chosen)
    _warn_of_doubles(columns, intake, line)
    return columns


def _facets(header: tuple[str, ...], named: tuple[str, ...], place: str) -> dict[str, tuple[int, ...]]:
    """The columns that were named as facets, and those that are headed ``facet: Method``."""
    asked = {at for name in named for at in _named(name, header, place)}
    facets: dict[str, tuple[int, ...]] = {}
    for at, name in enumerate(header):
        title = name[len(FACET) :].strip() if name.lower().startswith(FACET) else name * (at in asked)
        if title:
            facets[FACET + title] = (*facets.get(FACET + title, ()), at)
    return facets


def _key(name: str) -> str:
    """``Author(s)`` and ``Year (YYYY)`` are known by what stands before the bracket, ``Study year`` by its end."""
    key = title_key(name)
    short = title_key(name.partition("(")[0]) if name.endswith(")") else key
    if prefix := _OF_THE_PAPER.match(short):
        short = short if short in _MEANINGS else short[prefix.end() :]
    return short if key not in _MEANINGS and short in _MEANINGS else key


def _source_of(keys: set[str]) -> str:
    if title_key(ID_COLUMN) in keys:
        return CODING_SHEET
    if {"ti", "ut"} <= keys or {"pt", "au", "ti"} <= keys or {"articletitle", "utuniquewosid"} <= keys:
        return WEB_OF_SCIENCE
    if "eid" in keys or "authorsid" in keys or {"sourcetitle", "artno"} <= keys:
        return SCOPUS
    if "referencedworks" in keys or any(key.startswith(("authorships", "primarylocation")) for key in keys):
        return OPENALEX
    if any(re.fullmatch("lensid|id(?:d[aeu]|dela)?len(?:s|te|tille)", key) for key in keys):
        return "Lens"
    return next((source for source, names in _KNOWN_BY if names <= keys), SHEET)


def _meaning_of(key: str, source: str) -> tuple[str, int] | None:
    meaning = _MEANINGS.get(key)
    if key.startswith(title_key(DATA_COLUMN)):
        number = key.removeprefix(title_key(DATA_COLUMN))
        return DATA_COLUMN, int(number) if number.isdecimal() and len(number) < 5 else 0
    if not meaning and (numbered := _NUMBERED.fullmatch(key[:100])):  # Category 1, Category 2
        meaning = _MEANINGS.get(numbered[1]) or _MEANINGS.get(f"{numbered[1]}s")
        meaning = meaning if meaning and meaning[0] in ("categories", "keywords", "authors", "references") else None
    if source == WEB_OF_SCIENCE and not (meaning and meaning[0] in ("categories", "notes", "decision", "reason")):
        tag = key.upper() if len(key) == 2 else _WOS_TAGS.get(key)
        return (tag, 0) if tag else None
    if (source == "Zotero" and key == "references") or (source == OPENALEX and key.startswith("topic")):
        return None  # a patent's prior art; OpenAlex's own topics
    if source == "RefWorks" and key == "classification":
        return None  # a library's shelf mark
    return meaning


def _named(name: str, header: tuple[str, ...], place: str) -> tuple[int, ...]:
    found = tuple(
        at
        for at, each in enumerate(header)
        if each and title_key(name) in (title_key(each), title_key(each.lower().removeprefix(FACET)))
    )
    if not found:
        shown = ", ".join(each[:40] for each in header[:40] if each)
        remedy = did_you_mean(name, [each.lower()[:100] for each in header]) + f"The columns are: {shown}."
        raise UnreadableFileError(place, f"There is no column '{name}'", remedy)
    return found


def _one_kind_of_category(
    places: tuple[int, ...], header: tuple[str, ...], intake: Intake, line: int
) -> tuple[int, ...]:
    def stem(place: int) -> str:
        return _key(header[place]).rstrip("0123456789")

    chosen = tuple(place for place in places if stem(place) == stem(places[0]))
    if others := [f"'{header[place]}'" for place in places if place not in chosen]:
        message = f"The column '{header[chosen[0]]}' gave the categories, though {' or '.join(others)} may hold them"
        intake.tell("ambiguous-column", line, message, Remedy("To use another, name it.", "add --category-column"))
    return chosen


def _warn_of_doubles(columns: Columns, intake: Intake, line: int) -> None:
    for meaning in ("title", "year", "references"):
        names = [columns.header[place] for place in columns.places.get(meaning, ())]
        if len(names) < 2 or columns.is_series(meaning):
            continue
        if _key(names[0]) == _key(names[1]) or (columns.source, meaning) == (SHEET, "references"):
            message = f"The columns '{names[0]}' and '{names[1]}' could both hold the {meaning}. The first was used"
            intake.tell("ambiguous-column", line, message, "If that is wrong, rename or remove it.")
