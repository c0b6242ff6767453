"""Invented records, and adding them to a corpus."""

from litgap.corpus.corpus import Corpus
from litgap.corpus.edits.adding import add_readings
from litgap.corpus.field import Field
from litgap.corpus.model import Paper
from litgap.corpus.readers.names import authors_of
from litgap.corpus.records import Reading, Record

EMPTY = Corpus(Field("Test field"))
TITLE = "Counting sheep from kites with small networks"


def work(title=TITLE, by="Yarrowby, Nell; Zendt, Karl", year=2022, id="", **facts):
    return Paper(id=id, title=title, authors=authors_of(by) if by else (), year=year, **facts)


def reading(*papers, format="test"):
    """Each is a Paper, a Record, or a Paper and its lists in a tuple."""
    records = [
        Record(each[0], each[1:]) if isinstance(each, tuple) else Record(each) if isinstance(each, Paper) else each
        for each in papers
    ]
    return Reading("file", format, tuple(records))


def add(*papers, into=EMPTY, format="test", **options):
    """The addition, once it is known that doing it again changes nothing."""
    addition = add_readings(into, [reading(*papers, format=format)], **options)
    again = add_readings(addition.corpus, [reading(*papers, format=format)], **options)
    assert again.corpus == addition.corpus
    assert {each.action for each in again.outcomes} <= {"unchanged"}
    return addition


def checks(addition):
    return [finding.check for finding in addition.findings]
