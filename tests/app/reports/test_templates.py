"""A person's own templates."""

import json
import re
from pathlib import Path

import pytest

from litgap.analysis.study import Study
from litgap.app.reports.formats import make_report
from litgap.app.reports.templating import BUILT_IN, BadTemplateError
from tests.app.reports.test_reports import small
from tests.app.reports.test_text import words_of


@pytest.fixture(scope="module")
def study():
    return Study.of(small(name="R&D <b>"))


@pytest.fixture
def using(study, tmp_path):
    def using(name, source, format="md"):
        (tmp_path / name).write_text(source, encoding="utf-8")
        return make_report(study, format, templates=tmp_path)

    return using


def test_copies_give_the_built_in_report_and_are_never_overwritten(run, study, tmp_path):
    folder = tmp_path / "mine"
    run("report", "--copy-templates", folder)
    assert make_report(study, "md", templates=folder) == make_report(study, "md")
    (folder / "method.html").write_text("<p>Our own method.</p>", encoding="utf-8")
    assert "Copied 0 templates" in run("report", "--copy-templates", folder).stdout
    run("report", "-o", tmp_path / "r.md", "--templates", folder, "--top", "1")
    assert "Our own method." in (tmp_path / "r.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(("name", "shown"), [("html", "R&D<b>"), ("md", "R&D<b>"), ("pdf", "R&D<b>"), ("tex", r"R\&D")])
def test_one_template_changes_every_format(using, name, shown):
    source = "<h1>Only {{ about.field }}</h1><p>See {{ cite('b1') }}</p>{% include 'references.html' %}"
    words = words_of(using("report.html", source, name), name)
    assert f"Only{shown}" in words
    assert "Findings" not in words
    assert (r"\cite{b1}" if name == "tex" else "Inventedstudyb1") in words


def test_a_template_can_extend_the_built_in_one(using):
    source = "{% extends 'built-in/report.html' %}{% block method %}<h2>Ours</h2>{% endblock %}"
    assert re.findall("^## (.*)", using("report.html", source).data.decode(), re.MULTILINE) == [
        *("The field", "Findings", "What is unknown", "Evidence, and what to do"),
        *("Coverage: Category by Year", "Statistics", "Ours", "References"),
    ]


def test_loose_html_loses_no_word(using):
    source = (
        "bare <u>words</u><p>one<p>two<ul><li>three<li>four<ul><li>five</ul></ul><style>p {}</style>"
        "<table><tr><th>A<th>B<tr><td>six<tr><td>seven<td><a href='#nowhere'>eight</a></table></div>"
    )
    assert using("report.html", source).data.decode().split("\n\n") == [
        *("bare words", "one", "two", "- three\n- four  five"),
        "| A | B |\n| --- | --- |\n| six |  |\n| seven | eight |\n",
    ]
    assert "barewordsonetwo" in words_of(using("report.html", source, "pdf"), "pdf")


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ("{% if %}", "Expected an expression"),
        ("{{ about.feild }}", "has no key 'feild'"),
        ("{{ nothing }}", "'nothing' is undefined"),
        ("{{ 1 | nofilter }}", "No filter named"),
        ("{{ 1 / 0 }}", "division by zero"),
        ("{{ cite('nobody') }}", "no paper with the id 'nobody'"),
        ("{{ chart('pie') }}", "no chart 'pie', only map"),
        ("{% include 'absent.html' %}", "There is no template 'absent.html'"),
        ("{% include 'method.html' %}", "includes itself"),
        ("{{ cite.__globals__ }}", "unsafe"),
        ("{{ pairs.clear() }}", "unsafe"),
        ("{% include '../secret.txt' %}", "outside the folder"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(study, tmp_path, mistake, message):
    (tmp_path / "secret.txt").write_text("secret", encoding="utf-8")
    (folder := tmp_path / "mine").mkdir()
    (folder / "method.html").write_text(f"<p>\n\n{mistake}", encoding="utf-8")
    with pytest.raises(BadTemplateError, match=re.escape(message)) as caught:
        make_report(study, "md", templates=folder)
    assert caught.value.place == f"{folder / 'method.html'}, line 3"


def test_a_mistake_in_typst_is_named_with_its_line(using):
    source = (BUILT_IN / "page.typ").read_text(encoding="utf-8")
    with pytest.raises(BadTemplateError, match=r"page.typ, line 2: .*unknown variable: oops"):
        using("page.typ", f"<# a comment #>\n#oops\n{source}", "pdf")


def test_a_folder_that_would_change_nothing_is_refused(study, tmp_path, using):
    with pytest.raises(BadTemplateError, match="no such folder"):
        make_report(study, "md", templates=tmp_path / "absent")
    with pytest.raises(BadTemplateError, match=r"Did you mean 'report\.html'"):
        using("reprot.html", "")


def test_the_manual_names_every_key_and_template(bundled):
    manual = (Path(__file__).parents[3] / "docs" / "reports.md").read_text(encoding="utf-8")
    data = json.loads(make_report(Study.of(bundled), "json", top=1).data)
    evidence = data["evidence"][0]
    side = evidence["sides"][0]
    records = (data, data["about"], data["summary"], data["claims"][0], data["unread"][0], evidence, side)
    keys = {key for record in (*records, side["papers"][0], side["papers"][0]["paper"]) for key in record}
    assert [name for name in keys | {each.name for each in BUILT_IN.iterdir()} if f"`{name}`" not in manual] == []
