"""Templates and programs that were written for litgap 0.1 keep working."""

import json
import re
import shutil
from pathlib import Path

import pytest

from benchmarks.calibration import Recipe, draw
from litgap.analysis.study import Study
from litgap.app.reports.formats import make_report
from tests.app.reports.test_reports import rows_of, small
from tests.app.reports.test_text import words_of

FIXTURES = Path(__file__).parents[2] / "fixtures"
RELEASED = FIXTURES / "templates-0.1"  # as --copy-templates gave them
BLOCKS = ("header", "findings", "evidence", "unknown", "method", "references")
COLUMNS = (
    "section,rank,a,b,a_name,b_name,a_papers,b_papers,affinity,status,citations,possible,checked,shared_papers,thin,"
    "expected,p_value,q_value,verdict,marks,note,reweighted_trials,reweighted_stays,reweighted_best,reweighted_worst,"
    "papers_left_out_trials,papers_left_out_stays,papers_left_out_best,papers_left_out_worst,similar_by,recheck,"
    "sentence,corpus,unknown,settings,version,fingerprint,credit,scope,diagnosis"
)


@pytest.fixture(scope="module")
def study():
    return Study.of(small())


def keys_in(value, at=""):
    if isinstance(value, dict):
        return {key for name, each in value.items() for key in (at + name, *keys_in(each, f"{at}{name}."))}
    return {key for each in value for key in keys_in(each, at)} if isinstance(value, list) else set()


def test_every_key_and_column_is_still_there(bundled, study):
    whole = Study.of(bundled)
    reports = (make_report(whole, "json"), make_report(whole, "json", pairs=[("isolation", "access-control")]))
    keys = keys_in([json.loads(each.data) for each in reports])
    assert set((FIXTURES / "report-keys-0.1.txt").read_text(encoding="utf-8").split()) - keys == set()
    assert ",".join(rows_of(make_report(study, "csv").data)[0]).startswith(COLUMNS)


@pytest.mark.parametrize("name", ["html", "md", "pdf", "tex"])
def test_a_full_copy_still_gives_its_report(study, name):
    words = words_of(make_report(study, name, templates=RELEASED), name)
    assert "Thestrongestgaps" in words
    assert "Howalikearethey?" in words


def test_a_full_copy_still_words_the_survey(bundled):
    text = make_report(Study.of(bundled), "md", templates=RELEASED).data.decode()
    for words in ("27 gaps among 136 pairs", "Too little evidence", "The published claims", "model-written"):
        assert words in text


@pytest.mark.parametrize("template", sorted(each.name for each in RELEASED.iterdir()))
def test_any_one_copy_works_among_the_built_in_ones(study, tmp_path, template):
    shutil.copy(RELEASED / template, tmp_path)
    is_of_the_page = template in ("page.html", "style.css", "pair.html", "parts.html")
    name = "html" if is_of_the_page else {"page.typ": "pdf", "page.tex": "tex"}.get(template, "md")
    report = make_report(study, name, templates=tmp_path)
    assert report.warnings == ()
    assert "Whatisunknown" in words_of(report, name)


def test_the_blocks_functions_and_filters_stay(study, tmp_path):
    source = "{% extends 'built-in/report.html' %}" + "".join(
        f"{{% block {name} %}}<p>Our {name}.</p>{{% endblock %}}" for name in BLOCKS[:-1]
    )
    source += "{% block outline %}{% endblock %}"
    source += """{% block references %}<p>{{ cite("b1") }}{{ cite(evidence[0].sides[0].papers[0].paper) }}
        {{ cited()[0].title }}, {{ 2 | counted("paper") }}, {{ pairs[0].affinity | affinity }}, {{ 2.04 | amount }},
        {{ "fewer" | verdict }}, {{ "a `b`" | code }}</p>{{ chart("map") }}{% endblock %}"""
    (tmp_path / "report.html").write_text(source, encoding="utf-8")
    report = make_report(study, "html", templates=tmp_path)
    words = words_of(report, "html")
    assert [name for name in BLOCKS[:-1] if f"Our{name}." not in words] == []
    assert "[1][2]Inventedstudyb1,2papers,1.00,2.0,fewerthanchance,ab" in words
    assert b"<svg" in report.data


@pytest.mark.parametrize("template", ["findings.html", "evidence.html"])
def test_a_link_from_an_old_section_to_a_new_one_reaches_the_same_pair(tmp_path, template):
    shutil.copy(RELEASED / template, tmp_path)
    uncited = draw(Recipe(papers=40, categories=8, references=1), 0)
    text = make_report(Study.of(uncited), "md", templates=tmp_path).data.decode()
    headings = dict(re.findall(r'<a id="((?:pair|finding)-\d+)"></a>\n\n(.*)', text))
    links = [(re.findall(r"c\d\d", words), anchor) for words, anchor in re.findall(r"\[(c\d[^]]*)]\(#(pair-\d+)", text)]
    assert links
    assert all(names == re.findall(r"c\d\d", headings[anchor]) for names, anchor in links)
