"""The records of one file as they are read, and what there is to say about them."""

from typing import Literal

from ..errors import Notice, UnreadableFileError, place_of
from ..model import Paper, ReferenceList
from ..records import Reading, Record
from ..text import counted
from .limits import LONGEST_TITLE, MOST_DAMAGED

WEB_OF_SCIENCE, SCOPUS, OPENALEX = "Web of Science", "Scopus", "OpenAlex"

_FETCH = "`litgap fetch` looks them up online."
_HOW_TO_EXPORT = {
    WEB_OF_SCIENCE: "In the Core Collection, export a plain text file with the record content "
    "'Full Record and Cited References', and add that.",
    SCOPUS: "In Scopus, export a CSV file with 'Include references' ticked under 'Other information', and add that.",
    OPENALEX: f"Export from OpenAlex with the field referenced_works, and add that. Otherwise {_FETCH}",
    "PubMed": f"PubMed does not export them. {_FETCH}",
    "Sheet": f"Add a column named 'references' with the DOIs that each paper cites. Otherwise {_FETCH}",
}
_HOW_ELSE = f"Export the papers from Web of Science, Scopus or OpenAlex with their references. Otherwise {_FETCH}"


class Intake:
    def __init__(self, name: str, unit: str = "line") -> None:
        self.name, self.unit = name, unit
        self.records: list[Record] = []
        self.findings: list[Notice] = []
        self._damaged = 0

    def place(self, line: int | None) -> str:
        return place_of(self.name, line) if self.unit == "line" or not line else f"{self.name}, {self.unit} {line}"

    def add(self, line: int, paper: Paper, references: ReferenceList | None = None) -> None:
        self.keep(Record(paper, (references,) if references else (), self.place(line)))

    def keep(self, record: Record) -> None:
        paper = record.paper
        if len(paper.title) > LONGEST_TITLE:
            message = f"The title is longer than the limit of {LONGEST_TITLE:,} characters, so the record was left out"
            self._damage(record.place, message, "Mend the record, and add the file again.")
        elif paper.title or paper.doi or paper.arxiv or paper.openalex or paper.pmid or paper.id:
            self.records.append(record)
        else:
            message = "The record has neither a title nor an identifier, so it was left out"
            self._damage(record.place, message, "Give it a title or a DOI, and add the file again.")

    def damaged(self, line: int, message: str, remedy: str) -> None:
        self._damage(self.place(line), message, remedy)

    def _damage(self, place: str, message: str, remedy: str) -> None:
        self.findings.append(Notice("damaged-record", place, message, remedy))
        self._damaged += 1
        if self._damaged > max(MOST_DAMAGED, len(self.records)):
            raise self._refusal(f"More than {MOST_DAMAGED:,} records, and more than half of those read, are damaged")

    def tell(
        self, check: str, line: int | None, message: str, remedy: str, severity: Literal["warning", "note"] = "warning"
    ) -> None:
        self.findings.append(Notice(check, self.place(line), message, remedy, severity))

    def reading(self, format: str, database: str | None = None) -> Reading:
        """The result. ``database`` is where to go for references, should the file hold none."""
        if not self.records:
            raise self._refusal(f"No paper could be read from this file ({format})")
        partial = sum(any(each.status == "partial" for each in record.lists) for record in self.records)
        if database and not any(record.lists or record.paper.id for record in self.records):
            message = "The file holds no reference lists, so it does not show what its papers cite"
            self.tell("no-references", None, message, _HOW_TO_EXPORT.get(database, _HOW_ELSE), "note")
        elif partial and not any(finding.check == "cut-lists" for finding in self.findings):
            message = f"{counted(partial, 'reference list')} may be cut short, and will count as partial"
            self.tell("cut-lists", None, message, _FETCH, "note")
        return Reading(self.name, format, tuple(self.records), tuple(self.findings))

    def _refusal(self, message: str) -> UnreadableFileError:
        first = next((finding for finding in self.findings if finding.check == "damaged-record"), None)
        if first:
            return UnreadableFileError(first.place, f"{message}. {first.message}", first.remedy)
        return UnreadableFileError(self.name, message, "Check that the export holds the papers, and make it again.")
