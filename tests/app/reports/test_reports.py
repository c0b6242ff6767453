"""What a report says, and the command that writes it."""

import csv
import io
import json
import os
import re
import subprocess
import sys
import zipfile
from functools import cache
from html import unescape
from importlib.metadata import version

import numpy as np
import openpyxl
import pypdfium2
import pytest
from selectolax.lexbor import LexborHTMLParser

from benchmarks.calibration import Recipe, draw
from litgap.analysis.backtest.forecast import MEASURES, Backtest
from litgap.analysis.gaps.findings import find_findings
from litgap.analysis.gaps.pairs import find_gaps
from litgap.analysis.study import Study
from litgap.app.charts.chart import Style
from litgap.app.charts.heatmap import heatmap
from litgap.app.cli import litgap
from litgap.app.reports.figures import steady_pdf_of
from litgap.app.reports.formats import FORMATS, make_report
from litgap.app.reports.templating import view
from litgap.corpus.edits.gap_notes import annotate
from litgap.corpus.field import Category
from litgap.corpus.storage.store import create_corpus
from tests.app.reports.test_text import page_of, pdf_pages, rendered, unpacked, words_of
from tests.builders import cites, corpus_of, paper


@pytest.fixture(scope="module")
def study(bundled):
    return Study.of(bundled)


@pytest.fixture(scope="module")
def html(study):
    return unpacked(make_report(study).data.decode())


def small(**field):
    """One gap, between a and b, with all eight chances checked."""
    papers = [paper(f"{side}{number}", side) for side in "ab" for number in (1, 2)]
    return corpus_of(*papers, cites("a1", "a2"), cites("a2", "a1"), cites("b1", "b2"), cites("b2", "b1"), **field)


@cache
def planted():
    """One firm pair, c00 and c01, that some citations join."""
    return draw(Recipe(papers=300, categories=8, planted=1 / 8, references=8), 0)


def workbook(study, **options):
    return openpyxl.load_workbook(io.BytesIO(make_report(study, "xlsx", **options).data))


def markdown(corpus, **options):
    return make_report(Study.of(corpus), "md", **options).data.decode()


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


@pytest.fixture(scope="module")
def pdf(study):
    return make_report(study, "pdf").data


def test_the_first_page_gives_the_field_then_the_findings_then_what_is_unknown(study, pdf):
    first = pdf_pages(pdf)[0].replace("-", "")
    said = (
        *("39 papers, 32 reference lists read, 81 citations", "Rashidi", "The field", "model-written"),
        *(
            "The papers date from 2023 Q1 to 2026 Q2",
            "Access control",
            "Key papers",
            "Findings",
            "too few to show a gap",
        ),
        *(claim.title for claim in study.corpus.field.claims if claim.headline),
        *("Figure 1", "What is unknown 7 reference lists are missing"),
    )
    assert re.search(".*".join(re.escape("".join(words.split()).replace("-", "")) for words in said), first)
    assert "shuffle" not in first
    assert "Figure2" not in first


def test_no_page_but_the_last_is_half_blank(pdf):
    *pages, _ = pypdfium2.PdfDocument(pdf)
    for page in pages:
        inked = np.flatnonzero(page.render(scale=0.3, grayscale=True).to_numpy().min(axis=1) < 200)
        assert np.diff([0, *inked]).max() < 0.25 * 0.3 * page.get_height()


def test_sections_come_in_order(html):
    expected = "field findings unknown evidence claims coverage statistics method references"
    assert re.findall('<h2 id="(.*?)"', html) == expected.split()


def test_every_lead_is_listed_once_with_what_to_do_and_the_first_ones_with_their_papers(study, html):
    leads, tree = find_findings(study).pairs, LexborHTMLParser(html)
    rows = tree.css("#leads ~ table")[0].css("tbody tr")
    assert [row.css_first("a").attributes["data-view"] for row in rows] == [
        view("pair", each.a, each.b) for each in leads
    ]
    assert len(rows) == 27
    assert all(row.css("td")[4].css("[data-paper]") and row.css("td")[5].text() for row in rows[3:])
    for lead, section in zip(leads[:3], tree.css("main section.pair"), strict=True):
        assert all(each.title in section.text() for each in study.papers_in(lead.a, lead.b))
        assert lead.would_settle in section.text()
        assert "should read" in section.text()
        assert tree.body.text().count(lead.sentence) == 1


