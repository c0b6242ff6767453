"""Whatever is given, the result is one record that can be stored, or an error that names the file."""

import random

import msgspec
import pytest

from litgap.corpus.errors import UnreadableFileError
from litgap.corpus.fulltext.document import read_text
from litgap.corpus.fulltext.entries import parse_entry
from litgap.corpus.fulltext.pdf import read_pdf
from tests.corpus.fulltext.test_bbl import BIBLATEX, ITEMS, bibtex
from tests.corpus.fulltext.test_pdf import typeset
from tests.corpus.fulltext.test_text import APPENDIX, LISTS, paper

SAMPLES = [*(paper(text[:900] + APPENDIX) for text in LISTS.values()), *map(bibtex, ITEMS.values()), BIBLATEX]
PIECES = [
    *"[]{}()\\\"“”.,:;-–%*_#²٣İ´\n\f\t\x00\ufffe\ud800", "[1]", "\n1. ", "\nReferences\n", "\nAbstract\n", "https://",
    "10.5555/", "arXiv:2413.00001v1 [cs] 31 Feb 0000", "arXiv:x/1234567v1 1 Jan 2020", " et al. ", "A. ", "(2020)",
    "\\bibitem", "---\n", "——. ",
]  # fmt: skip


def check(read, content):
    try:
        (record,) = read(content, "odd").records
    except UnreadableFileError as error:
        assert error.place == "odd"
        assert error.remedy
    else:
        assert msgspec.json.encode(record)
        assert all(references.entries for references in record.lists)


def mutated(text, chance):
    for _ in range(chance.randint(1, 12)):
        at = chance.randint(0, len(text))
        text = (
            text[:at] + chance.choice(PIECES) * chance.choice([0, 1, 1, 3]) + text[at + chance.choice([0, 0, 5, 200]) :]
        )
    return text


def test_damaged_texts():
    chance = random.Random(1)
    for _ in range(400):
        text = mutated(chance.choice(SAMPLES), chance)
        check(read_text, text)
        assert msgspec.json.encode(parse_entry(text[chance.randint(0, len(text)) :][:300]))


def test_damaged_pdfs():
    chance = random.Random(2)
    for _ in range(40):
        data = bytearray(typeset())
        for _ in range(chance.randint(1, 40)):
            data[chance.randrange(len(data))] = chance.randrange(256)
        check(read_pdf, bytes(data[: chance.choice([None, None, chance.randrange(len(data))])]))


@pytest.mark.parametrize(
    "piece", ["A. ", "Ab ", "Ab, ", "Ab, A., ", "a-", " ", "\n", "1", "[1] ", "“a", "{", "http://a ", "*a "]
)
def test_repetition_does_not_make_a_pattern_explode(piece):
    text = piece * (12_000 // len(piece))
    for whole in (text, paper(text), paper(f"[1] {text}"), bibtex(f"\\bibitem{{a}} {text}")):
        check(read_text, whole)
