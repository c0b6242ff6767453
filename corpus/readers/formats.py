"""The table of readers. A new one is a module with a function from Contents to a Reading, and a line here."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

from ..records import Reading

if TYPE_CHECKING:
    from .contents import Contents


@dataclass(frozen=True)
class Format:
    """``mark`` is a pattern for the file's first bytes or, in a text, for the start of a record."""

    name: str
    suffixes: str
    reader: str  # module.function, imported only when a file needs it
    mark: bytes | str | None = None

    def read(self, contents: "Contents") -> Reading:
        module, function = self.reader.split(".")
        read: Callable[[Contents], Reading] = getattr(import_module(f".{module}", __package__), function)
        return read(contents)


_JSON = r"""\A(?:\s++|//.*+)*+(?:\[[\s\[]*+(?:["\]]|\Z)|[\s\[]*+\{(?:\s++|//.*+)*+(?:["}']|\w{1,40}:))"""
_WOS = r"^FN (?:Clarivate|Thomson|ISI)|^PT [A-Z][ \t]*\n+[A-Z][A-Z0-9] "

FORMATS = (
    BIBTEX := Format("BibTeX", ".bib .bibtex", "bibtex.read_bibtex", r"^[ \t]{0,40}@[A-Za-z]{2,40}[ \t]{0,9}[{(]"),
    Format("RIS", ".ris", "ris.read_ris", r"(?i:^[ \t]{0,8}TY[ \t\xa0]{1,3}[-–—]\s?[A-Z]{3})"),
    Format("Web of Science", ".ciw", "wos.read_plain", _WOS),
    Format("PubMed", ".nbib", "pubmed.read_pubmed", r"^PMID\s?[-–—]\s?[0-9]"),
    JSON := Format("JSON", ".json .jsonl", "json_items.read_json", _JSON),
    CSV := Format("CSV", ".csv .tsv .tab", "tables.read_delimited"),
    Format("XLSX", ".xlsx", "workbook.read_workbook", rb"\APK(?:\x03\x04|\x05\x06)"),
    IDENTIFIERS := Format("lists of identifiers", "", "identifier_list.read_identifiers"),
    Format("PDF", ".pdf", "full_text.read_pdf", rb"(?:\A\s*|\n|[^ -~])%PDF-[0-9]"),
    TEXT := Format("papers as text", ".txt .md .markdown .bbl", "full_text.read_text"),
)
SUFFIXES = frozenset(suffix for each in FORMATS for suffix in each.suffixes.split())
FORMAT_NAMES = f"{', '.join(each.name for each in FORMATS[:-1])} and {FORMATS[-1].name}"
