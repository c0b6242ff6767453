"""The manual's examples run, its links lead somewhere, and it leaves out no command, flag or exported name."""

import re
import shlex
from importlib import import_module
from pathlib import Path

import click
import pytest

from litgap.app.cli import litgap
from litgap.corpus.storage.field_reader import read_field

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def examples(page):
    return re.findall(r"^```(sh|python|yaml)\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_examples_run(page, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, text in examples(page):
        if language == "python":
            exec(compile(text, page.name, "exec"), names)
        elif language == "yaml":
            assert not read_field(text if re.search("^name:", text, re.MULTILINE) else f"name: x\n{text}", "x").notices
        else:
            for line in text.splitlines():
                program, *arguments = shlex.split(line, comments=True)
                assert program == "litgap", f"only litgap commands go in an sh block: {line}"
                run(*arguments)


@each_page
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("name", litgap.list_commands(None))
def test_every_command_and_flag_is_in_the_manual(name):
    manual = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    (row,) = [line for line in manual.partition("## Options")[0].splitlines() if re.match(rf"\| `{name}[ `]", line)]
    shared = manual.partition("## Options")[2].partition("\n## ")[0]
    options = [each for each in litgap.get_command(None, name).params if isinstance(each, click.Option)]
    assert [each.opts for each in options if not any(flag in row + shared for flag in each.opts)] == []


@pytest.mark.parametrize("package", ["corpus", "kg", "analysis"])
def test_every_exported_name_is_in_the_manual(package):
    manual, module = (ROOT / "docs" / "python-api.md").read_text(encoding="utf-8"), import_module(f"litgap.{package}")
    assert module.__all__
    for name in module.__all__:
        assert callable(getattr(module, name))
        assert re.search(rf"`{name}\b", manual), name
