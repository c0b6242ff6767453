"""From the things that a person hands over (files, folders, identifiers, pasted text) to readings."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from glob import glob
from pathlib import Path

import msgspec

from ..corpus import FIELD_FILE, Corpus
from ..errors import LitgapError, Notice, Remedy, UnreadableFileError
from ..identity.identifiers import normalise_arxiv, normalise_openalex
from ..identity.merging import merged
from ..identity.same_paper import PaperIndex
from ..identity.versions import identifiers
from ..model import Paper
from ..progress import Progress, unwatched
from ..readers.archive import Member, members
from ..readers.facts import identifiers_of, pmid_of
from ..readers.formats import SUFFIXES
from ..readers.recognise import read_bytes, read_file
from ..records import Reading, Record
from ..storage.cache import cache_folder
from ..text import counted, listed, title_key
from .cited_facts import with_cited_facts

TYPED, PASTED = "typed identifier", "pasted text"  # a reading's format, and the name of an upload
_ANY_CONTENT = {".json", ".jsonl", ".markdown", ".md", ".txt"}
_NAME_A_FOLDER = "Name a folder with PDFs, BibTeX, RIS or database exports in it."
_LOOKS_LIKE_DOI = re.compile(r"(?:doi:?\s*|(?:https?://)?(?:dx\.|www\.)?doi\.org/)?10\.[0-9]{4}", re.IGNORECASE)


@dataclass(frozen=True)
class Upload:
    """A file that is not on this disk, or a pasted text."""

    name: str
    data: bytes


_Source = Path | Upload | Member | str


@dataclass(frozen=True)
class Gathered:
    """``findings`` holds the readings' own too. One of severity ``error`` names a thing that gave nothing."""

    readings: tuple[Reading, ...]
    findings: tuple[Notice, ...]

    @property
    def failed(self) -> bool:
        return any(notice.severity == "error" for notice in self.findings)

    @property
    def has_bare_identifiers(self) -> bool:
        return any(_is_bare(record) for reading in self.readings for record in reading.records)


def gather(
    things: Sequence[str | Upload],
    corpus: Corpus,
    *,
    offline: bool = False,
    category_column: str | None = None,
    facet_columns: Sequence[str] = (),
    encoding: str | None = None,
    progress: Progress = unwatched,
) -> Gathered:
    """Read the things, and look up the records that are nothing but an identifier. One failure costs no other."""
    gathered = read_things(
        things, category_column=category_column, facet_columns=facet_columns, encoding=encoding, progress=progress
    )
    return looked_up(gathered, corpus, offline=offline, progress=progress)


def read_things(
    things: Sequence[str | Upload],
    *,
    category_column: str | None = None,
    facet_columns: Sequence[str] = (),
    encoding: str | None = None,
    progress: Progress = unwatched,
) -> Gathered:
    """A text is the name of a file or a folder if there is one of that name, and an identifier otherwise."""
    readings: list[Reading] = []
    notices: list[Notice] = []
    sources = [each for thing in things for source in _sources(thing, notices) for each in _unpacked(source, notices)]
    named = {Path(thing) for thing in things if isinstance(thing, str)}
    for done, source in enumerate(sources):
        progress("Reading files", done, len(sources))
        try:
            readings.append(
                (_read_among_others if len(sources) > 1 else _read)(source, category_column, facet_columns, encoding)
            )
            notices += readings[-1].findings
        except LitgapError as error:
            # A folder of papers often holds a README or some settings too.
            is_among_others = isinstance(source, Member) or (isinstance(source, Path) and source not in named)
            if is_among_others and Path(getattr(source, "name", "")).suffix.lower() in _ANY_CONTENT:
                notices.append(Notice("skipped", error.place, f"Skipped. {error.message}", error.remedy))
            else:
                notices.append(Notice("unreadable", error.place, error.message, error.remedy, "error"))
    coded = {
        title_key(name) for reading in readings for record in reading.records[:1] for name in record.paper.facets or ()
    }
    for name in (each for each in facet_columns if title_key(each) not in coded and len(sources) > 1):
        notices.append(Notice("no-column", "", f"No file has a column '{name}'", "Check its spelling.", "error"))
    if sources and not readings and not any(notice.severity == "error" for notice in notices):
        notices.append(Notice("unreadable", "", "No file held a paper", _NAME_A_FOLDER, "error"))
    return Gathered(tuple(readings), tuple(notices))


