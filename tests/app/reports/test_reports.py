"""What a report says, and the command that writes it."""

import csv
import io
import json
import os
import re
import subprocess
import sys
import zipfile
from importlib.metadata import version

import openpyxl
import pytest

from litgap.analysis.backtest.forecast import MEASURES, Backtest
from litgap.analysis.gaps.pairs import find_gaps
from litgap.analysis.study import Study
from litgap.analysis.wording.pairs import gap_sentence
from litgap.app.charts.chart import Style
from litgap.app.charts.heatmap import heatmap
from litgap.app.reports.figures import steady_pdf_of
from litgap.app.reports.formats import FORMATS, make_report
from litgap.corpus.edits.gap_notes import annotate
from litgap.corpus.field import Category
from litgap.corpus.storage.store import create_corpus
from tests.app.reports.test_text import page_of, pdf_pages, words_of
from tests.builders import cites, corpus_of, paper


@pytest.fixture(scope="module")
def study(bundled):
    return Study.of(bundled)


@pytest.fixture(scope="module")
def html(study):
    return make_report(study).data.decode()


def small(**field):
    """One gap, between a and b, with all eight chances checked."""
    papers = [paper(f"{side}{number}", side) for side in "ab" for number in (1, 2)]
    return corpus_of(*papers, cites("a1", "a2"), cites("a2", "a1"), cites("b1", "b2"), cites("b2", "b1"), **field)


def markdown(corpus, **options):
    return make_report(Study.of(corpus), "md", **options).data.decode()


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_the_first_page_holds_the_findings(study):
    pages = pdf_pages(make_report(study, "pdf").data)
    for words in (
        "39 papers, 32 reference lists read, 81 citations",
        "7 reference lists are missing",
        "Do papers favour their own category? Yes. 16 of 81",
        "less than chance predicts? No.",
        "27 gaps among 136 pairs",
        "Static analysis of agent-generated code (1)",
        "Rashidi",
        "model-written",
        *(claim.title for claim in study.corpus.field.claims if claim.headline),
    ):
        assert "".join(words.split()).replace("-", "") in pages[0].replace("-", "")
    assert len(pages) < 25


def test_sections_come_in_order(html):
    assert re.findall('<h2 id="(.*?)"', html) == ["findings", "evidence", "unknown", "method", "references"]


def test_every_gap_has_its_sentence_and_the_top_ones_their_papers(study, html):
    gaps, text = find_gaps(study), page_of(html).text
    assert len(gaps) == 27
    assert all(gap_sentence(study, gap) in text for gap in gaps)
    sections = [page_of(each).text for each in re.findall('<section class="pair">.*?</section>', html, re.DOTALL)]
    for gap, section in zip(gaps[:10], sections, strict=True):
        assert all(each.title in section for each in study.papers_in(gap.a, gap.b))
    assert re.search("Counter-evidence.*Progent.*Access control and capability models: 6 papers", sections[1])
    assert text.index("Too little evidence") < text.index(gap_sentence(study, gaps[11]))


def test_the_page_stands_alone_and_its_links_lead_somewhere(html):
    page = page_of(html)
    assert page.tags.count("svg") == 3
    assert not {"script", "img", "iframe"} & set(page.tags)
    assert "@import" not in html
    assert len(page.ids) == len(set(page.ids))
    inner = {each[1:] for each in page.links if each.startswith("#")}
    assert {f"claim-{number}" for number in range(1, 6)} < inner <= set(page.ids)


@pytest.mark.parametrize("name", ["html", "md", "pdf", "tex", "csv", "xlsx", "json"])
def test_every_format_says_where_it_came_from(name):
    corpus = small()
    text = words_of(make_report(Study.of(corpus, stage_bonus=0.27), name), name)
    for fact in (corpus.fingerprint, version("litgap"), "0.27", "Howthesepaperswerechosenisnotstated"):
        assert fact in text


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
    book = openpyxl.load_workbook(io.BytesIO(make_report(study, "xlsx").data))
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
    assert "The strongest gaps" not in text


def test_top_says_what_it_leaves_out(study):
    assert len(rows_of(make_report(study, "csv", top=2).data)) == 2
    text = make_report(study, "md", top=2).data.decode()
    assert "only the first 2 of the 27 gaps" in text
    assert text.count("How alike are they?") == 2


def test_a_long_list_is_cut_and_says_so():
    papers = [paper(f"p{number}", f"c{number}") for number in range(9)]
    corpus = corpus_of(*papers, *(cites(each.id) for each in papers))
    assert "Not shown: 16 more such pairs" in markdown(corpus)
    assert len(rows_of(make_report(Study.of(corpus), "csv").data)) == 36


def test_a_dismissed_gap_is_listed_with_its_reason():
    text = markdown(annotate(small(), "a", "b", "They meet in another field.", dismissed=True))
    assert re.search("Dismissed gaps.*no citation joins a .*Reason.*They meet in another field", text, re.DOTALL)
    assert "The strongest gaps" not in text


def test_a_gap_that_failed_the_recheck_is_set_apart():
    terms = tuple(
        Category(id, root_causes={"RC": 1.0}, terms=(term,)) for id, term in (("a", "apples"), ("b", "pears"))
    )
    corpus = small(categories=terms, root_causes=small().field.root_causes)
    text = markdown(corpus.replace(papers=[*corpus.papers, paper("x", title="On apples and pears")]))
    assert re.search("failed the recheck.*no citation joins a .*1 paper is on both sides", text, re.DOTALL)


def test_an_under_cited_pair_has_its_own_list():
    ids = {side: [f"{side}{number}" for number in range(10)] for side in "ab"}
    lists = [cites(id, *own, *(["b0"] if id == "a0" else [])) for own in ids.values() for id in own]
    text = markdown(corpus_of(*(paper(id, id[0]) for own in ids.values() for id in own), *lists))
    assert re.search("### Under-cited pairs.*1 citation joins a ", text, re.DOTALL)


def test_a_section_shows_only_where_there_is_data():
    text = markdown(small())
    for absent in ("claims", "Dismissed", "Under-cited pairs", "backtest", "model-written", "Credit", "None"):
        assert absent not in text.replace("None is", "")


def test_too_sparse_is_said_first_and_the_map_still_given():
    corpus = small()
    page = page_of(
        make_report(Study.of(corpus.replace(lists=[cites(each.id) for each in corpus.papers]))).data.decode()
    )
    assert re.search("Method Findings The citations are too sparse to show a gap", page.text)
    assert "Field map" in page.text


@pytest.mark.parametrize("name", FORMATS)
def test_papers_with_no_categories_get_the_next_step(name):
    report = make_report(Study.of(corpus_of(paper("alone"))), name)
    assert report.data
    if name not in ("csv", "zip"):
        assert "litgapcategorise" in words_of(report, name)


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
