"""Making and changing categories, and starting a field, in the app."""

import pytest

from litgap.analysis.categories.suggest import BY_SUGGESTION
from litgap.corpus.field import Category, Stage
from litgap.corpus.storage.store import changes, create_corpus, open_corpus
from tests.app.web.driving import markup_of, parameters_of, press, text_of, visit
from tests.app.web.test_curating import HOSTILE, box
from tests.builders import cites, corpus_of, paper
from tests.topics import TOPICS, siblings, topical


@pytest.fixture
def folder(tmp_path):
    """Three papers in each of three categories, and one on coral in none."""
    papers = [
        paper(f"{topic}{n}", topic, abstract=f"{words} n{n}") for topic, words in TOPICS.items() for n in range(3)
    ]
    categories = tuple(Category(topic, topic.title()) for topic in TOPICS)
    stages = (Stage("before", "Before"), Stage("after", "After"))
    loose = paper("loose", abstract="reef polyp")
    create_corpus(tmp_path / "field", corpus_of(*papers, loose, categories=categories, stages=stages))
    return tmp_path / "field"


def members(folder):
    corpus = open_corpus(folder)
    return {each.title: [p.id for p in corpus.papers if each.id in p.categories] for each in corpus.field.categories}


def test_a_field_is_started_with_its_name_and_scope_beside_one_of_the_same_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    create_corpus(tmp_path / "reefs-ice")
    app = visit(None, "new-field")
    assert "The field has no name" in text_of(press(app, "Create it"))
    box(app, "text_input", "The field's name").set_value("../Reefs: ice")
    box(app, "text_area", "How the papers").set_value("A search for reefs")
    assert "Export the cited references too" in text_of(press(app, "Create it"))
    field = open_corpus(tmp_path / "reefs-ice-2").field
    assert (field.name, field.scope) == ("../Reefs: ice", "A search for reefs")


def test_keywords_are_previewed_with_the_diagnosis_first_and_kept_on_request(tmp_path):
    papers = [paper(f"{topic}{n}", keywords=(topic,), abstract=topic) for topic in TOPICS for n in range(4)]
    create_corpus(tmp_path, corpus_of(*papers, paper("bare"), *(cites(each.id) for each in papers), categories=()))
    app = visit(tmp_path, "categories")
    shown = text_of(box(app, "radio", "Make them").set_value("keywords").run())
    assert shown.index("too sparse to show a gap") < shown.index("cover 12 of 13 papers")
    assert "`litgap" not in shown
    assert "--" not in shown
    assert changes(tmp_path) == []
    box(app, "number_input", "Fewest").set_value(5).run()
    assert "No usable keyword has 5 papers: the largest has 4. Lower the minimum" in text_of(app)
    box(app, "number_input", "Fewest").set_value(None).run()
    assert "13 papers, 12 reference lists read" in text_of(press(app, "Keep 3 categories, and see the map"))
    assert members(tmp_path)["coral"] == ["coral0", "coral1", "coral2", "coral3"]
    assert box(visit(tmp_path, "categories", tab="derive"), "button", "Keep").disabled


def test_a_new_field_is_offered_topics(tmp_path):
    create_corpus(tmp_path, corpus_of(*topical(4), categories=()))
    app = visit(tmp_path, "categories")
    press(box(app, "number_input", "Most").set_value(3).run(), "Keep 3 categories")
    assert sorted(members(tmp_path).values()) == [[f"{topic}{n}" for n in range(4)] for topic in sorted(TOPICS)]


def test_a_category_is_renamed_unless_the_name_is_taken(folder):
    app = visit(folder, "categories", category="coral")
    box(app, "text_input", "Name").set_value("glacier")
    assert "There is already a category named 'glacier'" in text_of(press(app, "Save"))
    box(app, "text_input", "Name").set_value(HOSTILE)
    box(app, "selectbox", "Stage").set_value("after")
    assert HOSTILE in text_of(press(app, "Save"))
    assert "<img" not in markup_of(app)
    assert open_corpus(folder).category("coral") == Category("coral", HOSTILE, stage="after", former_names=("Coral",))


def test_categories_are_merged_and_removed_and_both_are_undone(folder):
    before = members(folder)
    app = visit(folder, "categories", category="coral", part="merge")
    box(app, "multiselect", "Merge it").set_value(["volcano"])
    box(app, "text_input", "Name of").set_value("Islands")
    press(app, "Merge")
    assert members(folder) == {"Glacier": before["Glacier"], "Islands": before["Coral"] + before["Volcano"]}
    app = press(visit(folder, "categories", category="glacier", part="remove"), "Remove this")
    assert list(members(folder)) == ["Islands"]
    press(press(app, "Undo"), "Undo")
    assert members(folder) == before