def _sources(thing: str | Upload, notices: list[Notice]) -> Sequence[Path | Upload | str]:
    if isinstance(thing, Upload):
        return [thing]
    try:
        path = Path(thing).expanduser()
        if thing and path.is_dir():
            return _files_in(path, notices)
        if thing and path.exists():
            return [path]
    except (OSError, RuntimeError, ValueError):  # a link may be too long, or too odd, to be a file's name
        return [thing]
    # A Windows shell leaves patterns to the program.
    return [Path(each) for each in sorted(glob(thing))] or [thing] if "*" in thing else [thing]  # noqa: PTH207


def _unpacked(source: Path | Upload | str, notices: list[Notice]) -> Sequence[_Source]:
    """A zip is read like a folder."""
    if isinstance(source, str) or not source.name.lower().endswith(".zip"):
        return [source]
    name, content = (str(source), source) if isinstance(source, Path) else (source.name, source.data)
    try:
        every = members(content, name) or []
    except LitgapError as error:
        notices.append(Notice("unreadable", error.place, error.message, error.remedy, "error"))
        return []
    files = [each for each in every if Path(each.name).suffix.lower() in SUFFIXES]
    notices += _of_other_kinds(name, [each.entry.filename for each in every])
    return files or [source]  # reading it says what is wrong


def _of_other_kinds(place: str, names: Sequence[str]) -> Iterator[Notice]:
    if skipped := [name for name in names if Path(name).suffix.lower() not in SUFFIXES]:
        message = f"Skipped {counted(len(skipped), 'file')} of other kinds: {listed(skipped)}"
        yield Notice("skipped", place, message, "To add one of them, give it by itself.")


def _files_in(folder: Path, notices: list[Notice]) -> list[Path]:
    every = list(_visible_files(folder, notices))
    files = [path for path in every if path.suffix.lower() in SUFFIXES]
    notices += _of_other_kinds(str(folder), [str(path.relative_to(folder)) for path in every])
    if (folder / FIELD_FILE).is_file():
        remedy = Remedy("To add its papers, first export them to a file.", "export -o papers.csl.json")
        notices.append(Notice("unreadable", str(folder), "This folder is itself a corpus", remedy, "error"))
        return []
    if not files:
        notices.append(Notice("unreadable", str(folder), "It holds no file to add", _NAME_A_FOLDER, "error"))
    return files


def _visible_files(folder: Path, notices: list[Notice]) -> Iterator[Path]:
    try:
        for path in sorted(folder.iterdir(), key=lambda each: each.name.casefold()):
            if path.name.startswith((".", "~$")):  # Excel's lock files begin with ~$
                continue
            if path.is_file():
                yield path
            elif path.is_dir() and not path.is_symlink() and not os.path.isfile(path / FIELD_FILE):  # noqa: PTH113 - never raises
                yield from _visible_files(path, notices)
    except OSError as error:
        message = f"The folder cannot be read ({error.strerror})"
        notices.append(Notice("unreadable", str(folder), message, "Check its permissions.", "error"))


def _read_among_others(
    source: _Source, category_column: str | None, facets: Sequence[str], encoding: str | None
) -> Reading:
    """Among several files, each gives the facets that it has: an export of papers, say, and a sheet that codes them."""
    reading = _read(source, category_column, (), encoding)
    own = [name for name in facets if title_key(name) in map(title_key, reading.columns)]
    return _read(source, category_column, own, encoding) if own else reading


def _read(source: _Source, category_column: str | None, facets: Sequence[str], encoding: str | None) -> Reading:
    if isinstance(source, Path):
        return read_file(source, category_column=category_column, facet_columns=facets, encoding=encoding)
    if not isinstance(source, str):
        data = source.data if isinstance(source, Upload) else source.read()
        return read_bytes(data, source.name, category_column=category_column, facet_columns=facets, encoding=encoding)
    return Reading(source, TYPED, (Record(_identified(source.strip()), (), source),))


