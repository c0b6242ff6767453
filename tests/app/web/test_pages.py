"""What each page shows, on the bundled corpus and on fields that lack things."""

import re

import pytest
from streamlit.util import calc_hash

from litgap.app.web.main import PAGES
from litgap.corpus.corpus import Corpus
from litgap.corpus.edits.gap_notes import annotate
from litgap.corpus.field import Category, Field
from litgap.corpus.storage.store import create_corpus, editing, open_corpus
from tests.app.web.driving import markup_of, parameters_of, text_of, visit
from tests.builders import cites, corpus_of, paper


def menu_of(app):
    """The jobs, and then the pages of the one that is open."""
    menu = re.sub(r'<span class="end">.*?<div class="pages">', "", markup_of(app).partition("</nav>")[0], flags=re.S)
    return re.findall(r"<a [^>]*>([^<]+)</a>", menu)


def opened(app, popover):
    """AppTest cannot press a popover's button, and forgets between runs that it is open."""
    app.session_state[popover] = True
    return app


def test_the_first_screen_says_what_the_field_holds_and_how_far_to_trust_it():
    app = visit(None)
    shown = text_of(app)
    for words in (
        "39 papers, 32 reference lists read, 81 citations",
        "7 reference lists are missing",
        "Access control (6) and Provenance (1) partly checked 1.00",
        "are too few to show a gap",
        "Rashidi",
        "CC BY 4.0",
        "Start your own field",
    ):
        assert words in shown
    assert markup_of(app).count('class="row gap brief"') == 27
    verdicts = re.findall(r'claims\?claim=(gap-\d)".*?class="tag (\w+)"', markup_of(app), re.DOTALL)
    assert [verdict for _, verdict in verdicts] == ["contradicted", "open", "open", "untestable", "open"]


@pytest.mark.parametrize(
    ("page", "parameters", "words"),
    [
        ("map", {"category": "toctou"}, ["2 reference lists missing", "Checked only once", "Mind the Gap", "CVE-2025"]),
        ("map", {"view": "papers", "paper": "2403.04960"}, ["IsolateGPT", "model-written", "SEAgent"]),
        ("map", {"view": "root-causes", "cause": "RC4"}, ["Home-made attackers", "4 categories, 10 papers"]),
        ("map", {"find": "greshake"}, ["1 paper", "Not what you"]),
        ("map", {"as_of": "2023"}, ["4 papers", "as of 2023", "trying out other settings"]),
        ("gaps", {}, ["The 27 similar pairs", "Too thin to tell", "7 reference lists are missing"]),
        ("gaps", {"list": "thin"}, ["Too thin to tell 27", "6 of 7 chances checked"]),
        ("gaps", {"list": "under-cited"}, ["No pair is on this list"]),
        ("gaps", {"ask": "fragmented"}, ["16 of 81 citations"]),
        ("gaps", {"only": ["mcp", "toctou"]}, ["Affinity MCP threats (4) and TOCTOU (2)", "4 of 10 chances"]),
        ("gaps", {"ask": "robust"}, ["200 trials"]),
        ("gaps", {"ask": "agree"}, ["Affinity by shared references"]),
        ("gaps", {"ask": "unread"}, ["7 reference lists are missing or may be cut short", "PORTICO"]),
        ("gaps", {"ask": "method"}, ["For a methods section"]),
        ("pair", {"a": "toctou", "b": "mcp"}, ["partly checked", "4 of 10 chances", "list missing", "studied apart"]),
        ("pair", {"a": "isolation", "b": "access-control"}, ["linked by 2 citations", "SEAgent cites IsolateGPT"]),
        ("pair", {"a": "provenance", "b": "access-control"}, ["Progent", "Is the silence surprising?"]),
        ("root-causes", {"cause": "RC2"}, ["CVE-2026-21852", "TOCTOU", "2 incidents tied to no root cause"]),
        ("papers", {"list": "missing"}, ["7 papers", "What it cites is unknown"]),
        ("papers", {"paper": "arXiv:2302.12173"}, ["Cited by 13 papers", "model-written", "Complete: 82 entries"]),
        ("papers", {"find": "no such words"}, ["No paper fits"]),
        ("claims", {"claim": "gap-5"}, ["Five of the six papers", "What would settle it"]),
        ("advice", {"as_of": "2025-06"}, ["evaluated against each other open", "trying out other settings"]),
        ("root-causes", {"cause": "RC1"}, ["Of 10 pairs, citations join 5. Too thin to tell: 4."]),
        ("gaps", {"as_of": "2025-06"}, ["The 6 similar pairs"]),
        ("gaps", {"as_of": "2023-03"}, ["in only one. Choose a later date. Back to today"]),
        ("advice", {}, ["6. Confirm", "CVE-2025-59536", "model-written"]),
    ],
)
def test_a_bookmark_shows_its_selection(page, parameters, words):
    shown = text_of(visit(None, page, **parameters))
    assert [each for each in words if each not in shown] == []


@pytest.mark.parametrize("page", ["map", "gaps", "root-causes", "papers", "claims", "advice", "export"])
def test_a_page_that_rests_on_citations_says_that_lists_are_missing(page):
    assert "7 reference lists are missing" in text_of(visit(None, page))


def test_a_control_that_is_new_to_the_browser_is_told_its_value():
    app = visit(None, "map", weight="RC2:0.5")
    app._page_hash = calc_hash("gaps")
    assert app.run().select_slider(key="address-as-of").proto.set_value, "or it shows the earliest date"
    weight = opened(app.run(), "weights").run().slider(key="address-weight-RC2")
    assert (weight.value, weight.proto.set_value) == (0.5, True), "or it shows 0"


