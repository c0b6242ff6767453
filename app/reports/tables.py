"""A report's data as CSV, XLSX and JSON."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from ...corpus.writers.cells import Cell, Table, csv_bytes, xlsx_bytes
from .records import Data

_SPREADS = ("reweighted", "papers_left_out")
_PAIRS = (
    *("section", "rank", "a", "b", "a_name", "b_name", "a_papers", "b_papers", "affinity", "status", "citations"),
    *("possible", "checked", "shared_papers", "thin", "expected", "p_value", "q_value", "verdict", "marks", "note"),
    *(f"{spread}_{part}" for spread in _SPREADS for part in ("trials", "stays", "best", "worst")),
    *("similar_by", "recheck", "sentence"),
)
_GRADED = ("grade", "would_settle")
_PAPER = ("id", "title", "authors", "year", "url", "retracted", "reference_status")


def json_of(contents: Data) -> bytes:
    return msgspec.json.format(msgspec.json.encode(contents), indent=2) + b"\n"


def csv_of(contents: Data) -> bytes:
    """A CSV file has no place for a note, so every row says where it came from."""
    about, diagnosis = contents["about"], contents["diagnosis"]
    source = {name: about[name] for name in ("corpus", "unknown", "settings", "version", "fingerprint", "credit")}
    source |= {"scope": _scope(about), "diagnosis": diagnosis and diagnosis["sentence"]}
    rows = (row | source | {"caveat": about["caveat"]} for row in _pairs(contents))
    return csv_bytes(*_table((*_PAIRS, *source, *_GRADED, "caveat"), rows))


def xlsx_of(contents: Data) -> bytes:
    """A sheet shows only if it has rows, except that of the pairs."""
    findings, backtest = contents["findings"], contents["backtest"]
    by_pair = {(each["pair"]["a"], each["pair"]["b"]): each for each in (*findings["evidence"], *contents["evidence"])}
    evidence = list(by_pair.values())
    claims = ("id", "title", "says", "where", "verdict", "summary", "evidence", "caveat", "settled_by")
    tables = {
        "Checks": _table(
            ("a", "b", "name", "passed", "detail"),
            (each | check for each in findings["pairs"] for check in each["checks"]),
        ),
        "Camps": _table(
            ("name", "papers", "citations", "expected", "topics", "bridges", "sentence"),
            (each | {"papers": len(each["papers"])} for each in findings["camps"]),
        ),
        "Papers": _table(
            ("a", "b", "category", *_PAPER, "newer_version", "possible", "checked", "citations"), _papers(evidence)
        ),
        "Citations": _table(("a", "b", "citing", "cited", "relation", "where", "by"), _citations(evidence)),
        "Counter-evidence": _table(
            ("a", "b", "name", "url", "why"),
            (each["pair"] | work for each in evidence for work in each["counter_evidence"]["first"]),
        ),
        "Claims": _table(claims, contents["claims"]),
        "Fragmentation": _table(
            ("question", "answer", "observed", "expected", "p_value", "sentence"), contents["fragmentation"]
        ),
        "Links on one paper": (("sentence",), [[each] for each in contents["fragile"]]),
        "Unread lists": _table((*_PAPER, "gaps", "settles"), (each["paper"] | each for each in contents["unread"])),
        "Backtest": (("ranking", "auc"), list(backtest["auc"].items()) if backtest else []),
    }
    first = {"About": (("about", "text"), _about(contents)), "Pairs": _table((*_PAIRS, *_GRADED), _pairs(contents))}
    return xlsx_bytes(first | {name: table for name, table in (tables | _of_the_field(contents)).items() if table[1]})


def _of_the_field(contents: Data) -> dict[str, Table]:
    outline, matrix, review, changes = (contents[name] or {} for name in ("outline", "matrix", "review", "changes"))
    cells, sparse = (
        [each | {"papers": len(each["papers"])} for each in matrix.get(name, ())] for name in ("cells", "sparse")
    )
    return {
        "Topics": _table(("id", "name", "papers", "description", "description_by"), outline.get("topics", ())),
        "Matrix": _table(("row", "column", "papers", "expected"), cells),
        "Sparse cells": _table(("row", "column", "papers", "expected", "grade", "sentence"), sparse),
        "PRISMA": (("stage", "records"), list(review.get("counts", {}).items())),
        "Searches": _table(
            ("date", "service", "asked", "sent", "dates", "total", "fetched", "new", "status"),
            review.get("searches", ()),
        ),
        "Changed papers": _table(
            ("change", *_PAPER[:-1]),
            (each | {"change": kind} for kind in ("added", "removed") for each in changes.get(kind, ())),
        ),
        "Changed findings": _table(("kind", "a", "b", "sentence"), changes.get("findings", ())),
        "Claims then and now": _table(("id", "title", "then", "now"), changes.get("claims", ())),
        "Gaps then and now": _table(
            ("rank_then", "a", "b", "name", "citations", "expected", "checked", "possible"), changes.get("pairs", ())
        ),
    }


def _pairs(contents: Data) -> list[Data]:
    return [
        row | {f"{name}_{part}": value for name in _SPREADS for part, value in (row[name] or {}).items()}
        for row in contents["pairs"]
    ]


def _papers(evidence: Sequence[Data]) -> list[Data]:
    return [
        each["pair"] | {"category": side["id"]} | row["paper"] | row
        for each in evidence
        for side in each["sides"]
        for row in side["papers"]
    ]


def _citations(evidence: Sequence[Data]) -> list[Data]:
    return [
        each["pair"] | link | {end: link[end]["id"] for end in ("citing", "cited")}
        for each in evidence
        for link in each["citations"]
    ]


def _about(contents: Data) -> list[tuple[str, Cell]]:
    diagnosis, backtest, changes = contents["diagnosis"], contents["backtest"], contents["changes"]
    facts = {"diagnosis": diagnosis and f"{diagnosis['sentence']} {diagnosis['remedy']}"}
    facts["findings"] = contents["findings"]["summary"]
    facts["changes"] = changes and " ".join([changes["summary"], *changes["caveats"]])
    facts |= contents["about"] | contents["summary"] | {each["title"]: each["text"] for each in contents["method"]}
    facts["backtest"] = backtest and " ".join(backtest["sentences"] + backtest["caveats"])
    return [(name, _cell(value)) for name, value in facts.items() if value is not None]


def _scope(about: Data) -> str:
    return f"{about['scope']} [{about['scope_by']}]" if about["scope_by"] else str(about["scope"])


def _table(header: Sequence[str], rows: Iterable[Data]) -> Table:
    return header, [[_cell(row.get(name)) for name in header] for row in rows]


def _cell(value: Any) -> Cell:
    if isinstance(value, dict):
        return "; ".join(f"{name}: {each}" for name, each in value.items())
    return "; ".join(value) if isinstance(value, list | tuple) else value
