import pytest
from msgspec.structs import replace

from litgap.corpus.field import Category, Field, Scoring
from litgap.corpus.storage.field_reader import read_field
from litgap.corpus.storage.field_writer import write_field

TEXT = """\
# About birds
format: 1
name: Birds  # working title
mine: {keep: 1.10}
root_causes:
  - id: 1
scoring:
  threshold: 0.50
  why: my own reasons
categories:
  # small ones
  - id: no
    colour: brown
    root_causes: {1: 0.5}  # weakly
  # night ones
  - id: 2502.01820
  # sea ones
  - id: gulls
incidents:
  - {id: X, fixed_in: 1.10, published: 2024-01-31, cwe: CWE-1}
"""
FIELD = read_field(TEXT, "field.yaml").field


def rewritten(**changes):
    new = replace(FIELD, **changes)
    text = write_field(new, FIELD, TEXT)
    assert read_field(text, "field.yaml").field == new
    return text


def test_values_are_read_as_typed():
    assert [category.id for category in FIELD.categories] == ["no", "2502.01820", "gulls"]
    assert FIELD.categories[0].root_causes == {"1": 0.5}
    incident = FIELD.incidents[0]
    assert (incident.fixed_in, incident.published, incident.cwe) == ("1.10", "2024-01-31", ("CWE-1",))


def test_a_change_touches_only_its_own_line():
    assert rewritten(name="Fowl!") == TEXT.replace("Birds  #", "Fowl!  #")


@pytest.mark.parametrize(
    "categories",
    [
        FIELD.categories[:1] + FIELD.categories[2:],
        FIELD.categories[::-1],
        (*FIELD.categories, Category("new")),
        (replace(FIELD.categories[0], id="yes", root_causes={"1": 1.0}), *FIELD.categories[1:]),
    ],
    ids=["removed", "reordered", "added", "renamed"],
)
def test_comments_and_own_keys_survive(categories):
    text = rewritten(categories=categories)
    for kept in ("About birds", "working title", "small ones", "weakly", "night ones", "sea ones", "colour: brown"):
        assert text.count(kept) == 1


def test_own_keys_survive_a_return_to_the_defaults():
    assert "why: my own reasons" in rewritten(scoring=Scoring())


def test_an_alias_does_not_change_with_its_anchor():
    text = (
        "name: x\nroot_causes: [{id: R}]\ncategories:\n- {id: a, root_causes: &w {R: 1}}\n- {id: b, root_causes: *w}\n"
    )
    old = read_field(text, "f").field
    new = replace(old, categories=(replace(old.categories[0], root_causes={"R": 0.5}), old.categories[1]))
    assert read_field(write_field(new, old, text), "f").field == new


@pytest.mark.parametrize(
    "name", ["null", "~", "1.10", "a: b", "# c", "{{ x }}", "中文, é", "two\nlines", "- x", "*a", "<<"]
)
def test_any_name_reads_back(name):
    field = Field(name, categories=(Category(name, terms=(name, "z")),))
    assert read_field(write_field(field), "f").field == field
