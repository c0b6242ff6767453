"""All bodies here are synthetic."""

import pytest
from msgspec.structs import replace

from litgap.corpus.model import Author, Paper
from litgap.corpus.sources.fetch import fetch, incomplete
from litgap.corpus.sources.filling import fill
from tests.builders import cites, corpus_of, paper
from tests.replay import TITLE

ARXIV = "2401.00001"
WHOLE = {"authors": (Author(family="Quill"),), "abstract": "Stored words."}
PREPRINT = Paper(id="p", title=TITLE, arxiv=ARXIV)


def filled(corpus, papers=None, cache=None):
    fetched = fetch(corpus, papers, cache=cache)
    filling = fill(corpus, fetched)
    return filling.corpus, [finding.check for finding in (*fetched.findings, *filling.findings)]


def test_only_papers_that_lack_something_are_asked_about_and_missing_lists_come_first():
    corpus = corpus_of(
        *(paper("whole", **WHOLE), cites("whole")),
        *(paper("bare"), cites("bare")),
        paper("unread", **WHOLE),
        *(paper("cut", **WHOLE), cites("cut", status="partial")),
        *(paper("old", **WHOLE), cites("old", version="v1", newer_version="v2")),
        *(paper("new", **WHOLE), cites("new", version="v1", newer_version="v2"), cites("new", version="v2")),
    )
    assert [each.id for each in incomplete(corpus)] == ["unread", "cut", "bare", "old"]


def test_blanks_are_filled_and_nothing_stored_is_overwritten(replay):
    stored = paper("a", "one", title=TITLE.upper(), year=2023, venue="My spelling", notes="Mine")
    replay.crossref("10.5555/a", volume="7", references=["10.5555/b"])
    after, _ = filled(corpus_of(stored, cites("a", "c", status="partial")))
    kept = ("title", "year", "venue", "notes", "categories")
    assert [getattr(after.papers[0], name) for name in kept] == [getattr(stored, name) for name in kept]
    assert (after.papers[0].volume, after.papers[0].authors[0].family) == ("7", "Quill")
    assert {(each.source, each.entries[0].doi) for each in after.lists} == {
        ("test", "10.5555/c"),
        ("Crossref", "10.5555/b"),
    }


def test_fetching_twice_changes_nothing(replay):
    replay.arxiv(ARXIV, version=2)
    replay.semantic_scholar(arxiv=ARXIV, references=[{"doi": "10.5555/b"}])
    replay.openalex("W10", doi=f"10.48550/arxiv.{ARXIV}", references=["W11"])
    once, _ = filled(corpus_of(PREPRINT))
    assert len(once.lists) == 2
    assert filled(once)[0] == filled(once, once.papers)[0] == once
    assert replay.asked("/pdf") == []


def test_a_complete_list_is_added_to_only_when_its_paper_is_named(replay):
    replay.crossref("10.5555/a", references=["10.5555/b"])
    corpus = corpus_of(paper("a", title=TITLE), cites("a"))
    assert (len(filled(corpus)[0].lists), len(filled(corpus, corpus.papers)[0].lists)) == (1, 2)


def test_a_mistaken_doi_brings_nothing(replay):
    replay.crossref("10.5555/a", references=["10.5555/b"])
    replay.semantic_scholar(doi="10.5555/a", references=[{"doi": "10.5555/b"}])
    corpus = corpus_of(paper("a", title="Sleep in young possums"))
    assert filled(corpus) == (corpus, ["another-paper"])


@pytest.mark.parametrize("service", ["crossref", "arxiv", "semantic_scholar"])
@pytest.mark.parametrize(("title", "taken"), [(TITLE, True), (f"{TITLE}, revisited", False)])
def test_a_paper_without_an_identifier_takes_only_a_sure_match(replay, service, title, taken):
    {
        "crossref": lambda: replay.crossref("10.5555/a", title=title),
        "arxiv": lambda: replay.arxiv(ARXIV, title=title),
        "semantic_scholar": lambda: replay.semantic_scholar(doi="10.5555/a", title=title),
    }[service]()
    after, findings = filled(corpus_of(Paper(id="p", title=TITLE, year=2024, **WHOLE)))
    assert bool(after.papers[0].doi or after.papers[0].arxiv) == taken
    assert ("no-match" in findings) != taken