def test_the_page_stands_alone_and_its_links_lead_somewhere(html):
    page, tree = page_of(html), LexborHTMLParser(html)
    assert page.tags.count("svg") == 3
    assert not tree.css("[src], link:not([href='data:,']), iframe")
    assert "default-src 'none'" in html
    ids = [each.id for each in tree.css("[id]")]
    assert len(ids) == len(set(ids))
    inner = {each[1:] for each in page.links if each.startswith("#")}
    assert {f"claim-{number}" for number in range(1, 6)} < inner <= set(ids)
    views = {each.attributes["data-view"] for each in tree.css("template[data-view], #paper-index > li > a")}
    assert {unescape(each) for each in re.findall('<a [^>]*data-view="(.*?)"', html)} <= views


def test_a_finding_is_told_once_with_its_checks_and_what_to_do():
    study = Study.of(planted())
    found, text = find_findings(study).pairs[0], markdown(planted())
    assert (found.a, found.b, found.grade) == ("c00", "c01", "firm")
    assert re.search(r"## Findings.*- Firm\. \[c00 \*and\* c01\].*## What is unknown", text, re.DOTALL)
    story = page_of(rendered(text.partition("### c00 *and* c01")[2].partition("\n### ")[0])).text
    for words in (found.sentence, found.would_settle, "c00 should read", "c01 should read", "Halves: holds"):
        assert story.count(words) == 1
    assert "Is it more than chance?" not in story
    assert rows_of(make_report(study, "csv").data)[0]["grade"]
    assert len(list(workbook(study)["Checks"].values)) > 5


def test_no_report_names_a_command(html):
    commands = re.compile(rf"litgap(?:{'|'.join(litgap.list_commands(None))})|`|--[a-z]")
    unread = corpus_of(paper("a", "x"), paper("b", "y"))
    texts = [markdown(each) for each in (small(), unread, corpus_of(paper("alone")))]
    for text in (html, *map(rendered, texts)):
        assert not commands.findall(page_of(text).text.replace("litgap ", "litgap"))


def test_markdown_has_its_charts_beside_it(run, tmp_path):
    corpus = create_corpus(tmp_path / "field", small())
    write = ("-C", tmp_path / "field", "report", "-o", tmp_path / "My notes.md")
    run(*write)
    images = re.findall(r"!\[.*?\]\((.*?)\)", (tmp_path / "My notes.md").read_text(encoding="utf-8"))
    assert "my-notes-map.svg" in images
    assert all(corpus.fingerprint in (tmp_path / each).read_text(encoding="utf-8") for each in images)
    run(*write, "--threshold", "0.9")
    (tmp_path / images[0]).write_text("mine", encoding="utf-8")
    assert images[0] in run(*write, code=1).stderr


@pytest.mark.parametrize("name", ["html", "md", "pdf", "tex", "csv", "xlsx", "json"])
def test_every_format_says_where_it_came_from(name):
    corpus = small()
    text = words_of(make_report(Study.of(corpus, stage_bonus=0.27), name), name)
    for fact in (corpus.fingerprint, version("litgap"), "0.27", "Howthesepaperswerechosenisnotstated"):
        assert fact in text


@pytest.mark.slow
def test_the_same_input_gives_the_same_bytes(tmp_path):
    """In another process, folder and time zone, with another order of sets, and after other reports were drawn."""
    here = Study.of(create_corpus(tmp_path / "here", small()))
    create_corpus(tmp_path / "there", small())
    script = (
        "from pathlib import Path; from litgap.corpus.storage.store import open_corpus;"
        "from litgap.analysis.study import Study; from litgap.app.reports.formats import *;"
        "study = Study.of(open_corpus(Path('there')));"
        "[Path(name).write_bytes(make_report(study, name).data) for name in reversed(FORMATS)]"
    )
    elsewhere = os.environ | {"PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo"}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=elsewhere, check=True)
    for name in FORMATS:
        assert make_report(here, name).data == (tmp_path / name).read_bytes(), name


def test_a_figure_with_many_parts_and_fonts_is_the_same_each_time():
    papers = [paper(f"p{number}", f"类 {number}") for number in range(5)]
    chart = heatmap(Study.of(corpus_of(*papers, *(cites(each.id) for each in papers))), Style())
    assert len({steady_pdf_of(chart) for _ in range(4)}) == 1


