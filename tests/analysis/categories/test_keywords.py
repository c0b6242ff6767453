import pytest
from msgspec.structs import replace

from litgap.analysis.categories.keywords import from_keywords
from litgap.analysis.categories.sources import usual_source
from litgap.corpus.edits import categories as edit
from litgap.corpus.errors import LitgapError
from litgap.corpus.field import Category, GapNote
from litgap.corpus.storage.validity import faults
from tests.builders import corpus_of, paper


def tagged(counts, **field):
    """So many papers with each list of keywords."""
    lists = [keywords.split("; ") for keywords, count in counts.items() for _ in range(count)]
    return corpus_of(*(paper(f"p{n}", keywords=tuple(each)) for n, each in enumerate(lists)), categories=(), **field)


def with_field(corpus, **changes):
    return corpus.replace(field=replace(corpus.field, **changes))


def with_paper(corpus, id, **changes):
    return corpus.replace(papers=(replace(each, **changes) if each.id == id else each for each in corpus.papers))


SORTED = from_keywords(tagged({"ants": 5, "bees": 4, "cats": 3})).corpus


def test_spellings_make_one_category_named_by_the_commonest():
    result = from_keywords(tagged({"Colour maps": 3, "COLORMAP; color-maps": 4, "gaze": 3, "rare": 1}))
    assert result.sizes == {"color-maps": 7, "gaze": 3}
    assert result.added[0].terms == ("color-maps", "COLORMAP", "Colour maps")
    assert [each.categorised_by for each in result.corpus.papers] == ["litgap keywords"] * 10 + [None]


def test_a_long_form_names_its_abbreviation():
    result = from_keywords(tagged({"AR": 5, "augmented reality (AR)": 1, "DNA": 3, "HAIR FOLLICLE": 3}))
    assert [each.name for each in result.added] == ["augmented reality", "DNA", "hair follicle"]


def test_the_default_is_the_150_largest_with_8_papers_and_ties_by_name():
    names = [f"topic {number:03}" for number in range(160)]
    result = from_keywords(tagged(dict.fromkeys(reversed(names), 8) | {"zebra": 9, "aardvark": 7}))
    assert [each.name for each in result.added] == ["zebra", *names[:149]]


def test_a_small_corpus_lowers_the_minimum_and_says_so():
    corpus = tagged({"ants": 9, "bees": 4, "cats": 2})
    assert from_keywords(corpus).sizes == {"ants": 9, "bees": 4}
    assert "the minimum is 4" in from_keywords(corpus).notes[0]
    assert from_keywords(corpus, min_papers=8).sizes == from_keywords(corpus, most=1).sizes == {"ants": 9}


def test_the_search_term_is_left_out():
    result = from_keywords(tagged({"hair; ants": 15, "hair; bees": 15, "cats": 3}))
    assert set(result.sizes) == {"ants", "bees", "cats"}
    assert "“hair” (30 papers)" in result.notes[0]


def test_index_terms_stand_in_for_missing_keywords():
    corpus = corpus_of(*(paper(f"p{n}", index_terms=("AB"[n % 2],)) for n in range(6)))
    assert from_keywords(corpus).sizes == {"a": 3, "b": 3}
    mixed = corpus.replace(papers=(*corpus.papers, *(paper(n, keywords=("c",)) for n in "xyz")))
    assert from_keywords(mixed).sizes == {"c": 3}
    assert from_keywords(mixed, index_terms=True).sizes == {"a": 3, "b": 3, "c": 3}


@pytest.mark.parametrize(
    ("corpus", "message"),
    [(corpus_of(), "litgap add"), (corpus_of(paper("p")), "--from topics"), (tagged({"a": 1}), "largest has 1")],
)
def test_nothing_to_go_on_is_an_error_with_a_remedy(corpus, message):
    with pytest.raises(LitgapError, match=message):
        from_keywords(corpus)


def test_the_usual_source():
    assert (usual_source(SORTED), usual_source(corpus_of(paper("p")))) == ("keywords", "topics")


def test_the_order_of_papers_makes_no_difference():
    corpus = tagged({"Ants": 2, "ant": 2, "bees": 4})
    assert from_keywords(corpus).added == from_keywords(corpus.replace(papers=corpus.papers[::-1])).added