def test_two_sure_matches_are_none(replay):
    replay.crossref("10.5555/conference")
    replay.crossref("10.5555/journal")
    corpus = corpus_of(Paper(id="p", title=TITLE, year=2024, **WHOLE))
    assert filled(corpus) == (corpus, ["no-match"])


def test_an_identifier_that_another_paper_has_is_told_and_not_stored(replay):
    replay.arxiv(ARXIV, doi="10.5555/a")
    after, findings = filled(corpus_of(PREPRINT, paper("a", title="Lime mortar under tides", **WHOLE), cites("a")))
    assert after.paper("p").doi is None
    assert "same-paper" in findings


def test_a_paper_changed_or_removed_during_the_fetch_is_passed_over(replay):
    for name in "abc":
        replay.crossref(f"10.5555/{name}", references=["10.5555/z"])
    a, b, c = (paper(name, title=TITLE) for name in "abc")
    fetched = fetch(corpus_of(a, b, c), cache=None)
    assert fill(corpus_of(replace(a, doi="10.5555/mended"), replace(c, notes="New")), fetched).listed == ("c",)


def test_an_interruption_keeps_what_came_and_the_next_run_asks_only_for_the_rest(replay, tmp_path):
    def interrupt(_, done, total):
        if done == 2:
            raise KeyboardInterrupt

    for number, name in enumerate("abc", 10):
        replay.semantic_scholar(doi=f"10.5555/{name}", references=[{"doi": "10.5555/z"}])
        replay.crossref(f"10.5555/{name}")
        replay.openalex(f"W{number}", doi=f"10.5555/{name}")
    corpus = corpus_of(*(paper(name, title=TITLE) for name in "abc"))
    fetched = fetch(corpus, cache=tmp_path, progress=interrupt)
    assert (fetched.interrupted, list(fetched.records)) == (True, ["a", "b"])
    replay.requests.clear()
    assert list(fetch(corpus, cache=tmp_path).records) == ["a", "b", "c"]  # as after kill -9, with nothing saved
    assert [request.path for request in replay.requests] == [
        "/crossref/works/10.5555/c",
        "/openalex/works/doi:10.5555/c",
        f"/s2/paper/{2:040x}/references",
    ]


@pytest.fixture(scope="module")
def pdf():
    import typst

    entries = "\n\n".join(
        f"\\[{n}\\] Cy Dune. An invented account of burrow number {n}. Invented Letters, 2020." for n in range(1, 7)
    )
    body = f"= {TITLE}\nAda Quill, Bo Marsh\n\n== Abstract\n#lorem(60)\n\n== 1 Introduction\n#lorem(200)\n\n"
    return typst.compile(f"{body}== References\n{entries}\n".encode(), ignore_system_fonts=True)


@pytest.mark.parametrize(
    "stored", [(), (cites("p", status="partial"),), (cites("p", version="v1", newer_version="v2"),)]
)
def test_the_newest_pdf_is_read_once_where_no_service_has_its_whole_list(replay, pdf, stored):
    replay.arxiv(ARXIV, version=2, updated="2024-08-09")
    replay.serve(f"/pdf/{ARXIV}v2", pdf)
    after, _ = filled(corpus_of(PREPRINT, *stored))
    (references,) = [each for each in after.lists if each not in stored]
    assert (references.source, references.version, references.date) == ("arXiv PDF", "v2", "2024-08-09")
    assert len(references.entries) == 6
    assert filled(after, after.papers)[0] == after
    assert len(replay.asked("/pdf")) == 1


@pytest.mark.parametrize(("title", "status"), [(TITLE, "complete"), ("Sleep in young possums", "missing")])
def test_while_arxivs_api_is_down_the_pdf_must_show_whose_it_is(replay, pdf, title, status):
    replay.serve("/arxiv", "", 429)
    replay.serve(f"/pdf/{ARXIV}", pdf)
    after, _ = filled(corpus_of(replace(PREPRINT, title=title)))
    assert after.reference_status("p") == status


@pytest.mark.parametrize(("body", "status"), [("<p>Withdrawn</p>", 404), (b"%PDF-1.7 and no more", 200)])
def test_a_missing_or_damaged_pdf_is_told_and_costs_no_fact(replay, body, status):
    replay.arxiv(ARXIV)
    replay.serve("/pdf", body, status)
    after, findings = filled(corpus_of(PREPRINT))
    assert (after.papers[0].date, after.lists, findings) == ("2024-01-02", (), ["no-pdf"])