def test_the_tables_agree(study):
    rows, data = rows_of(make_report(study, "csv").data), json.loads(make_report(study, "json").data)
    book = workbook(study)
    sheet = list(book["Pairs"].values)[1:]
    expected = [(gap.rank, gap.a, gap.b) for gap in find_gaps(study)]
    assert [(int(row["rank"]), row["a"], row["b"]) for row in rows] == expected
    assert [(row["rank"], row["a"], row["b"]) for row in data["pairs"]] == expected
    assert [row[1:4] for row in sheet] == expected
    assert [row["section"] for row in rows] == ["gaps"] * 11 + ["thin"] * 16
    assert rows[0]["reweighted_trials"] == "200"
    assert book["Claims"].max_row == 7
    assert book["Unread lists"].max_row == 8


def test_chosen_pairs_may_have_any_status(study):
    pairs = [("toctou", "mcp"), ("isolation", "access-control"), ("mcp", "toctou")]
    data = json.loads(make_report(study, "json", pairs=pairs).data)
    assert [(row["a"], row["status"]) for row in data["pairs"]] == [
        ("mcp", "partly-checked"),
        ("access-control", "linked"),
    ]
    assert len(data["evidence"][1]["citations"]) == 2
    assert {"gap-1", "gap-3"} <= {claim["id"] for claim in data["claims"]} <= {"gap-1", "gap-3", "highest-scoring"}
    text = make_report(study, "md", pairs=pairs).data.decode()
    assert "2 chosen pairs" in text
    assert "No gap: linked by 2 citations" in text
    assert "### The topics" not in text


def test_top_says_what_it_leaves_out(study):
    assert len(rows_of(make_report(study, "csv", top=2).data)) == 2
    text = make_report(study, "md", top=2).data.decode()
    assert "only the first 2 of the 27 gaps" in text
    assert text.count("How alike are they?") == 2


def test_a_long_list_is_cut_and_says_so():
    papers = [paper(f"p{number}", f"c{number}") for number in range(10)]
    corpus = corpus_of(*papers, *(cites(each.id) for each in papers))
    assert "Not shown: 5 more leads" in markdown(corpus)
    assert len(rows_of(make_report(Study.of(corpus), "csv").data)) == 45


def test_a_dismissed_gap_is_listed_with_its_reason():
    text = markdown(annotate(small(), "a", "b", "They meet in another field.", dismissed=True))
    assert re.search("Dismissed gaps.*no citation joins a .*Reason.*They meet in another field", text, re.DOTALL)
    assert "#leads" not in text


def test_a_gap_that_failed_the_recheck_is_set_apart():
    terms = tuple(
        Category(id, root_causes={"RC": 1.0}, terms=(term,)) for id, term in (("a", "apples"), ("b", "pears"))
    )
    corpus = small(categories=terms, root_causes=small().field.root_causes)
    text = markdown(corpus.replace(papers=[*corpus.papers, paper("x", title="On apples and pears")]))
    assert re.search("failed the recheck.*no citation joins a .*1 paper is on both sides", text, re.DOTALL)


def test_a_pair_among_too_few_categories_has_its_counts_and_no_grade_above_thin():
    ids = {side: [f"{side}{number}" for number in range(10)] for side in "ab"}
    lists = [cites(id, *own, *(["b0"] if id == "a0" else [])) for own in ids.values() for id in own]
    text = markdown(corpus_of(*(paper(id, id[0]) for own in ids.values() for id in own), *lists))
    assert re.search("No pair can be tested.*1 citation joins a ", text, re.DOTALL)
    assert "Firm" not in text


def test_a_section_shows_only_where_there_is_data():
    text = markdown(small())
    for absent in ("claims", "Dismissed", "What changed", "screening", "backtest", "model-written", "Credit", "None"):
        assert absent not in text.replace("None is", "")


def test_too_sparse_is_said_first_and_the_map_still_given():
    corpus = small()
    page = page_of(
        make_report(Study.of(corpus.replace(lists=[cites(each.id) for each in corpus.papers]))).data.decode()
    )
    assert re.search("Findings The citations are too sparse to show a gap", page.text)
    assert "Field map" in page.text