def test_a_choice_is_sent_again_when_an_edit_changes_its_wording(tmp_path):
    create_corpus(tmp_path, open_corpus())
    app = visit(tmp_path, "export", a="mcp", b="toctou")
    with editing(tmp_path) as editor:
        editor.save(annotate(editor.corpus, "mcp", "toctou", "Known", dismissed=True), "dismiss")
    chosen = app.run().multiselect(key="address-pairs").proto
    assert chosen.set_value
    assert chosen.raw_values[0].endswith("4 of 10 chances checked · affinity 0.45 · 4 and 2 papers · dismissed")


def test_an_affinity_with_nothing_to_go_on_is_refused(tmp_path):
    create_corpus(tmp_path, LACKING["no lists"][0])
    assert "can be compared by shared references" in text_of(visit(tmp_path, "gaps", affinity="references"))


def test_settings_change_the_list_as_they_do_on_the_command_line_and_follow_the_links(run):
    app = visit(None, "gaps")
    app.slider(key="address-threshold").set_value(0.9).run()
    gaps = run("gaps", "--threshold", "0.9", "--json").stdout.count('"affinity"')
    assert f"The {gaps} similar pairs" in text_of(app)
    assert "/pair?threshold=0.9&amp;a=" in markup_of(app)

    opened(app, "weights").run().slider(key="address-weight-RC4").set_value(0.0)
    opened(app, "weights").run()
    assert parameters_of(app) == {"threshold": ["0.9"], "weight": ["RC4:0"]}
    assert "Escape benchmarks (6) and Static analysis" not in text_of(app)

    app.selectbox(key="address-affinity").set_value("references").run()
    assert "threshold" not in parameters_of(app), "a threshold for one affinity means nothing for another"


@pytest.mark.parametrize(
    "parameters",
    [
        {"as_of": "yesterday"},
        {"threshold": "much"},
        {"threshold": "7"},
        {"threshold": "nan"},
        {"affinity": "smell"},
        {"weight": "RC9:1"},
        {"weight": "RC1"},
        {"weight": "RC1:-1"},
        {"stage_bonus": "inf"},
    ],
)
def test_settings_that_cannot_be_used_are_left_out_and_named(parameters):
    shown = text_of(visit(None, "gaps", **parameters))
    assert "the settings in this address were left out" in shown
    assert "The 27 similar pairs" in shown


@pytest.mark.parametrize("place", PAGES, ids=lambda place: place.name)
def test_any_page_survives_nonsense_in_its_address(place):
    names = "a b ask category cause chart claim edit list only order page pair paper papers thin until view find"
    app = visit(None, place.name, **dict.fromkeys(names.split(), "<u>²-1"))
    assert "<h1>" in markup_of(app)
    assert "<u>" not in markup_of(app)


@pytest.mark.parametrize(
    ("page", "parameters", "words"),
    [
        ("pair", {}, "names no pair"),
        ("pair", {"a": "mcp", "b": "mcp"}, "given twice"),
        ("pair", {"a": "mcp", "b": "gone"}, "There is no category 'gone'"),
        ("papers", {"paper": "gone"}, "There is no paper 'gone'"),
        ("map", {"category": "gone"}, "“gone” is not on this map"),
        ("map", {"as_of": "1900"}, "0 papers"),
    ],
)
def test_a_bookmark_to_something_that_is_not_there_says_so(page, parameters, words):
    assert words in text_of(visit(None, page, **parameters))


LACKING = {
    "empty": (Corpus(Field("New")), "no papers yet", ["Explore", "Curate", "Map"]),
    "unsorted": (
        corpus_of(paper("p"), paper("q", year=None), cites("p", "q"), categories=()),
        "Make categories",
        ["Explore", "Curate", "Publish", "Map", "Matrix", "Papers"],
    ),
    "no lists": (
        corpus_of(paper("p", "x"), paper("q", "y"), categories=(Category("x"), Category("y"), Category("unused"))),
        "Add papers or lists",
        ["Explore", "Curate", "Publish", "Map", "Findings", "Matrix", "Papers"],
    ),
}


@pytest.mark.parametrize(("corpus", "next_step", "menu"), LACKING.values(), ids=LACKING)
def test_a_field_offers_only_the_pages_that_it_has_data_for_and_says_what_to_do(tmp_path, corpus, next_step, menu):
    create_corpus(tmp_path, corpus)
    app = visit(tmp_path)
    assert next_step in text_of(app)
    assert menu_of(app) == menu
    for place in PAGES:
        assert "<h1>" in markup_of(visit(tmp_path, place.name, a="x", b="y"))
    for question in ("robust", "agree", "unread", "backtest", "method"):
        assert not visit(tmp_path, "gaps", ask=question).error


def test_a_long_list_of_papers_comes_in_pages_and_opens_at_the_chosen_paper(tmp_path):
    create_corpus(tmp_path, corpus_of(*(paper(f"p{number:03d}") for number in range(90))))
    assert "1 to 40 of 90 papers" in text_of(visit(tmp_path, "papers"))
    assert "41 to 80 of 90 papers" in text_of(visit(tmp_path, "papers", paper="p050"))
    assert "81 to 90 of 90 papers" in text_of(visit(tmp_path, "papers", page="999"))


def test_a_change_is_not_lost_when_the_browser_acts_again_before_it_has_heard_of_it():
    app = visit(None, "gaps")
    app.slider(key="address-threshold").set_value(0.9).run()
    app.query_params.clear()
    app.multiselect(key="address-only").set_value(["mcp"]).run()
    assert parameters_of(app) == {"threshold": ["0.9"], "only": ["mcp"]}
    app.query_params.clear()
    assert "The 6 similar pairs" in text_of(app.run())
