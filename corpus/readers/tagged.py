"""Records made of tagged lines. Most such formats differ only in their tags, and are a row of the table here."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from ..records import Reading
from .columns import Columns
from .contents import Contents
from .delimited import cells_of
from .facts import without_markup
from .intake import Intake
from .sheet import Sheet

_SEVERAL = {"authors": "; ", "keywords": "\n", "index_terms": "\n", "notes": "\n", "abstract": " ", "url": " "}
_YEAR_OF_SOURCE = re.compile(r"(?:\(|, |\. )(?:[A-Z][a-z]+ )?((?:1[89]|20)[0-9]{2})(?![0-9]|[-–][0-9]|\([0-9])")


class Tags:
    """A record's values by tag, in upper case."""

    def __init__(self, pairs: Iterable[tuple[str, str]], cleaned: Callable[[str], str] = without_markup) -> None:
        self._pairs = [(name.upper(), value.strip()) for name, value in pairs]
        self._cleaned = cleaned
        self._values: dict[str, list[str]] = {}
        for name, value in self._pairs:
            self._values.setdefault(name, []).append(value)

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def all(self, *names: str) -> list[str]:
        """Every value of these tags, as written, tag by tag."""
        return [value for name in names for value in self._values.get(name, ()) if value]

    def in_order(self, *names: str) -> list[tuple[str, str]]:
        """The same with their tags, in the order of the file."""
        return [(name, value) for name, value in self._pairs if name in names and value]

    def first(self, *names: str) -> str:
        for name in names:
            for value in self._values.get(name, ()):
                if value:
                    return self._cleaned(value)
        return ""


def pairs_in(text: str, tag: re.Pattern[str]) -> Iterable[tuple[str, str]]:
    """Each tag with its value. A line without a tag goes on with the value above it."""
    parts = tag.split(f"\n{text}")
    return zip(parts[1::2], parts[2::2], strict=True)


@dataclass(frozen=True)
class Dialect:
    """``start`` and ``tag`` are patterns for the beginning of a line. ``facts`` gives the tags, the best first, for
    each of the facts that a sheet's columns can hold.
    """

    name: str
    start: str
    tag: str
    facts: Mapping[str, str]
    has_cells: bool = False  # a line may be a row of CSV, with the tag in its first cell

    def __call__(self, contents: Contents) -> Reading:
        tag = re.compile(self.tag)
        blocks = contents.blocks(re.compile(rf"\n{self.start}"), plain_spaces=True)
        return self.read(((line, Tags(pairs_in(text, tag))) for line, text in blocks), Intake(contents.name), self.name)

    def read(self, records: Iterable[tuple[int, Tags]], intake: Intake, format: str) -> Reading:
        sheet = Sheet(Columns(self.name, (), {}), intake)
        for line, tags in records:
            row = {fact: value for fact in self.facts if (value := self._value(fact, tags))}
            if len(set(tags.all(self.facts["title"].partition("|")[0].upper()))) > 1:
                intake.run_together(line)
            elif row:
                sheet.add(line, row, damaged=False)
        sheet.finish()
        return intake.reading(format, self.name)

    def _value(self, fact: str, tags: Tags) -> str:
        values = next(filter(None, map(tags.all, self.facts[fact].upper().split("|"))), [])
        if self.has_cells and values and values[0].startswith('"'):
            values = list(filter(None, cells_of(values[0], ",")))
        if fact == "year" and values and len(values[0]) > 20:  # a whole source, whose pages may look like years
            values = _YEAR_OF_SOURCE.findall(values[0])[-1:]
        if fact == "authors" and not self.has_cells and "".join(values).count(",") == 1:
            values = [*values, ""]  # the comma is inside a name, and parts no two
        return _SEVERAL[fact].join(values) if fact in _SEVERAL else " ".join("".join(values[:1]).split())