@pytest.mark.parametrize("name", FORMATS)
def test_papers_with_no_categories_get_the_next_step(name):
    report = make_report(Study.of(corpus_of(paper("alone"))), name)
    assert report.data
    if name not in ("csv", "zip"):
        assert "Makecategoriesfromthepapers" in words_of(report, name)


def test_the_backtest_shows_with_its_baseline_and_caveats():
    auc = dict.fromkeys(MEASURES, 0.5) | {"model": 0.812, "activity": 0.734}
    tested = Backtest(2015, 5, 9, 30, 10, 1 / 3, auc, 3, 1, (), ("Ten were linked.",), ("Few pairs.",))
    text = markdown(small(), backtest=tested)
    for words in ("Ten were linked.", "0.812", "Activity alone (the baseline) | 0.734", "- Few pairs."):
        assert words in text


def test_the_command_passes_its_options_on(run, tmp_path):
    run("report", "-o", tmp_path / "R.JSON", "--pair", "toctou", "mcp", "--as-of", "2026-03", "--threshold", "0.3")
    data = json.loads((tmp_path / "R.JSON").read_bytes())
    assert [row["b"] for row in data["pairs"]] == ["toctou"]
    assert data["about"]["settings"]["As of"] == "2026-03"
    assert "0.3" in data["about"]["settings"]["Similar"]


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["r.docx"], 1, ".html, .pdf"),
        (["nowhere/r.md"], 1, "There is no folder"),
        (["r.md", "--pair", "toctuo", "mcp"], 1, "Did you mean 'toctou'?"),
        (["r.md", "--pair", "mcp", "mcp"], 1, "given twice"),
        (["r.md", "--as-of", "1990"], 1, "nothing to report"),
        (["r.md", "--backtest", "1990"], 1, "1990"),
        (["r.md", "--pair", "toctou", "mcp", "--top", "3"], 2, "not both"),
        (["r.csv", "--backtest", "2024"], 2, "only the pairs"),
        (["r.json", "--templates", "."], 2, "has no templates"),
        (["r.pdf", "--include", "notes"], 2, "needs an .html"),
        (["r.md", "--keys", "author-year"], 2, "needs a .tex"),
        (["r.md", "--since", "nowhere"], 1, "nowhere"),
        (["r.md", "--matrix", "category", "yaer"], 1, "Did you mean 'year'?"),
    ],
)
def test_refusals_write_nothing(run, tmp_path, arguments, code, message):
    assert message in run("report", "-o", tmp_path / arguments[0], *arguments[1:], code=code).stderr
    assert not list(tmp_path.iterdir())


def test_an_empty_corpus_says_what_to_do(run, tmp_path):
    run("init", tmp_path / "new", "--empty")
    assert "litgap add" in run("-C", tmp_path / "new", "report", "-o", tmp_path / "r.pdf", code=1).stderr


def test_latex_replaces_only_the_files_that_it_left(run, tmp_path):
    create_corpus(tmp_path / "field", small())
    write = ("-C", tmp_path / "field", "report", "-o", tmp_path / "My paper.tex")
    bibliography = tmp_path / "my-paper.bib"
    bibliography.write_text("mine", encoding="utf-8")
    assert "my-paper.bib" in run(*write, code=1).stderr
    assert sorted(each.name for each in tmp_path.iterdir()) == ["field", "my-paper.bib"]

    bibliography.unlink()
    run(*write)
    run("-C", tmp_path / "field", "edit", "a1", "--title", "A new title")
    run(*write)
    assert "A new title" in bibliography.read_text(encoding="utf-8")

    bibliography.write_bytes(bibliography.read_bytes() + b"@misc{mine}")
    run(*write, code=1)
    assert bibliography.read_bytes().endswith(b"@misc{mine}")


def test_the_archive_holds_all_that_the_latex_names():
    archive = zipfile.ZipFile(io.BytesIO(make_report(Study.of(small()), "zip").data))
    source, bibliography = archive.read("report.tex").decode(), archive.read("report.bib").decode()
    figures = re.findall(r"^\\chart\{(.*?)\}", source, re.MULTILINE)
    assert "report-map.pdf" in figures
    assert sorted(archive.namelist()) == sorted(["report.tex", "report.bib", *figures])
    assert (
        set(re.findall(r"\\cite\{(.*?)\}", source))
        == set(re.findall(r"@\w+\{(.*),", bibliography))
        == {"a1", "a2", "b1", "b2"}
    )
