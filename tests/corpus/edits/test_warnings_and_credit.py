"""What an edit to the categories would cost, and whose words and categories are left."""

from litgap.corpus.credit import categories_credited, description_author
from litgap.corpus.edits.categories import edit_category, merge_categories, remove_categories
from litgap.corpus.edits.category_mentions import losses
from litgap.corpus.edits.gap_notes import annotate
from litgap.corpus.edits.settings import describe_field
from litgap.corpus.field import Claim
from tests.builders import corpus_of, paper

CLAIM = Claim("c", "Silence", citing=("x",), cited=("z",))
PLAIN = corpus_of(*(paper(each, each) for each in "wxyz"), claims=(CLAIM,))
NOTED = annotate(annotate(PLAIN, "x", "z", "Unlike.", dismissed=True), "y", "z", "Look.")


def test_each_note_dismissal_and_claim_that_would_go_is_named():
    assert losses(NOTED, remove_categories(NOTED, ["w"])) == ()
    assert losses(NOTED, remove_categories(NOTED, ["x"])) == (
        "The dismissal of x with z (“Unlike.”) is dropped.",
        "The claim “Silence” is no longer tested.",
    )
    assert losses(NOTED, merge_categories(NOTED, ["x", "y"])) == (
        "The dismissal of x with z (“Unlike.”) is lifted, and its reason is joined with another note.",
        "The note on y with z (“Look.”) is joined with another.",
        "The claim “Silence” is no longer tested.",
    )


def test_a_persons_words_are_not_credited_to_a_model(bundled):
    edited = describe_field(edit_category(bundled, "mcp", description="Mine."), description="Mine too.")
    parts = ("description", edited.category("mcp"), edited.category("toctou"))
    assert [description_author(edited.field, each) for each in parts] == [None, None, "model-written"]


def test_changed_categories_are_no_longer_the_surveys(bundled):
    merged = merge_categories(bundled, ["mcp", "toctou"])
    replaced = merge_categories(bundled, [each.id for each in bundled.field.categories])
    assert [categories_credited(each.field) for each in (bundled, merged, replaced)] == ["all", "some", "none"]
