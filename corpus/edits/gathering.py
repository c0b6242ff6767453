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
from ..readers.facts import identifiers_of, pmid_of
from ..readers.formats import SUFFIXES
from ..readers.recognise import read_bytes, read_file
from ..records import Reading, Record
from ..storage.cache import cache_folder
from ..text import counted, listed

TYPED = "typed identifier"
_ANY_CONTENT = {".json", ".jsonl", ".markdown", ".md", ".txt"}
_NAME_A_FOLDER = "Name a folder with PDFs, BibTeX, RIS or database exports in it."
_LOOKS_LIKE_DOI = re.compile(r"(?:doi:?\s*|(?:https?://)?(?:dx\.|www\.)?doi\.org/)?10\.[0-9]{4}", re.IGNORECASE)


@dataclass(frozen=True)
class Upload:
    """A file that is not on this disk, or a pasted text."""

    name: str
    data: bytes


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
    progress: Progress = unwatched,
) -> Gathered:
    """Read the things, and look up the records that are nothing but an identifier. One failure costs no other."""
    gathered = read_things(things, category_column=category_column, progress=progress)
    return gathered if offline else looked_up(gathered, corpus, progress=progress)


def read_things(
    things: Sequence[str | Upload], *, category_column: str | None = None, progress: Progress = unwatched
) -> Gathered:
    """A text is the name of a file or a folder if there is one of that name, and an identifier otherwise."""
    readings: list[Reading] = []
    notices: list[Notice] = []
    sources = [source for thing in things for source in _sources(thing, notices)]
    named = {Path(thing) for thing in things if isinstance(thing, str)}
    for done, source in enumerate(sources):
        progress("Reading files", done, len(sources))
        try:
            readings.append(_read(source, category_column))
            notices += readings[-1].findings
        except LitgapError as error:
            # A folder of papers often holds a README or some settings too.
            if isinstance(source, Path) and source.suffix.lower() in _ANY_CONTENT and source not in named:
                notices.append(Notice("skipped", error.place, f"Skipped. {error.message}", error.remedy))
            else:
                notices.append(Notice("unreadable", error.place, error.message, error.remedy, "error"))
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


def _files_in(folder: Path, notices: list[Notice]) -> list[Path]:
    every = list(_visible_files(folder, notices))
    files = [path for path in every if path.suffix.lower() in SUFFIXES]
    if skipped := [str(path.relative_to(folder)) for path in every if path.suffix.lower() not in SUFFIXES]:
        message = f"Skipped {counted(len(skipped), 'file')} of other kinds: {listed(skipped)}"
        notices.append(Notice("skipped", str(folder), message, "To add one of them, name it."))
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


def _read(source: Path | Upload | str, category_column: str | None) -> Reading:
    if isinstance(source, Upload):
        return read_bytes(source.data, source.name, category_column=category_column)
    if isinstance(source, Path):
        return read_file(source, category_column=category_column)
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
    return not record.paper.title and not record.paper.id and bool(identifiers(record.paper))


def looked_up(gathered: Gathered, corpus: Corpus, *, progress: Progress = unwatched) -> Gathered:
    """The same, with what the online sources know of each bare identifier that nothing at hand describes.

    An identifier in a file is kept even if nobody knows it. One that was typed is then an error, and is left out.
    """
    if not gathered.has_bare_identifiers:
        return gathered
    records = [(reading.format == TYPED, record) for reading in gathered.readings for record in reading.records]
    described = PaperIndex(each for each in (*corpus.papers, *(record.paper for _, record in records)) if each.title)
    asked: dict[str, Paper] = {}
    for is_typed, record in records:
        if _is_bare(record) and _is_worth_asking(record.paper, is_typed, described, corpus):
            asked.setdefault(identifiers(record.paper)[0], record.paper)
    if not asked:
        return gathered
    answer = _answer(list(asked.values()), corpus, progress)
    for record in answer.records:
        described.append(record.paper)
    notices, readings = [*gathered.findings, *answer.findings], []
    for reading in gathered.readings:
        if reading.format == TYPED and not described.find(reading.records[0].paper):
            remedy = Remedy(
                "Check it and try again, or add it as it is and look it up later.", "add --offline", "fetch"
            )
            notices.append(Notice("not-added", reading.source, "It was not found, and not added", remedy, "error"))
        else:
            readings.append(reading)
    return Gathered(_answered(readings, answer), tuple(notices))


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


def _answered(readings: list[Reading], answer: Reading) -> tuple[Reading, ...]:
    """Each answer in the place of the record that asked for it, which keeps its categories, notes and lists."""
    answers = PaperIndex(record.paper for record in answer.records)

    def completed(record: Record) -> Record:
        match = answers.find(record.paper) if _is_bare(record) else None
        if not match:
            return record
        found = answer.records[match.position]
        paper = msgspec.structs.replace(merged(found.paper, record.paper), categories=record.paper.categories)
        return Record(paper, record.lists + found.lists, record.place)

    return tuple(replace(reading, records=tuple(map(completed, reading.records))) for reading in readings)
