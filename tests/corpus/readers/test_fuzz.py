"""Any bytes give records or a clear error."""

import io
import json
import random
import zipfile

import msgspec
import pytest

from litgap.corpus.dates import is_date
from litgap.corpus.errors import LitgapError
from litgap.corpus.model import Paper
from litgap.corpus.writers.formats import FORMATS, export_corpus
from tests.builders import cites, corpus_of, paper
from tests.corpus.readers import samples
from tests.corpus.readers.test_exports import EXPORTS

EXPORTED = corpus_of(paper("a", "x", notes="Ünï 中", date="2020-03"), paper("b"), cites("a", "b", date="2021"))
SEEDS = {
    **{path.name: path.read_bytes() for path in sorted(samples.IMPORT_CASES.rglob("*-*.*")) if path.suffix != ".zip"},
    **{name: (opening + 3 * record).encode() for name, (opening, record) in EXPORTS.items()},
    **{name: getattr(samples, name).encode() for name in ("SHEET", "SCOPUS_RIS", "PUBMED", "OPENALEX", "IDENTIFIERS")},
    **{f"export{suffix}": export_corpus(EXPORTED, suffix) for suffix in FORMATS if suffix != ".xlsx"},
}
MARKS = [
    *(bytes([mark]) for mark in b'{}[]()",;\t\n\r\\$%#@=<>&|-~\0\xff 0'),
    *(
        text.encode()
        for text in ("\nER\n", "\nPT J\n", "\nTY  - ", "\\ud800", "null", "²", "٢٠٢٠", "İ", "; ", ", (2020)")
    ),
]
ODD_VALUES = [None, True, 0, -1, 1e400, 10**30, "", " ", "\ud800", "²", [], [[]], [None], {}, {"a": []}, [{}], [[None]]]


def mutated(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice((1, 2, 4, 12))):
        at, length = rng.randrange(len(data) + 1), rng.choice((0, 1, 3, 30))
        other = rng.randrange(len(data) + 1)
        data[at : at + length] = rng.choice(
            (
                b"",
                rng.choice(MARKS),
                rng.choice(MARKS),
                rng.choice(MARKS) * 80,
                data[other : other + 60],
                rng.randbytes(2),
            )
        )
    return bytes(data[: rng.randrange(len(data) + 1)] if rng.random() < 0.15 else data)


def survives(data, name):
    """Whether the bytes gave records, all of which a corpus could store."""
    try:
        reading = samples.read(data, name)
    except LitgapError as error:
        assert error.place and error.message and error.remedy
        return False
    assert reading.records
    for record in reading.records:
        assert msgspec.json.decode(msgspec.json.encode(record.paper), type=Paper) == record.paper
        assert record.paper.date is None or is_date(record.paper.date)
        assert all(each.entries for each in record.lists)
    "".join(map(str, reading.findings)).encode()
    return True


def with_odd_value(value, rng):
    if not (value and isinstance(value, dict | list)) or rng.random() < 0.2:
        return rng.choice(ODD_VALUES)
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value = value.copy()
    value[key] = with_odd_value(value[key], rng)
    return value


@pytest.mark.parametrize("name", SEEDS)
def test_damaged_files(name):
    rng = random.Random(name)
    assert sum(survives(mutated(SEEDS[name], rng), name) for _ in range(80)) > 5


def test_damaged_archives():
    rng, archive = random.Random(3), samples.case("second-set/zipped-exports.zip")
    assert {survives(mutated(archive, rng), "x.zip") for _ in range(200)} == {True, False}


@pytest.mark.parametrize("name", ["preprint-and-published.json", "OPENALEX", "export.csl.json"])
def test_json_of_the_wrong_shape(name):
    rng, value = random.Random(name), json.loads(SEEDS[name])
    assert sum(survives(json.dumps(with_odd_value(value, rng)).encode(), "x.json") for _ in range(200)) > 50


def damaged_workbook(workbook, rng):
    damaged = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as source, zipfile.ZipFile(damaged, "w") as target:
        victim = rng.choice(source.namelist())
        for member in source.namelist():
            target.writestr(member, mutated(source.read(member), rng) if member == victim else source.read(member))
    return damaged.getvalue()


def test_damaged_workbooks():
    rng, workbook = random.Random(1), export_corpus(EXPORTED, ".xlsx")
    outcomes = {survives(damaged_workbook(workbook, rng), "x.xlsx") for _ in range(30)}
    outcomes |= {survives(mutated(workbook, rng), "x.xlsx") for _ in range(30)}
    assert outcomes == {True, False}


def test_random_bytes():
    rng = random.Random(2)
    assert not any(survives(rng.randbytes(rng.randrange(200, 2000)), "x") for _ in range(50))
