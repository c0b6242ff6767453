"""The records of one file as they are read, and what there is to say about them."""

from typing import Any, Literal

from ..errors import Notice, Remedy, UnreadableFileError, place_of
from ..model import Paper, ReferenceList
from ..records import Reading, Record
from ..text import counted
from .labels import labelled
from .limits import LONGEST_TITLE, MOST_DAMAGED

WEB_OF_SCIENCE, SCOPUS, OPENALEX = "Web of Science", "Scopus", "OpenAlex"

_HOW_TO_EXPORT = {
    WEB_OF_SCIENCE: "In the Core Collection, export a plain text file with the record content "
    "'Full Record and Cited References', and add that.",
    SCOPUS: "In Scopus, export a CSV file with 'Include references' ticked under 'Other information' and "
    "'Truncate to optimize for Excel' unticked, and add that.",
    OPENALEX: Remedy("Look them up online: most of OpenAlex's own exports leave them out.", "fetch"),
    "PubMed": Remedy("PubMed's XML has them for many papers. Otherwise look them up online.", "fetch"),
    "Sheet": Remedy("Add a column 'references' with the DOIs that each paper cites, or look them up online.", "fetch"),
}
_LOOK_UP = Remedy("Look them up online.", "fetch")
_HOW_ELSE = Remedy("Export the papers from Web of Science or Scopus with references, or look those up online.", "fetch")


class Intake:
    def __init__(self, name: str, unit: str = "line") -> None:
        self.name, self.unit = name, unit
        self.records: list[Record] = []
        self.notices: list[Notice] = []
        self._damaged = 0

    def place(self, line: int | None) -> str:
        return place_of(self.name, line) if self.unit == "line" or not line else f"{self.name}, {self.unit} {line}"

    def add(self, line: int, paper: Paper, references: ReferenceList | None = None, **labels: Any) -> None:
        self.keep(Record(paper, (references,) if references else (), self.place(line), **labels))

    def keep(self, record: Record) -> None:
        paper = record.paper
        if len(paper.title) > LONGEST_TITLE:
            message = f"The title is longer than the limit of {LONGEST_TITLE:,} characters, so the record was left out"
            self._damage(record.place, message, "Mend the record, and add the file again.")
        elif paper.title or paper.doi or paper.arxiv or paper.openalex or paper.pmid or paper.id:
            self.records.append(record if paper.id else labelled(record))
        else:
            message = "The record has neither a title nor an identifier, so it was left out"
            self._damage(record.place, message, "Give it a title or a DOI, and add the file again.")

    def damaged(self, line: int, message: str, remedy: str) -> None:
        self._damage(self.place(line), message, remedy)

    def unended(self, line: int) -> None:
        message = "The record does not end with ER, so it may be cut short. What it holds was read"
        self.damaged(line, message, "Check it, or export the file again.")

    def run_together(self, line: int) -> None:
        message = "Two records run into each other here, and both were left out"
        self.damaged(line, message, "Put back the lines that part them, or export the file again.")

    def _damage(self, place: str, message: str, remedy: str) -> None:
        self.notices.append(Notice("damaged-record", place, message, remedy))
        self._damaged += 1
        if self._damaged > max(MOST_DAMAGED, len(self.records)):
            raise self._refusal(f"More than {MOST_DAMAGED:,} records, and more than half of those read, are damaged")

    def tell(
        self, check: str, line: int | None, message: str, remedy: str, severity: Literal["warning", "note"] = "warning"
    ) -> None:
        self.notices.append(Notice(check, self.place(line), message, remedy, severity))

    def reading(self, format: str, database: str | None = None) -> Reading:
        """The result. ``database`` is where to go for references, should the file hold none."""
        if not self.records:
            raise self._refusal(f"No paper could be read from this file ({format})")
        partial = sum(any(each.status == "partial" for each in record.lists) for record in self.records)
        if database and not any(record.lists or record.paper.id or record.only_codes for record in self.records):
            message = "The file holds no reference lists, so it does not show what its papers cite"
            self.tell("no-references", None, message, _HOW_TO_EXPORT.get(database, _HOW_ELSE), "note")
        elif partial and not any(notice.check == "cut-lists" for notice in self.notices):
            message = f"{counted(partial, 'reference list')} may be cut short, and will count as partial"
            self.tell("cut-lists", None, message, _LOOK_UP, "note")
        return Reading(self.name, format, tuple(self.records), tuple(self.notices))

    def _refusal(self, message: str) -> UnreadableFileError:
        first = next((notice for notice in self.notices if notice.check == "damaged-record"), None)
        if first:
            return UnreadableFileError(first.place, f"{message}. {first.message}", first.remedy)
        return UnreadableFileError(self.name, message, "Check that the export holds the papers, and make it again.")
