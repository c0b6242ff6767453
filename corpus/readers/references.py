"""A field of references from any hand: identifiers, a database's own style, or free text."""

import re
from functools import lru_cache

from msgspec.structs import replace

from ..errors import Remedy
from ..identity.identifiers import arxiv_of_doi, normalise_doi, normalise_openalex
from ..identity.resemblance import is_distinctive
from ..model import Entry, ReferenceList
from . import scopus_references, wos_references
from .facts import arxiv_of_cell, clean, distinct, identifiers_of, is_nothing, items_of, pmid_of
from .intake import SCOPUS, Intake
from .limits import LONGEST_REFERENCE
from .lists import is_cut, list_of

_ID_START = r"(?:https?://|doi[:. ]|dx\.doi|10\.[0-9]{4}|arxiv|pmid|W[0-9]{5}|[0-9]{4}\.[0-9]{4})"
_STARTS_WITH_ID = re.compile(_ID_START, re.IGNORECASE).match
# Old DOIs hold semicolons, so one with no space after it parts two references only before another identifier.
_BETWEEN_IDS = re.compile(
    rf"(?=[;,|\s；<])(?:[;|\n]\s|[\n；]|<br ?/?>|"
    rf"(?:[;,|]\s?|(?: (?:and|[/&+])|(?<!:)(?<!\bdoi)(?<!\bpmid)(?<!\barxiv))\s)(?={_ID_START}))",
    re.IGNORECASE,
)
_LABEL = r"(?:[-*•]|[(\[]?[0-9]{1,3}[.)\]])\s"
_OPENING = re.compile(rf"(?:{_LABEL}|c?[(\[{{][\"']?|[\"']){_ID_START}", re.IGNORECASE)  # of a list, as code writes it
_BULLET = re.compile(rf"(?:^|\s){_LABEL}")
_BARE_DOI = r"10\.(?!48550)[0-9]{4,9}/[-./:()<>\w]++(?<=[0-9A-Za-z])"
_ONLY_DOIS = re.compile(rf"{_BARE_DOI}(?:; {_BARE_DOI})*+", re.ASCII).fullmatch
_DOI_HEAD = re.compile(r"\S*[0-9]\.[0-9]\.(?:co|CO)").fullmatch
_DOI_TAIL = re.compile(r"2(?:-[\w#]?)?").fullmatch
_WHOLE_DOI = re.compile(
    r"(?:doi[: ] ?)?(?:(?:https?://)?[\w.-]{0,60}doi[\w.-]{0,60}/)?10\.[0-9.]{4,20}(?:/|%2f)\S+", re.I
)
_WOS_STYLE = re.compile(r"[^,;\n]{2,60}, [0-9]{4}, [^,;\n]{2,80}, (?:V[0-9]|P[0-9]|DOI )")
_YEAR = re.compile(r"\b(?:19|20)[0-9]{2}\b")
_PLAIN_WORD = re.compile(r"\b[A-Za-z]{2,}+\b").search
_NAME_AND_YEAR = re.compile(
    r"(?:\(?[^\W\d][\w'’ -]{1,25}?(?:,? et al\.?|(?:, \w+)? (?:and|&) [\w'’-]{2,25})?,? \(?[0-9]{4}[a-z]?\)?[.,]? ?)++"
).fullmatch
_REMARK = re.compile(r"\b(?:references?|refs|available|pdf|full.?text)\b", re.IGNORECASE).search
# [authors]|[their ids]|source|year|volume|issue|pages|DOI|id|count
_DIMENSIONS = re.compile(
    r"\[([^\[\]|]*+)\]\|\[[^\[\]|]*+\]\|(.{0,300}?)\|([0-9]{4}|)\|([^|]*)\|[^|]*\|([^|]*)\|([^|]*)\|pub\."
)
_SCOPUS_CAP = 10


def identified(text: str) -> Entry | None:
    """The entry for a text that is an identifier and nothing else."""
    if len(text) > LONGEST_REFERENCE:
        return None
    if _WHOLE_DOI.fullmatch(text):
        doi = normalise_doi(text)
        return Entry(doi=doi, arxiv=arxiv_of_doi(doi)) if doi else None
    if arxiv := arxiv_of_cell(text):
        return Entry(arxiv=arxiv)
    if openalex := normalise_openalex(text):
        return Entry(openalex=openalex)
    pmid = None if text[:1].isdigit() else pmid_of(text)
    return Entry(pmid=pmid) if pmid else None


