"""What programs can rely on, a line each. `python -m tests.surface` at a release gives the lines to freeze."""

import dataclasses
import inspect
import json
import tempfile
from importlib import import_module
from pathlib import Path

import click
from click.testing import CliRunner

from litgap import analysis, corpus, kg
from litgap.app.cli import litgap
from tests.topics import growing_field

NAMED_BY_DATA = ("affinities", "weights")


def signatures():
    for package in ("corpus", "kg", "analysis"):
        module = import_module(f"litgap.{package}")
        for name in module.__all__:
            yield from _arguments(f"{package}.{name}", getattr(module, name))
    for method in ("paper", "category", "lists_of", "reference_status", "replace"):
        yield from _arguments(f"corpus.Corpus.{method}", getattr(corpus.Corpus, method))
    for method in ("of", "rescored"):
        yield from _arguments(f"analysis.Study.{method}", getattr(analysis.Study, method))


def _arguments(name, thing):
    yield f"name {name}"
    if thing in (analysis.Study, analysis.Pair, kg.Citation):  # results, which programs read and do not build
        return
    by_name = thing in (corpus.Paper, corpus.Author)
    for place, each in enumerate(inspect.signature(thing).parameters.values()):
        default = getattr(each.default, "__name__", None) or repr(each.default)
        where = "" if by_name or each.kind == each.KEYWORD_ONLY else f" at {place}"
        required = each.default is each.empty and each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)
        yield f"required {name} {each.name}{where}" if required else f"argument {name} {each.name}{where} = {default}"


def commands():
    every = {name: litgap.get_command(None, name) for name in (*litgap.list_commands(None), "categorize")}
    for name, command in {"litgap": litgap, **every}.items():
        yield f"name {name}"
        for each in command.params:
            takes = "flag" if getattr(each, "is_flag", False) else f"takes {each.nargs}"
            for spelling in each.opts if isinstance(each, click.Option) else ["ARGUMENT " + each.name]:
                yield f"{'required' if each.required else 'option'} {name} {spelling} {takes}"
                yield from (f"choice {name} {spelling} {choice}" for choice in getattr(each.type, "choices", ()))


def attributes():
    study = analysis.Study.of(corpus.open_corpus())
    results = {
        "find_gaps": analysis.find_gaps(study)[0],
        "pair_evidence": (evidence := analysis.pair_evidence(study, "toctou", "mcp")),
        "pair_evidence.forward": evidence.forward,
        "find_bridges": analysis.find_bridges(study, "toctou", "mcp"),
        "check_claims": analysis.check_claims(study)[0],
        "check_fragmentation": (tests := analysis.check_fragmentation(study)),
        "check_fragmentation.own_category": tests.own_category,
        "check_robustness": analysis.check_robustness(study),
        "check_agreement": analysis.check_agreement(study),
        "unread_lists": analysis.unread_lists(study)[0],
        "missing_works": analysis.missing_works(study)[0],
        "suggest_categories": analysis.suggest_categories(study, ["2512.12594"])[0],
        "resolve": kg.resolve(study.corpus)[0],
        "add_readings": corpus.add_readings(study.corpus, []),
    }
    for name, result in results.items():
        assert dataclasses.is_dataclass(result), name
        yield from (f"attribute {name} {each}" for each in dir(result) if not each.startswith("_"))


def json_keys(folder):
    corpus.create_corpus(folder, growing_field(topics=40, years=range(2000, 2008), each_year=30))
    for line in (
        "gaps --all",
        "pair access-control provenance",
        "pair access-control mcp",
        "papers",
        "claims",
        "suggest 2512.12594",
        "fragmentation",
        "robustness",
        "missing",
        "unread",
        "check",
        "backtest --until 2003 --min-papers 2",
    ):
        name = line.split()[0]
        where = ["-C", str(folder)] if name == "backtest" else []
        result = CliRunner().invoke(litgap, [*where, *line.split(), "--json"], catch_exceptions=False)
        yield from (f"json {name} {path}" for path in _paths(json.loads(result.stdout)))


def _paths(value, path=""):
    if isinstance(value, list):
        for each in value:
            yield from _paths(each, f"{path}[]")
    elif isinstance(value, dict) and not path.endswith(NAMED_BY_DATA):
        for key, each in value.items():
            yield f"{path}.{key}"
            yield from _paths(each, f"{path}.{key}")


def surface(folder):
    return {*signatures(), *commands(), *attributes(), *json_keys(folder)}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        click.echo("\n".join(sorted(surface(Path(scratch) / "field"))))
