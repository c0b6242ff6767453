"""``search``, ``snowball``, ``update`` and ``screen``, against a synthetic literature."""

import json
import random
import re
import shlex
from pathlib import Path

import pytest

from litgap.corpus.storage.store import create_corpus, open_corpus
from tests.builders import corpus_of, paper
from tests.topics import TOPICS
from tests.world import world  # noqa: F401 - a fixture

pytestmark = pytest.mark.usefixtures("world")


def manual(page):
    return (Path(__file__).parents[3] / "docs" / page).read_text(encoding="utf-8")


@pytest.fixture
def litgap(run, tmp_path, request):
    published = request.getfixturevalue("world")
    published.publish(1, "Invented study 1", "vole")
    published.publish(2, "Invented study 2", "newt")
    published.publish(3, "Water voles in winter", "water vole", cites=[1, 2])
    published.publish(4, "Vole, a programming language", "vole")
    create_corpus(
        tmp_path / "field", corpus_of(paper("1", "north", abstract="vole", arxiv="2005.00001"), paper("2", "south"))
    )
    return lambda *arguments, **options: run("-C", tmp_path / "field", *arguments, **options)


def test_a_search_is_screened_and_counted(litgap):
    assert "OpenAlex counts 3; 2 requests, 11 credits" in litgap("search", "vole", "--dry-run").stdout
    assert json.loads(litgap("screen", "--json").stdout) == []
    assert "9 records: 2 new candidates, 4 found before, 3 already in the corpus." in litgap("search", "vole").stdout
    waiting = {each["id"]: each for each in json.loads(litgap("screen", "--json").stdout)}
    assert waiting["10.5555/3"].keys() >= {"id", "title", "doi", "arxiv", "score", "why"}
    assert waiting["10.5555/3"]["why"] == "Matches vole, at OpenAlex, arXiv and Semantic Scholar."
    assert "2 new citations" in litgap("screen", "10.5555/3", "--include", "-c", "north").stdout
    litgap("screen", "2005.00004", "--exclude", "off topic", "--by", "Ada")
    assert "Excluded by Ada" in litgap("screen", "10.5555/4").stdout
    assert "3 excluded or removed before" in litgap("search", "vole").stdout
    flow = json.loads(litgap("screen", "--prisma", "--json").stdout)["total"]
    assert [flow[key] for key in ("identified", "duplicates", "screened", "reasons", "included")] == [
        9,
        7,
        2,
        {"off topic": 1},
        1,
    ]
    assert "Sent as: (ti:vole OR abs:vole)" in litgap("search", "--log").stdout


def test_a_report_gives_the_counts_and_owns_up_to_a_search_that_is_not_complete(litgap, tmp_path):
    litgap("search", "vole", "--at", "openalex", "--limit", 2)
    litgap("screen", "10.5555/3", "--exclude", "off topic")
    litgap("report", "-o", tmp_path / "report.md")
    report = (tmp_path / "report.md").read_text(encoding="utf-8")
    assert "2 records. Set aside before screening: duplicates, 1. Of the rest: screened, 1; excluded, 1." in report
    assert "| OpenAlex (s1) | vole | 2 of 3 | 1 | Not complete." in report


def test_words_apart_keep_the_phrases_that_the_shell_unquoted(litgap):
    result = json.loads(litgap("search", "water vole", "OR", "mink", "--at", "openalex", "--json").stdout)
    assert (result["searches"][0]["sent"], len(result["candidates"])) == ('"water vole" OR mink', 1)


def test_an_update_fails_a_scheduled_job_only_when_it_is_cut_short(litgap, request):
    assert "no saved search" in litgap("update").stdout
    litgap("search", "vole")
    assert "0 new candidates" in litgap("update").stdout
    request.getfixturevalue("world").credits = 0
    assert "after midnight UTC" in litgap("update", code=1).stderr


def test_snowball_tests_a_pair(litgap):
    assert "Cites 2 papers of the corpus" in litgap("snowball").stdout
    assert "1 outside work found to cite both sides" in litgap("snowball", "--pair", "north", "south").stdout


def test_the_bundled_corpus_can_count_and_cannot_keep(run, replay):
    assert "read-only" in run("search", "vole", code=1).stderr
    assert replay.requests == []
    assert "Nothing was fetched" in run("search", "vole", "--dry-run").stdout


def test_a_field_from_a_query_has_papers_references_topics_and_findings(run, tmp_path, request):
    published, chance = request.getfixturevalue("world"), random.Random(0)
    for number in range(120):
        topic, words = list(TOPICS.items())[number % 3]
        text = " ".join(chance.sample(words.split(), 4))
        published.publish(number, f"A {topic} survey {number}", text, cites=range(number % 3, number, 3)[-3:])
    published.publish(200, "Statistics for everyone")
    for number in (5, 110):
        published.items[number].cites += (200,)
    run("init", tmp_path / "new", "--empty")
    published.credits = 20
    run("-C", tmp_path / "new", "search", "survey", "--include", code=1)
    assert "not complete" in open_corpus(tmp_path / "new").field.scope
    published.credits = 1000
    run("-C", tmp_path / "new", "update")
    corpus = open_corpus(tmp_path / "new")
    assert "not complete" not in corpus.field.scope
    assert "Statistics for everyone" in run("-C", tmp_path / "new", "missing").stdout
    assert (len(corpus.papers), len(corpus.lists), "unscreened" in corpus.field.scope) == (120, 117, True)
    assert len(corpus.field.categories) >= 3
    assert all(each.categories for each in corpus.papers)
    assert "pairs" in json.loads(run("-C", tmp_path / "new", "findings", "--json").stdout)


def test_the_tutorials_commands_run_in_order(run, tmp_path, request, monkeypatch):
    published, chance = request.getfixturevalue("world"), random.Random(0)
    for number in range(90):
        topic, words = list(TOPICS.items())[number % 3]
        text = " ".join(chance.sample(words.split(), 4)) + " hidden markov" * (number < 9)
        published.publish(number, f"Mark-recapture by a {topic} {number}", text, cites=range(number % 3, number, 3))
    published.publish(100, "A coral sequel", "reef polyp lagoon", cites=[1, 4])
    monkeypatch.chdir(tmp_path)
    lines = re.findall(r"^litgap (?=init|-C)(?!.* (?:app|add)\b)(.*)", manual("tutorial.md"), re.MULTILINE)
    for line in lines:
        names = {"ID": "10.5555/100"}
        if " A B" in line:
            names |= zip("AB", (each.id for each in open_corpus("field").field.categories), strict=False)
        run(*(names.get(word, word) for word in shlex.split(line)))
    assert open_corpus("field").paper("10.5555/100").categories
    assert "The searches identified" in Path("field.html").read_text(encoding="utf-8")


def test_the_manuals_python_example_runs(litgap, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(manual("living-review.md").split("```py")[1].split("```")[0].replace("my-field", "field"), {})
    assert len(open_corpus("field").papers) == 3