def split_identifiers(text: str) -> list[str]:
    return [part for each in _BETWEEN_IDS.split(text) if (part := each.strip(" ;,|\t"))]


@lru_cache(maxsize=32_768)
def entry_of(text: str) -> Entry:
    """One reference, be it an identifier or free text."""
    text = clean(text)
    if text.startswith("10. ") and text.count(" ") == 1:
        text = text.replace(" ", "")
    if entry := identified(text):
        return entry
    if len(text) > LONGEST_REFERENCE or (text.startswith("10.") and " " not in text):
        return Entry(text=text)
    if _WOS_STYLE.match(text):
        return wos_references.entry_of(text)
    from ..fulltext.entries import parse_entry

    return parse_entry(text)


class ReferenceFields:
    """Reads the reference fields of one file, and says at the end what was wrong with them."""

    def __init__(self, intake: Intake) -> None:
        self._intake = intake
        self._unusable: list[tuple[int, str]] = []
        self._scopus_lengths: dict[int, int] = {}  # by the list's place among the records

    def list_of(
        self, field: str, source: str, line: int, *, stated: int = 0, cut: bool = False
    ) -> ReferenceList | None:
        if is_nothing(field.strip()):
            return None
        cut, field = cut or is_cut(field), field.strip()
        as_scopus = source == SCOPUS and not field.startswith(("10.", "https://doi.org/"))
        entries, unusable = (scopus_references.entries_of(field), []) if as_scopus else entries_in(field)
        if as_scopus:
            self._scopus_lengths[len(self._intake.records)] = len(entries)
        if unusable:
            self._unusable.append((line, unusable[0]))
        return list_of(entries, source, stated=max(stated, len(entries) + len(unusable)), cut=cut)

    def finish(self, *, expected: bool = False) -> None:
        """``expected`` is for an exporter that is known to name references by numbers of its own."""
        if self._unusable:
            line, example = self._unusable[0]
            message = (
                f"References such as '{clean(example)[:40]}' name no work that litgap can know, and were left out "
                f"(records with one: {len(self._unusable):,})"
            )
            remedy = "Give DOIs, arXiv ids or whole references, parted by semicolons."
            self._intake.tell("unusable-references", line, message, remedy, "note" if expected else "warning")
        self._mark_capped()

    def _mark_capped(self) -> None:
        """Some Scopus exports give only the first ten references of each paper, and do not say so."""
        lengths = list(self._scopus_lengths.values())
        if not lengths or max(lengths) > _SCOPUS_CAP + 2 or 2 * lengths.count(_SCOPUS_CAP) <= len(lengths):
            return
        records = self._intake.records
        # References without a year can run together, so a list that was cut at ten may seem a little shorter.
        capped = [at for at, length in self._scopus_lengths.items() if length >= _SCOPUS_CAP - 2 and at < len(records)]
        for at in capped:
            records[at] = replace(
                records[at], lists=tuple(replace(each, status="partial") for each in records[at].lists)
            )
        message = (
            f"Scopus seems to have stopped each reference list at {_SCOPUS_CAP} entries, "
            f"so {len(capped):,} of the {len(lengths):,} lists will count as partial"
        )
        remedy = Remedy("Export the papers again, add them from Web of Science, or look the lists up online.", "fetch")
        self._intake.tell("cut-lists", None, message, remedy)


def entries_in(field: str) -> tuple[list[Entry], list[str]]:
    """The entries of a field in whatever style it has, and the texts in it that name no work."""
    if _ONLY_DOIS(field) and "<br" not in field:
        return [Entry(doi=doi) for doi in field.lower().split("; ")], []
    if _DIMENSIONS.match(field):
        cited = {text: _DIMENSIONS.match(text) for text in re.split(r";\s*(?=\[)", field)}
        return [_from_dimensions(*each.groups()) for each in cited.values() if each], [k for k in cited if not cited[k]]
    texts = items_of(field) or _identifiers_in(field)
    if not texts and _is_remark(field):
        return [], [field]
    if not texts and "\n" not in field and _WOS_STYLE.search(field[:1000]):
        return wos_references.entries_in_cell(field), []
    if not texts and scopus_references.looks_like_scopus(field) and field.count("\n") <= field.count("; "):
        return scopus_references.entries_of(field), []
    texts, rejoined = _with_tails(list(filter(None, map(str.strip, texts or _recut(field, _free_texts(field))))))
    entries = [entry_of(text) for text in texts if names_a_work(text)]
    return entries + rejoined, [text for text in texts if not names_a_work(text)] if len(entries) < len(texts) else []


