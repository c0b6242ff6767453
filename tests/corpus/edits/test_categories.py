import random

import pytest
from msgspec.structs import replace

from litgap.corpus.edits import categories as edit
from litgap.corpus.edits import category_sources as sources
from litgap.corpus.edits import settings
from litgap.corpus.errors import LitgapError
from litgap.corpus.field import Advice, Category, Claim, GapNote, Incident, RootCause, Scoring, Stage
from litgap.corpus.storage.store import editing, open_corpus
from litgap.corpus.storage.validity import faults
from tests.builders import corpus_of, paper

FIELD = corpus_of(
    paper("a1", "a"),
    paper("a2", "a", "b"),
    paper("b1", "b"),
    paper("c1", "c"),
    paper("d1", "d"),
    root_causes=(RootCause("X", "Cause x"), RootCause("Y")),
    stages=(Stage("early"), Stage("late")),
    categories=(
        Category("a", "Ants", short_name="An", stage="early", root_causes={"X": 0.5}, terms=("ants", "Ant")),
        Category("b", "Bees", "About bees.", role="tool", root_causes={"X": 1, "Y": 0.5}, terms=("bees",)),
        Category("c", "Cats"),
        Category("d", "Dogs"),
    ),
    scoring=Scoring(threshold=0.6, weights={"X": 2}),
    claims=(Claim("both", citing=("a", "b"), cited=("c",)), Claim("one", citing=("a",), cited=("c",))),
    incidents=(Incident("bite", category="b"),),
    advice=(Advice("read", "Read.", root_causes=("X", "Y"), categories=("a", "b")),),
    gap_notes=(GapNote("a", "b", "Kin."), GapNote("a", "c", "First.", True), GapNote("b", "c", "Second.")),
)


def codings(corpus):
    assert not list(faults(corpus))
    return {each.id: "".join(each.categories) for each in corpus.papers}


def test_add_gives_a_free_id_and_signs_its_papers():
    added = edit.add_category(FIELD, "  A ", papers=["c1"])
    assert added.field.categories[-1] == Category("a-2", "A")
    assert (added.paper("c1").categories, added.paper("c1").categorised_by) == (("c", "a-2"), "a person")


def test_rename_keeps_the_id_and_drops_the_old_short_name():
    renamed = edit.rename_category(FIELD, "Ants", "Emmets")
    assert (renamed.category("a").label, renamed.papers) == ("Emmets", FIELD.papers)


def test_edit_changes_only_what_is_given():
    edited = edit.edit_category(FIELD, "b", stage="late", role="", root_causes={"cause x": 0.25, "Y": 0})
    assert edited.category("b") == Category("b", "Bees", "About bees.", None, "late", None, {"X": 0.25}, ("bees",))


def test_merge_carries_everything_over():
    merged = edit.merge_categories(FIELD, ["a", "b"], name="Insects")
    field = merged.field
    assert codings(merged) == {"a1": "a", "a2": "a", "b1": "a", "c1": "c", "d1": "d"}
    assert merged.category("a").former_names == ("b", "Bees", "Ants")
    assert replace(merged.category("a"), former_names=()) == Category(
        "a", "Insects", "About bees. Kin.", None, "early", "tool", {"X": 1, "Y": 0.5}, ("ants", "Ant", "bees")
    )
    assert field.synonyms == {"ants": ("bees",)}
    assert field.gap_notes == (GapNote("a", "c", "First. Second."),)
    assert (field.incidents[0].category, field.advice[0].categories) == ("a", ("a",))


def test_a_claim_is_tested_only_while_it_is_about_the_same_papers():
    both, one = edit.merge_categories(FIELD, ["a", "b"]).field.claims
    assert (both.kind, both.citing, both.caveat) == ("silence", ("a",), None)
    assert one.kind == "other"
    assert "“Ants”" in one.caveat
    assert [claim.kind for claim in edit.remove_categories(FIELD, ["b"]).field.claims] == ["other", "silence"]


def test_remove_keeps_the_papers_and_ignores_the_keyword():
    removed = edit.remove_categories(FIELD, ["a"])
    assert codings(removed) == {"a1": "", "a2": "b", "b1": "b", "c1": "c", "d1": "d"}
    assert removed.field.ignored_keywords == ("ants",)
    assert [note.note for note in removed.field.gap_notes] == ["Second."]


def test_split_moves_papers_and_claims_cover_both_parts():
    split = edit.split_category(FIELD, "a", "E", ["a2"])
    assert codings(split) == {"a1": "a", "a2": "eb", "b1": "b", "c1": "c", "d1": "d"}
    assert split.field.categories[1] == Category("e", "E", stage="early", root_causes={"X": 0.5}, split_from="a")
    assert (split.field.claims[1].kind, split.field.claims[1].citing) == ("silence", ("a", "e"))