EDITS = {
    "nothing": lambda corpus: corpus,
    "own category": lambda corpus: edit.add_category(corpus, "Mine", papers=["p0"]),
    "rename": lambda corpus: edit.rename_category(corpus, "cats", "Felines"),
    "description": lambda corpus: edit.edit_category(corpus, "cats", description="Mine."),
    "merge": lambda corpus: edit.merge_categories(corpus, ["bees", "cats"]),
    "split": lambda corpus: edit.split_category(corpus, "cats", "Kittens", ["p11"]),
    "note": lambda corpus: with_field(corpus, gap_notes=(GapNote("ants", "cats", "Look."),)),
    "recoding": lambda corpus: with_paper(corpus, "p0", categories=("cats",), categorised_by="Ann"),
    "unsigned recoding": lambda corpus: with_paper(corpus, "p0", categories=("ants", "cats")),
    "removal": lambda corpus: edit.remove_categories(corpus, ["cats"]),
    "emptied paper": lambda corpus: with_paper(corpus, "p0", categories=(), categorised_by="Ann"),
}


@pytest.mark.parametrize("change", EDITS.values(), ids=EDITS)
def test_running_it_again_changes_nothing(change):
    before = change(SORTED)
    after = from_keywords(before).corpus
    assert (after.field, after.papers) == (before.field, before.papers)


@pytest.mark.parametrize("name", [name for name in EDITS if name not in ("removal", "own category", "emptied paper")])
def test_a_category_that_no_longer_qualifies_stays_only_if_worked_on(name):
    before = EDITS[name](SORTED)
    after = from_keywords(before, most=1).corpus
    assert not list(faults(after))
    assert after.paper("p10").categories == (() if name == "nothing" else before.paper("p10").categories)


def test_new_papers_join_a_renamed_category_and_make_new_ones():
    before = edit.rename_category(SORTED, "cats", "Felines")
    papers = (*before.papers, *(paper(id, keywords=("Cat", "dogs")) for id in "xyz"))
    result = from_keywords(before.replace(papers=papers))
    assert result.corpus.paper("x").categories == ("cats", "dogs")
    assert (result.corpus.category("cats").name, result.corpus.category("cats").terms) == ("Felines", ("cats", "Cat"))


def test_a_new_synonym_merges_and_keeps_notes():
    synonyms = {"insects": ("ant", "bee")}
    assert from_keywords(with_field(SORTED, synonyms=synonyms)).sizes == {"cats": 3, "insects": 9}
    noted = from_keywords(with_field(SORTED, synonyms=synonyms, gap_notes=(GapNote("bees", "cats", "Look."),)))
    assert (noted.sizes, noted.corpus.field.gap_notes) == ({"bees": 9, "cats": 3}, (GapNote("bees", "cats", "Look."),))


def test_a_coded_paper_joins_new_categories_and_says_so():
    corpus = with_field(tagged({"ants": 3, "bees": 3}), categories=(Category("mine", "Bee"),))
    result = from_keywords(with_paper(corpus, "p0", categories=("mine",), categorised_by="Ann"))
    coded = result.corpus.paper("p0")
    assert (coded.categories, coded.categorised_by) == (("mine", "ants"), "Ann; litgap keywords")
    assert result.sizes == {"mine": 1, "ants": 3}
    assert any("“bees”: a person's category already has the name" in note for note in result.notes)
    assert from_keywords(result.corpus).corpus.papers == result.corpus.papers


def test_replace_starts_afresh_and_says_what_it_drops():
    result = from_keywords(EDITS["split"](EDITS["rename"](SORTED)), replace=True)
    assert (result.corpus.field, result.corpus.papers) == (SORTED.field, SORTED.papers)
    assert "Replacing drops the field's own work: 2 categories" in result.notes[-1]


def test_a_capital_goes_only_if_some_author_did_without():
    result = from_keywords(tagged({"Dermoscopy; Markov chain; DNA": 3, "dermoscopy; dna": 1}))
    assert [each.name for each in result.added] == ["dermoscopy", "DNA", "Markov chain"]


def test_index_terms_for_the_kind_of_study_are_no_topics():
    corpus = corpus_of(*(paper(f"p{n}", index_terms=("AB"[n % 2], "Humans", "Controlled Study")) for n in range(6)))
    assert from_keywords(corpus).sizes == {"a": 3, "b": 3}
