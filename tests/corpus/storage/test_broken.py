"""A broken corpus is refused with the file, the line and the remedy."""

import random

import pytest

from litgap.corpus.errors import BrokenCorpusError, LitgapError, NewerFormatError
from litgap.corpus.storage.store import open_corpus

FIELD = """format: 1
name: Birds
root_causes:
  - id: RC1
categories:
  - id: wrens
    root_causes: {RC1: 1}
  - id: owls
"""
PAPERS = '{"id":"a","categories":["wrens"]}\n\n{"id":"b","year":2020}\n'
LISTS = '{"paper":"a","source":"s","status":"complete","entries":[{"year":2020}]}\n'
GOOD = {"field.yaml": FIELD, "papers.jsonl": PAPERS, "references.jsonl": LISTS}

CASES = {
    "bad YAML": ("field.yaml", "name: Birds", "name: Birds: and bees", 2, "Not valid YAML"),
    "a tab": ("field.yaml", "  - id: owls", "\t- id: owls", 8, "Not valid YAML"),
    "a no-break space": ("field.yaml", "format: 1", "format:\xa01", 1, "no-break space"),
    "an id in capitals": ("field.yaml", "- id: RC1", "- id: rc1", 7, "Did you mean 'rc1'?"),
    "no name": ("field.yaml", "name: Birds", "", 1, "has no `name`"),
    "a key twice": ("field.yaml", "  - id: owls", "    id: owls", 8, "`id` is given twice"),
    "a repeated category": ("field.yaml", "id: owls", "id: wrens", 8, "'wrens' is repeated"),
    "an unknown root cause": ("field.yaml", "{RC1: 1}", "{RC2: 1}", 7, "Unknown root cause 'RC2'"),
    "a decimal comma": ("field.yaml", "{RC1: 1}", "{RC1: 0,5}", 7, "cannot be ''"),
    "a negative weight": ("field.yaml", "{RC1: 1}", "{RC1: -1}", 7, "cannot be '-1'"),
    "a weight that is no number": ("field.yaml", "{RC1: 1}", "{RC1: .nan}", 7, "cannot be"),
    "an unknown stage": ("field.yaml", "id: owls", "id: owls\n    stage: dusk", 9, "Unknown stage 'dusk'"),
    "a claim about nobody": ("field.yaml", "name: Birds", "name: Birds\nclaims:\n  - id: c", 4, "between whom"),
    "a control character": ("field.yaml", "Birds", "Bi\x01rds", 2, "control character"),
    "a newer format": ("field.yaml", "format: 1", "format: 2", 1, "has format 2"),
    "a cut line": ("papers.jsonl", ',"year":2020}', ',"ye', 3, "cut short"),
    "an unknown category": ("papers.jsonl", '"wrens"', '"wren"', 1, "Did you mean 'wrens'?"),
    "a repeated id": ("papers.jsonl", '"b"', '"a"', 3, "'a' is repeated"),
    "a year in quotes": ("papers.jsonl", "2020", '"2020"', 3, "`year`"),
    "an ambiguous date": ("papers.jsonl", '"year":2020', '"date":"01/02/2020"', 3, "is not a date"),
    "a DOI as a link": ("papers.jsonl", '"year":2020', '"doi":"https://doi.org/10.5555/A"', 3, "as 10.5555/a."),
    "a conflict": ("papers.jsonl", "\n\n", "\n<<<<<<< HEAD\n", 2, "merge conflict"),
    "not a record": ("papers.jsonl", "\n\n", "\n[1]\n", 2, "Expected `object`"),
    "nobody's list": ("references.jsonl", '"a"', '"z"', 1, "belongs to 'z'"),
    "no status": ("references.jsonl", '"status":"complete",', "", 1, "No `status`"),
    "a bad entry": ("references.jsonl", "2020", '"soon"', 1, "entries[0].year"),
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())


@pytest.mark.parametrize(("file", "old", "new", "line", "words"), CASES.values(), ids=CASES)
def test_the_error_gives_file_line_and_remedy(tmp_path, run, file, old, new, line, words):
    write(tmp_path, GOOD | {file: GOOD[file].replace(old, new)})
    with pytest.raises(BrokenCorpusError) as caught:
        open_corpus(tmp_path)
    assert caught.value.place == f"{tmp_path / file}, line {line}"
    assert words in str(caught.value)
    assert caught.value.remedy
    assert run("-C", tmp_path, "check", code=1).stderr == f"error: {caught.value}\n"


def test_a_newer_format_is_named_before_anything_in_it_is_judged(tmp_path):
    write(tmp_path, {"field.yaml": "categories: 7\nformat: 3\n", "papers.jsonl": "not json"})
    with pytest.raises(NewerFormatError, match="Upgrade litgap"):
        open_corpus(tmp_path)


def test_a_name_is_enough(tmp_path):
    write(tmp_path, {"field.yaml": "name: Birds\ncategories:\n"})
    assert open_corpus(tmp_path).papers == ()


def test_a_misspelt_key_is_not_passed_over_in_silence(tmp_path, run):
    write(tmp_path, GOOD | {"field.yaml": FIELD + "scoring:\n  treshold: 0.9\nmine: kept\n"})
    warnings = run("-C", tmp_path, "papers").stderr
    assert "line 10" in warnings
    assert "Did you mean `threshold`?" in warnings
    assert "mine" not in warnings


def test_damage_anywhere_gives_a_corpus_or_a_clear_error(tmp_path):
    chance, refused = random.Random(1), 0
    scraps = [
        b"",
        b"\n",
        b"{",
        b"[",
        b'"',
        b"&a ",
        b"*a",
        b"!!",
        b": ",
        b"- ",
        b"\xff",
        b"\0",
        b"? ",
        b"%",
        b"<<: ",
        b"9",
    ]
    for _ in range(400):
        name = chance.choice(list(GOOD))
        data = bytearray(GOOD[name].encode())
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(data))
            data[at : at + chance.randint(0, 4)] = chance.choice(scraps)
        write(tmp_path, GOOD | {name: bytes(data)})
        try:
            open_corpus(tmp_path)
        except LitgapError as error:
            assert error.place.startswith(str(tmp_path))
            refused += 1
    assert refused > 200


@pytest.mark.parametrize("file", GOOD)
def test_endless_nesting_is_refused(tmp_path, file):
    write(tmp_path, GOOD | {file: '{"x":' + "[" * 5_000})
    with pytest.raises(BrokenCorpusError, match=file):
        open_corpus(tmp_path)
