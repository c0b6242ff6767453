"""What a report says has changed, and what its page holds back."""

import json

import pytest

from benchmarks.calibration import Recipe, draw
from litgap.analysis.study import Study
from litgap.app.reports.formats import make_report
from litgap.app.reports.options import WITHHELD
from litgap.app.web.widgets.downloads import report_name
from litgap.corpus.field import Claim, Scoring
from litgap.corpus.model import Entry, Mention
from litgap.corpus.storage.store import create_corpus, open_corpus
from tests.app.reports.test_reports import markdown, planted, small, workbook
from tests.app.reports.test_text import unpacked
from tests.builders import cites, corpus_of, paper


def changes(before, after, **scoring):
    return json.loads(make_report(Study.of(after, **scoring), "json", since=before).data)["changes"]


def test_a_finding_that_appears_or_closes_is_told():
    even = draw(Recipe(papers=300, categories=8, references=8), 0)
    for before, after, kind in ((even, planted(), "appeared"), (planted(), even, "closed")):
        (found,) = [each for each in changes(before, after)["findings"] if (each["a"], each["b"]) == ("c00", "c01")]
        assert found["kind"] == kind
    assert "No longer a finding: c00 with c01" in markdown(even, since=planted())


def test_an_option_does_not_pass_for_a_change():
    found = changes(planted(), planted(), affinity="references")
    assert (found["summary"], found["findings"]) == ("No paper was added or removed.", [])


def test_other_stored_settings_and_other_categories_are_named():
    assert "other settings" in changes(small(scoring=Scoring(threshold=0.9)), small())["caveats"][0]
    gone, new = changes(corpus_of(paper("a1", "a"), paper("z1", "z")), small())["caveats"]
    assert gone.startswith("1 category is gone")
    assert new.startswith("1 category is new")


def test_papers_and_claims_are_compared_with_a_folder(run, tmp_path):
    before = small(claims=(Claim("apart", "They stand apart", citing=("a",), cited=("b",), headline=True),))
    after = before.replace(papers=[*before.papers, paper("a3", "a")], lists=[*before.lists, cites("a3", "b1")])
    create_corpus(tmp_path / "old", before)
    create_corpus(tmp_path / "new", after)
    run("-C", tmp_path / "new", "report", "-o", tmp_path / "r.md", "--since", tmp_path / "old")
    text = (tmp_path / "r.md").read_text(encoding="utf-8")
    for words in ("since the edition of 4 papers", "1 paper was added", "went from holds to contradicted"):
        assert words in text
    sheet = workbook(Study.of(before), since=after)["Changed papers"]
    assert [row[:2] for row in sheet.values][1:] == [("removed", "a3")]


def test_the_2026_edition_is_set_against_the_survey_in_under_3_mb():
    page = make_report(Study.of(open_corpus(edition="2026"))).data.decode()
    assert len(page.encode()) < 3_000_000
    for words in ("since the edition of 39 papers", "189 papers were added", "convenience sample", "PRISMA 2020"):
        assert words in page


@pytest.fixture(scope="module")
def private():
    entry = Entry(doi="10.5555/b", mentions=(Mention("Introduction", "Our sentences here."),))
    citing = paper("a", "x", abstract="Our abstracts here.", notes="Our notes here.")
    return Study.of(corpus_of(citing, paper("b", "y"), cites("a", entry), cites("b")))


@pytest.mark.parametrize("asked", [(), *((each,) for each in WITHHELD)])
def test_abstracts_sentences_and_notes_stay_out_unless_asked_for(private, asked):
    page = unpacked(make_report(private, include=asked).data.decode())
    assert tuple(each for each in WITHHELD if f"Our {each} here" in page) == asked


@pytest.mark.parametrize("name", ["json", "md", "tex"])
def test_no_other_format_holds_them(private, name):
    report = make_report(private, name)
    files = b"".join([report.data, *report.beside.values()])
    assert [each for each in WITHHELD if f"Our {each} here".encode() in files] == []


def test_each_choice_of_pairs_has_a_file_name_of_its_own():
    choices = [[], [("a", "b")], [("a", "c")], [("a", "b"), ("a", "c")], [("a", "b"), ("b", "c")], [("a", "B")]]
    assert len(set(map(report_name, choices))) == len(choices)
    assert report_name([("toctou", "mcp")]) == "report-mcp-and-toctou"
