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
_RIS = r"(?i:^[ \t]{0,8}TY[ \t\xa0]{1,3}[-–—]\s{0,3}[A-Z]{3})|^ER  - *$"
_XML = r"\A\s*+(?=<)(?s:.{0,2000}?)"
_EMBASE = r'^(?:TITLE *\n+[ \t\xa0].*\n+|"TITLE",.*\n+")(?:ORIGINAL |AUTHOR NAMES\b)'

FORMATS = (
    BIBTEX := Format("BibTeX", ".bib .bibtex", "bibtex.read_bibtex", r"^[ \t]{0,40}@[A-Za-z]{2,40}[ \t]{0,9}[{(]"),
    Format("RIS", ".ris", "ris.read_ris", _RIS),
    Format("Web of Science", ".ciw", "wos.read_plain", _WOS),
    Format("PubMed", ".nbib", "pubmed.read_pubmed", r"^PMID\s?[-–—]\s?[0-9]"),
    Format("PubMed XML", ".xml", "xml_records.read_pubmed", rf"{_XML}<Pubmed(?:Book)?Article(?:Set)?[\s>]"),
    Format("EndNote", ".enw", "tagged.ENDNOTE", r"^ {0,8}%0 \w.*\n+ {0,8}%\S "),
    Format("EndNote XML", ".xml", "xml_records.read_endnote", rf"{_XML}<xml>\s*<records>"),
    Format("RefWorks", "", "tagged.REFWORKS", r"^RT [A-Z][a-z].*\n+[A-Z][A-Z0-9] "),
    Format("NoteExpress", ".net", "tagged.NOTEEXPRESS", r"^\{Reference Type\}"),
    Format("CNKI", "", "tagged.CNKI", r"^SrcDatabase-\w+[:：]"),
    Format("Cochrane text", "", "tagged.COCHRANE", r"^Record #[0-9]+ of [0-9]+\s+[A-Z]{2}: "),
    Format("Embase text", "", "tagged.EMBASE", _EMBASE),
    Format("Ovid text", "", "tagged.OVID", r"^<[0-9]+>\s+(?!TY)[A-Z]{2}  [-–] "),
    JSON := Format("JSON", ".json .jsonl", "json_items.read_json", _JSON),
    CSV := Format("CSV", ".csv .tsv .tab", "tables.read_delimited"),
    Format("XLSX", ".xlsx", "workbook.read_workbook"),  # a zip, so the next reader hands it on
    Format("zip archives", ".zip", "archive.read_archive", rb"\APK(?:\x03\x04|\x05\x06)"),
    IDENTIFIERS := Format("lists of identifiers", "", "identifier_list.read_identifiers"),
    Format("PDF", ".pdf", "full_text.read_pdf", rb"(?:\A\s*|\n|[^ -~])%PDF-[0-9]"),
    TEXT := Format("papers as text", ".txt .md .markdown .bbl", "full_text.read_text"),
)
SUFFIXES = frozenset(suffix for each in FORMATS for suffix in each.suffixes.split())
FORMAT_NAMES = f"{', '.join(each.name for each in FORMATS[:-1])} and {FORMATS[-1].name}"