def _from_dimensions(authors: str, venue: str, year: str, volume: str, pages: str, doi: str) -> Entry:
    names, (own, arxiv) = distinct(authors.split(";")), identifiers_of(doi)
    page = pages.partition("-")[0]
    return Entry(
        names, None, int(year) if year else None, clean(venue) or None, volume or None, page or None, own, arxiv
    )


def _identifiers_in(field: str) -> list[str]:
    if _OPENING.match(field):
        field = _BULLET.sub("\n", re.sub(r"^c?[(\[{](?![0-9]{1,3}[)\]])|[)\]}]$|[\"']", "", field)).strip()
    parts = split_identifiers(field) if _STARTS_WITH_ID(field) else []
    return parts if 2 * sum(" " in part and not identified(part) for part in parts) < len(parts) else []


def _is_remark(field: str) -> bool:
    """Such as ``see PDF`` or ``not available``, which would pass for a complete list of one title."""
    if len(field) > 60 or re.search(r"[0-9]{4}|[;|\n]|://", field):
        return False
    return bool(_REMARK(field)) or not (is_distinctive(field) or identified(field))


def names_a_work(text: str) -> bool:
    """Keys, counts and a bare ``Name 2020`` do not. A garbled DOI does."""
    if text.startswith(("http://", "https://", "10.")) or identified(text) or normalise_doi(text):
        return True
    if len(text) < 100 and _NAME_AND_YEAR(text) and not is_distinctive(_YEAR.split(text)[0]):
        return False
    return not text.isascii() or (" " in text and bool(_PLAIN_WORD(text)))


def _recut(field: str, texts: list[str]) -> list[str]:
    """A bibliography in a field may have lost its line breaks, or gained some. Its years show which."""
    years = len(_YEAR.findall(field))
    is_wrapped = "\n" in field and 0 < 3 * years <= 2 * len(texts) and not any(map(identified, texts))
    if years < 2 * len(texts) and not is_wrapped:
        return texts
    from ..fulltext.bibliography import split_list

    field = re.sub(r"\n\s+", "\n", field)
    split = split_list(field)
    if not split or len(split.entries) < (years if is_wrapped else len(texts) + 1):
        return texts
    return [*split.entries, split.skipped, field[split.end :]]


def _with_tails(texts: list[str]) -> tuple[list[str], list[Entry]]:
    """Mends old DOIs that end like ``3.0.CO;2-K``, which other programs cut at the semicolon and may then sort."""
    heads = [text for text in texts if _DOI_HEAD(text)]
    tails = [text.lower() for text in texts if _DOI_TAIL(text)] if heads else []
    if not tails:
        return texts, []
    entries = []
    for head in filter(None, map(normalise_doi, heads)):
        whole = tuple(f"{head};{tail}" for tail in dict.fromkeys(tails[:100]))
        entries.append(Entry(doi=whole[0]) if len(whole) == 1 else Entry(doi=head, other_dois=whole))
    return [text for text in texts if not _DOI_TAIL(text) and not _DOI_HEAD(text)], entries


def _free_texts(field: str) -> list[str]:
    """Semicolons also part the authors of one reference, so a short piece with no number in it joins the next."""
    if "\n" in field or "|" in field:
        return [text for part in re.split(r"[|\n]", field) if (text := part.strip(" ;"))]
    if re.fullmatch(r"[^\s,;]++(?:[,;] ?[^\s,;]++)*+", field):
        return re.split(r"[,;] ?", field)
    texts: list[str] = []
    pending = ""
    for part in filter(None, map(str.strip, re.split(r";(?![0-9]{1,4}[(:-])", field))):
        if len(part) < 40 and len(pending) < 1000 and re.fullmatch(r"[^\d]+(?:, [^\d]+| [A-Z.-]+)", part):
            pending += f"{part}; "
        else:
            texts.append(pending + part)
            pending = ""
    return [*texts, pending[:-2]] if pending else texts