ENDNOTE = Dialect(
    "EndNote", r" {0,8}%0 ", r"(?:\n {0,8}| (?=%A ))%(\S)(?:[ \t]|(?=\n))",
    {
        "title": "T", "other_title": "Q", "authors": "A|E", "year": "D", "month": "8", "kind": "0", "venue": "J|B",
        "volume": "V", "issue": "N", "pages": "P", "doi": "R", "accession": "M", "database": "~|W", "url": "U",
        "abstract": "X", "keywords": "K", "notes": "Z", "more_notes": "<",
    },
)  # fmt: skip
REFWORKS = Dialect(
    "RefWorks", r"RT ", r"\n([A-Z][A-Z0-9]|vo|PMC?ID|CLC)(?: |(?=\n))",
    {
        "title": "T1", "other_title": "OT", "authors": "A1|A2", "year": "YR", "month": "FD", "kind": "RT",
        "venue": "JF|T2|JO", "volume": "VO", "issue": "IS", "pages": "SP|OP", "last_page": "OP|EP", "doi": "DO",
        "pmid": "PMID|PM", "accession": "AN", "database": "DB", "url": "UL|LK", "abstract": "AB", "keywords": "K1",
        "notes": "NO",
    },
)  # fmt: skip
NOTEEXPRESS = Dialect(
    "NoteExpress", r"\{Reference Type\}", r"\n\{([^{}\n]{2,40})\}[:：]",
    {
        "title": "Title", "other_title": "Translated Title", "authors": "Author|Editor", "year": "Year",
        "month": "Date", "kind": "Reference Type", "venue": "Journal|Secondary Title|Tertiary Title",
        "volume": "Volume", "issue": "Issue", "pages": "Pages", "doi": "DOI", "url": "URL", "abstract": "Abstract",
        "keywords": "Keywords",
    },
)  # fmt: skip
CNKI = Dialect(
    "CNKI", r"SrcDatabase-", r"\n([A-Za-z]{2,20})-[^\s:：]{1,12}[:：]",
    {
        "title": "Title", "authors": "Author", "year": "Year", "date": "PubTime", "venue": "Source", "volume": "Volume",
        "issue": "Period", "pages": "Page|PageCount", "doi": "DOI", "url": "URL",
        "abstract": "Summary", "keywords": "Keyword",
    },
)  # fmt: skip
COCHRANE = Dialect(
    "Cochrane Library", r"Record #[0-9]", r"\n([A-Z]{2,3}):",
    {
        "title": "TI", "authors": "AU", "year": "YR", "kind": "PT", "venue": "SO", "volume": "VL", "issue": "NO",
        "pages": "PG", "doi": "DOI", "pmid": "PM", "url": "US", "abstract": "AB", "index_terms": "KY",
    },
)  # fmt: skip
EMBASE = Dialect(
    "Embase", r'(?:TITLE *\n|"TITLE",)', r'\n"?([A-Z][A-Z0-9 /()]{2,60})(?<! )(?:",|(?= *\n))',
    {
        "title": "TITLE", "other_title": "ORIGINAL (NON ENGLISH) TITLE|ORIGINAL TITLE", "authors": "AUTHOR NAMES",
        "year": "PUBLICATION YEAR|SOURCE", "date": "DATE OF PUBLICATION", "kind": "PUBLICATION TYPE",
        "venue": "SOURCE TITLE",
        "volume": "VOLUME", "issue": "ISSUE", "pages": "FIRST PAGE", "last_page": "LAST PAGE", "doi": "DOI",
        "pmid": "MEDLINE PMID", "url": "FULL TEXT LINK", "abstract": "ABSTRACT", "keywords": "AUTHOR KEYWORDS",
    },
    has_cells=True,
)  # fmt: skip
OVID = Dialect(
    "Ovid", r"<[0-9]+>", r"\n([A-Z]{2}(?=  [-–])|Link to the Ovid)(?:  [-–])?",
    {
        "title": "TI", "other_title": "OT", "authors": "FA|AU", "year": "YR|SO", "kind": "PT", "venue": "JN|JA|NJ",
        "volume": "VO", "issue": "IP", "pages": "PG", "doi": "DO|DI", "pmid": "PM", "accession": "UI", "database": "DB",
        "abstract": "AB", "keywords": "KW",
    },
)  # fmt: skip