def test_a_split_keeps_its_ticks_from_one_search_to_the_next(folder):
    app = visit(folder, "categories", category="coral", part="split")
    app.checkbox[0].check().run()
    press(box(app, "text_input", "Find papers").set_value("n2").run(), "Tick all 1")
    box(app, "text_input", "Name of").set_value("Atolls")
    press(app, "Move 2 papers")
    assert (members(folder)["Coral"], members(folder)["Atolls"]) == (["coral1"], ["coral0", "coral2"])
    assert parameters_of(app)["category"] == ["atolls"]


def test_a_new_category_takes_papers_that_keep_their_others(folder):
    app = visit(folder, "categories", part="new")
    box(app, "text_input", "Name").set_value("Reefs")
    press(box(app, "text_input", "Find papers").set_value("polyp").run(), "Tick all 4")
    press(app, "Add the category, with 4 papers")
    assert members(folder)["Reefs"] == [*members(folder)["Coral"], "loose"]


def test_a_root_cause_is_added_weighed_and_scored(folder):
    app = visit(folder, "categories", tab="causes")
    box(app, "text_input", "A new root cause").set_value("Warming")
    press(app, "Add the root cause")
    app = visit(folder, "categories", category="coral")
    assert "likeness is judged by root causes instead of text" in text_of(app)
    box(app, "number_input", "Warming").set_value(0.5)
    press(app, "Save")
    assert open_corpus(folder).category("coral").root_causes == {"warming": 0.5}
    app = visit(folder, "categories", tab="field")
    box(app, "number_input", "Factor on Warming").set_value(2.0)
    box(app, "number_input", "Least affinity").set_value(0.3)
    assert "root-cause affinity of at least 0.3" in text_of(press(app, "Save the scoring"))
    assert open_corpus(folder).field.scoring.weights == {"warming": 2}
    box(app, "selectbox", "Alike by").set_value("Text")
    assert "text affinity above 0" in text_of(press(app, "Save the scoring"))


def test_stages_are_reordered_and_removed(folder):
    app = press(visit(folder, "categories", tab="causes"), "Move earlier")
    assert [each.id for each in open_corpus(folder).field.stages] == ["after", "before"]
    press(app, "Remove")
    assert [each.id for each in open_corpus(folder).field.stages] == ["before"]


def test_typed_text_is_saved_beside_a_change_made_elsewhere(folder):
    first, second = visit(folder, "categories", tab="field"), visit(folder, "categories", tab="field")
    box(first, "text_input", "Name").set_value("Newer")
    press(first, "Save the name")
    box(second, "text_area", "How the papers").set_value("By hand")
    press(second, "Save the name")
    field = open_corpus(folder).field
    assert (field.name, field.scope) == ("Newer", "By hand")


@pytest.mark.parametrize("button", ["Save these", "Accept the first"])
def test_suggestions_count_only_when_accepted(folder, button):
    app = press(visit(folder, "categories", tab="unsorted"), "Save these")
    assert changes(folder) == []
    box(app, "checkbox", "**Coral**").set_value(button == "Save these")
    assert "Every paper has a category" in text_of(press(app, button))
    loose = open_corpus(folder).paper("loose")
    assert (loose.categories, loose.categorised_by) == (("coral",), BY_SUGGESTION)


def test_saving_an_untouched_form_changes_nothing(copy):
    for parameters, button in (
        ({"category": "access-control"}, "Save"),
        ({"tab": "causes"}, "Save"),
        ({"tab": "field"}, "Save the name"),
        ({"tab": "field"}, "Save the scoring"),
    ):
        press(visit(copy, "categories", **parameters), button)
    for part in ("coding", "facts"):
        press(visit(copy, "papers", paper="2403.04960", edit="1", part=part), "Save")
    assert changes(copy) == []


def test_a_query_is_previewed_before_it_is_stored(folder):
    app = visit(folder, "categories", part="new")
    assert "bracket" in text_of(box(app, "text_input", "Query").set_value("(reef").run())
    assert "holds 4 of 10 papers" in text_of(box(app, "text_input", "Query").set_value("reef").run())
    assert changes(folder) == []
    box(app, "text_input", "Name").set_value("Reefs")
    press(app, "Add the category, with 4 papers")
    assert members(folder)["Reefs"] == ["coral0", "coral1", "coral2", "loose"]
    assert open_corpus(folder).category("Reefs").query == "reef"


def test_a_proposed_merge_is_one_click(tmp_path):
    create_corpus(tmp_path, siblings())
    app = visit(tmp_path, "categories", tab="merges")
    assert "Their names say the same" in text_of(app)
    assert "No two categories look like one topic" in text_of(press(app, "Merge into"))
    assert len(members(tmp_path)["bayesian analysis"]) == 7