def test_removing_a_root_cause_removes_its_mentions():
    field = settings.remove_root_cause(FIELD, "X").field
    assert [each.root_causes for each in field.categories[:2]] == [{}, {"Y": 0.5}]
    assert (field.scoring, field.advice[0].root_causes) == (Scoring(threshold=0.6), ("Y",))
    assert settings.remove_root_cause(FIELD.replace(field=field), "Y").field.scoring == Scoring()


def test_root_causes_and_stages_can_be_added_edited_and_ordered():
    corpus = settings.add_part(FIELD, "root_causes", "Haste")
    corpus = settings.edit_part(corpus, "root_causes", "haste", description="Too fast.")
    corpus = settings.edit_part(settings.add_part(corpus, "stages", "Last"), "stages", "last", name="First")
    corpus = settings.remove_stage(settings.order_stages(corpus, ["First"]), "early")
    assert corpus.field.root_causes[-1] == RootCause("haste", "Haste", "Too fast.")
    assert corpus.field.stages == (Stage("last", "First"), Stage("late"))
    assert corpus.category("a").stage is None


def test_a_threshold_does_not_outlive_its_affinity():
    assert settings.set_scoring(FIELD, affinity="root-causes").field.scoring.threshold == 0.6
    assert settings.set_scoring(FIELD, affinity="text", weights={"X": 1}).field.scoring == Scoring(affinity="text")


def test_describe_field():
    described = settings.describe_field(FIELD, name="Fauna", scope="All of them.", description="")
    assert described.field == replace(FIELD.field, name="Fauna", scope="All of them.")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda: edit.add_category(FIELD, " "), "has no name"),
        (lambda: edit.rename_category(FIELD, "a", "BEES"), "already a category"),
        (lambda: edit.edit_category(FIELD, "a", stage="erly"), "Did you mean 'early'"),
        (lambda: edit.edit_category(FIELD, "a", root_causes={"Z": 1}), "no root cause 'Z'"),
        (lambda: edit.edit_category(FIELD, "a", root_causes={"X": float("nan")}), "from 0 to 1000"),
        (lambda: edit.merge_categories(FIELD, ["a", "Ants"]), "two different"),
        (lambda: edit.split_category(FIELD, "a", "E", ["c1"]), "not in Ants"),
        (lambda: edit.split_category(FIELD, "a", "E", ["a1", "a2"]), "both sides"),
        (lambda: settings.set_scoring(FIELD, threshold=2), "out of range"),
        (lambda: settings.set_scoring(FIELD, treshold=0.2), "no setting"),
        (lambda: settings.describe_field(FIELD, name=""), "has no name"),
    ],
)
def test_bad_edits_are_refused(change, message):
    with pytest.raises(LitgapError, match=message):
        change()


@pytest.mark.parametrize("seed", range(2))
def test_any_run_of_edits_can_be_stored_and_read_back(copy, seed):
    chance = random.Random(seed)
    with editing(copy) as editor:
        corpus = editor.corpus
        for step in range(12):
            a, b = chance.sample([each.id for each in corpus.field.categories], 2)
            members = [each.id for each in corpus.papers if a in each.categories]
            if step % 3 == 0:
                corpus = edit.merge_categories(corpus, [a, b])
            elif step % 3 == 1 and len(members) > 1:
                corpus = edit.split_category(corpus, a, f"Part: #{step}", members[:1])
            else:
                corpus = edit.remove_categories(corpus, [a])
            assert not list(faults(corpus))
        editor.save(corpus, "edit")
    stored = open_corpus(copy)
    assert (stored.field, stored.papers) == (corpus.field, corpus.papers)


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ({}, ("person",)),
        ({"categorised_by": "litgap keywords"}, ("keywords",)),
        ({"categorised_by": "Ann; litgap clusters"}, ("person", "clusters")),
        ({"category_sources": ("topics",)}, ("topics",)),
        ({"category_sources": ("topics",), "categorised_by": "Ann"}, ("person", "topics")),
    ],
)
def test_a_papers_sources_are_read_from_older_corpora_too(facts, expected):
    assert sources.sources_of(paper("p", "a", **facts)) == expected


@pytest.mark.parametrize(
    ("category", "source", "as_made"),
    [
        (Category("a", "ants", "Papers with the keyword “ants”.", terms=("ants",)), "keywords", True),
        (Category("a", "Emmets", "Papers with the keyword “ants”.", terms=("ants",)), None, False),
        (Category("a", "ice, snow", "Papers grouped by their text: ice, snow; melt.", "ice"), "clusters", True),
        (Category("a", "Cold", "Papers grouped by their text: ice, snow; melt."), "clusters", False),
        (Category("a", "ice", "Papers grouped by their text: ice; melt. Mine."), "clusters", False),
        (replace(sources.made_from("topics", Category("a", "ice")), name="Cold"), "topics", False),
        (Category("a", "Mine"), None, False),
    ],
)
def test_a_categorys_source_is_read_from_older_corpora_too(category, source, as_made):
    read = sources.with_source(category)
    assert (read.source, sources.is_as_made(read)) == (source, as_made)