def _identified(text: str) -> Paper:
    is_link = bool(re.match(r"https?://|www\.|[\w.]+\.(?:org|com|gov)/", text, re.IGNORECASE))
    doi, arxiv = identifiers_of(text if _LOOKS_LIKE_DOI.match(text) else "", text if is_link else "")
    arxiv = arxiv or normalise_arxiv(text)
    pmid = None if text[:1].isdigit() else pmid_of(text)
    paper = Paper(id="", doi=doi, arxiv=arxiv, openalex=normalise_openalex(text), pmid=pmid)
    if identifiers(paper):
        return paper
    if is_link:
        message = "This link holds no DOI, arXiv id, OpenAlex id or PubMed id"
        raise UnreadableFileError(text, message, "Give the paper's DOI, or download its PDF and add that.")
    message = "There is no such file or folder, and this is not a DOI or an arXiv id"
    raise UnreadableFileError(text or "''", message, "Check its spelling.")


def _is_bare(record: Record) -> bool:
    return not (record.paper.title or record.paper.id or record.only_codes) and bool(identifiers(record.paper))


def looked_up(gathered: Gathered, corpus: Corpus, *, offline: bool = False, progress: Progress = unwatched) -> Gathered:
    """The same, with what is known of each bare identifier: online, or else from the lists that cite it.

    An identifier in a file is kept even if nobody knows it. Online, one that was typed is then left out.
    """
    if not gathered.has_bare_identifiers:
        return gathered
    records = [(reading, record) for reading in gathered.readings for record in reading.records]
    described = PaperIndex(each for each in (*corpus.papers, *(record.paper for _, record in records)) if each.title)
    asked: dict[str, Paper] = {}
    for reading, record in () if offline else records:
        is_typed = reading.format == TYPED or reading.source == PASTED
        if _is_bare(record) and _is_worth_asking(record.paper, is_typed, described, corpus):
            asked.setdefault(identifiers(record.paper)[0], record.paper)
    answer = _answer(list(asked.values()), corpus, progress) if asked else Reading("", "online", ())
    notices, readings = [*gathered.findings, *answer.findings], []
    for reading in with_cited_facts(_answered(gathered.readings, answer), corpus):
        first = reading.records[0]
        if asked and reading.format == TYPED and _is_bare(first) and not described.find(first.paper):
            remedy = Remedy(
                "Check it and try again, or add it as it is and look it up later.", "add --offline", "fetch"
            )
            notices.append(Notice("not-added", reading.source, "It was not found, and not added", remedy, "error"))
        else:
            readings.append(reading)
    return Gathered(tuple(readings), tuple(notices))


def _is_worth_asking(paper: Paper, is_typed: bool, described: PaperIndex, corpus: Corpus) -> bool:
    """Typing the identifier of a known paper asks for its reference list, if that is still missing."""
    match = described.find(paper)
    known = described.papers[match.position].id if match else ""
    return not match or (is_typed and known in corpus.positions and corpus.reference_status(known) != "complete")


def _answer(papers: list[Paper], corpus: Corpus, progress: Progress) -> Reading:
    from ..sources.lookup import look_up
    from ..sources.transport import ServiceError

    try:
        return look_up(papers, cache=cache_folder(corpus.origin), progress=progress)
    except ServiceError as error:
        return Reading("online sources", "online", (), (Notice("service", error.place, error.message, error.remedy),))


def _answered(readings: Sequence[Reading], answer: Reading) -> tuple[Reading, ...]:
    """Each answer in the place of the record that asked for it, which keeps its categories, notes and lists."""
    answers = PaperIndex(record.paper for record in answer.records)

    def completed(record: Record) -> Record:
        match = answers.find(record.paper) if _is_bare(record) else None
        if not match:
            return record
        found = answer.records[match.position]
        paper = msgspec.structs.replace(merged(found.paper, record.paper), categories=record.paper.categories)
        return msgspec.structs.replace(record, paper=paper, lists=record.lists + found.lists)

    return tuple(replace(reading, records=tuple(map(completed, reading.records))) for reading in readings)
