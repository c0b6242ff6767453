"""What the corpus's own reference lists say of a paper that comes as a bare identifier."""

import dataclasses
from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from ..corpus import Corpus
from ..identity.identifiers import arxiv_of_doi
from ..model import Entry, Paper
from ..readers.names import authors_named
from ..records import Reading, Record
from ..text import title_key

_FEW = 50  # identifiers, which are quicker to look for in a list than the list is to unpack


def with_cited_facts(readings: Iterable[Reading], corpus: Corpus) -> tuple[Reading, ...]:
    """Give each record that has no title the title, authors and year under which it is most often cited.

    Entries that cite it by title alone then link to it too.
    """
    readings = tuple(readings)
    bare = (
        record.paper
        for reading in readings
        for record in reading.records
        if not (record.paper.title or record.paper.id)
    )
    entries: dict[str, list[Entry]] = {name: [] for paper in bare for name in _names(paper)}
    spelled = [name.encode() for name in entries]
    for references in corpus.lists if entries else ():
        if len(spelled) > _FEW or any(map(bytes(references.packed).__contains__, spelled)):
            for entry in references.entries:
                for name in entries.keys() & _names(entry) if entry.title else ():
                    entries[name].append(entry)

    def described(record: Record) -> Record:
        paper = record.paper
        found = [] if paper.title or paper.id else [entry for name in _names(paper) for entry in entries[name]]
        if not found:
            return record
        titles = Counter(title_key(entry.title or "") for entry in found)
        best = max(found, key=lambda entry: (titles[title_key(entry.title or "")], len(entry.authors)))
        facts = {"authors": paper.authors or authors_named(best.authors), "year": paper.year or best.year}
        return replace(record, paper=replace(paper, title=best.title, **facts))

    return tuple(dataclasses.replace(each, records=tuple(map(described, each.records))) for each in readings)


def _names(work: Paper | Entry) -> list[str]:
    return list(filter(None, (work.arxiv, arxiv_of_doi(work.doi) or work.doi, work.openalex, work.pmid)))
