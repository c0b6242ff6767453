"""Adding and editing papers in the app."""

import pytest

from litgap.analysis.categories.suggest import BY_SUGGESTION
from litgap.corpus.corpus import Corpus
from litgap.corpus.field import Field
from litgap.corpus.model import Author, Entry, Mention, ReferenceList, pack
from litgap.corpus.storage.store import changes, create_corpus, open_corpus
from litgap.kg.resolver import resolve
from tests.app.web.driving import markup_of, parameters_of, press, text_of, visit
from tests.builders import cites, corpus_of, paper

HOSTILE = "<img src=x onerror=alert(1)> **bold** {{ 7*7 }} $x$ :red[y] 数据"
BIBLIOGRAPHY = """[1] A. Quill and B. Marsh. Invented study x1. Invented Letters, 2020. doi:10.5555/x1
[2] C. Reed. An outside work on lagoons. Invented Letters, 2018.
[3] D. Fenn. Another outside work on reefs. Invented Letters, 2019.
"""


def bibtex(title="Lava and magma of a crater", cited="10.5555/x1", doi="10.5555/new"):
    return f"@article{{k, title={{{title}}}, author={{Quill, Ada}}, year=2022, doi={{{doi}}}, references={{{cited}}}}}"


@pytest.fixture
def folder(tmp_path):
    """One gap, between x and y. The list of y2 is missing."""
    papers = [paper(f"x{n}", "x", abstract="glacier ice moraine") for n in (1, 2)]
    papers += [paper(f"y{n}", "y", abstract="lava magma crater") for n in (1, 2)]
    create_corpus(tmp_path / "field", corpus_of(*papers, cites("x1", "far"), cites("x2", "x1", "far"), cites("y1")))
    return tmp_path / "field"


def box(app, kind, label):
    return next(each for each in app.get(kind) if each.label.startswith(label))


def pasted(folder, text, **parameters):
    app = box(visit(folder, "add", **parameters), "text_area", "Or paste").set_value(text).run()
    assert not app.exception, app.exception[0].message
    return app


def uploaded(folder, **files):
    app = visit(folder, "add")
    app.file_uploader[0].set_value([(name, text.encode(), "text/plain") for name, text in files.items()]).run()
    assert not app.exception, app.exception[0].message
    return app


def links(folder):
    citations = resolve(open_corpus(folder))
    return {(citations[row].citing.id, citations[row].cited.id) for row in range(len(citations))}


def test_a_suggestion_counts_only_once_it_is_ticked(folder):
    app = pasted(folder, bibtex())
    assert "1 record: 1 new paper." in text_of(app)
    assert "Complete: 1 entry" in text_of(app)
    assert "suggestion" in box(app, "checkbox", "**y**").label
    assert changes(folder) == []
    shown = text_of(press(app, "Add 1 paper"))
    assert open_corpus(folder).paper("10.5555/new").categories == ()
    assert "1 paper has no category" in shown
    assert "Gap closed" not in shown


def test_an_accepted_suggestion_closes_a_gap_and_undo_opens_it_again(folder):
    before = open_corpus(folder).fingerprint
    app = pasted(folder, bibtex())
    box(app, "checkbox", "**y**").check().run()
    assert "Gap closed: x with y. 1 citation now joins them." in text_of(press(app, "Add 1 paper"))
    assert 'href="/pair?a=x&amp;b=y"' in markup_of(app)
    added = open_corpus(folder).paper("10.5555/new")
    assert (added.categories, added.categorised_by) == (("y",), BY_SUGGESTION)
    assert box(app, "text_area", "Or paste").value == ""
    assert "What changed" not in text_of(press(app, "Undo"))
    assert open_corpus(folder).fingerprint == before


def test_what_is_known_already_cannot_be_added_again(folder):
    press(pasted(folder, bibtex()), "Add 1 paper")
    app = pasted(folder, bibtex())
    assert "1 already known" in text_of(app)
    assert box(app, "button", "Save the changes").disabled


def test_a_click_cannot_confirm_what_was_not_previewed(folder):
    app = pasted(folder, bibtex())
    box(app, "text_area", "Or paste").set_value(bibtex("Quite another paper", doi="10.5555/other"))
    assert "Quite another paper" in text_of(press(app, "Add 1 paper"))
    assert changes(folder) == []


def test_a_preview_outlasts_a_change_to_other_papers(folder, run):
    app = pasted(folder, bibtex())
    run("-C", folder, "remove", "y2")
    assert "changed elsewhere" in text_of(press(app, "Add 1 paper"))
    assert [each.id for each in open_corpus(folder).papers] == ["x1", "x2", "y1", "10.5555/new"]


def test_a_preview_that_no_longer_holds_is_shown_again(folder, run, tmp_path):
    app = pasted(folder, bibtex() + bibtex("Quite another paper", doi="10.5555/other").replace("{k,", "{l,"))
    (tmp_path / "one.bib").write_text(bibtex(), encoding="utf-8")
    run("-C", folder, "add", tmp_path / "one.bib", "--offline")
    assert "1 already known" in text_of(press(app, "Add 2 papers"))
    assert len(changes(folder)) == 1


def test_a_bad_file_is_named_and_costs_no_other(folder):
    app = uploaded(folder, **{"<b>empty.ris": " ", "good.bib": bibtex()})
    assert "<b>empty.ris: The file is empty" in text_of(app)
    assert "<b>empty" not in markup_of(app)
    press(app, "Add 1 paper")
    assert ("10.5555/new", "x1") in links(folder)


def test_a_sheet_takes_a_column_of_categories_and_one_choice_for_all(folder):
    rows = "".join(f"Sheet paper number {n},2021,10.5555/s{n},Kind {n % 2}\n" for n in range(120))
    app = uploaded(folder, **{"own.csv": f"Title,Year,DOI,Strand\n{rows}"})
    assert "Reference lists: 120 missing." in text_of(app)
    assert markup_of(app).count("Sheet paper number") == 100
    assert box(app, "selectbox", "Column").options == ["Title", "Year", "DOI", "Strand"]
    box(app, "selectbox", "Column").set_value("Strand").run()
    box(app, "multiselect", "Put all").set_value(["x"]).run()
    press(app, "Add 120 papers")
    assert open_corpus(folder).paper("10.5555/s7").categories == ("kind-1", "x")


def test_a_guessed_encoding_can_be_overruled(folder):
    app = visit(folder, "add")
    app.file_uploader[0].set_value([("own.csv", "Title,DOI\nDàrius,10.5555/j\n".encode("cp1252"), "text/csv")]).run()
    assert "which is a guess" in text_of(app)
    box(app, "selectbox", "Encoding").set_value("Windows-1250").run()
    press(app, "Add 1 paper")
    assert open_corpus(folder).paper("10.5555/j").title == "Dŕrius"


def test_an_identifier_is_looked_up(folder, replay):
    replay.crossref("10.5555/found", title="A study that was looked up", references=["10.5555/y1"])
    app = pasted(folder, "https://doi.org/10.5555/found")
    asked = len(replay.requests)
    box(app, "multiselect", "Or choose").set_value(["x"]).run()
    assert "Gap closed" in text_of(press(app, "Add 1 paper"))
    assert len(replay.requests) == asked
    added = open_corpus(folder).paper("10.5555/found")
    assert (added.title, added.categorised_by) == ("A study that was looked up", "a person")


def test_with_no_network_the_error_is_plain_and_the_identifier_can_still_be_added(folder):
    app = pasted(folder, "10.5555/found")
    assert "error No online service can be reached" in text_of(app)
    assert "`litgap" not in text_of(app)
    press(app, "Add without looking up")
    assert open_corpus(folder).paper("10.5555/found").title == ""


def test_an_identifier_that_no_source_knows_is_not_added_in_passing(folder, replay):
    app = pasted(folder, "10.5555/mistyped")
    assert "no title is known" in text_of(app)
    assert [each.label for each in app.button if each.label.startswith("Add")] == ["Add anyway"]


def test_nothing_is_asked_when_looking_up_is_off(folder, replay):
    app = visit(folder, "add")
    box(app, "checkbox", "Look identifiers").uncheck()
    assert "1 new paper" in text_of(box(app, "text_area", "Or paste").set_value("10.5555/found").run())
    assert replay.requests == []


@pytest.mark.parametrize("parameters", [{}, {"tab": "lists", "to": "y2"}], ids=["asked whose", "chosen first"])
def test_a_bibliography_goes_to_the_chosen_paper(folder, parameters):
    app = pasted(folder, BIBLIOGRAPHY, **parameters)
    if not parameters:
        box(app, "selectbox", "This is a reference list").set_value("y2").run()
    assert "Gap closed" in text_of(press(app, "Save the changes"))
    assert ("y2", "x1") in links(folder)
    assert parameters_of(app).keys() <= {"tab"}


def test_missing_lists_are_ranked_and_can_be_fetched(folder, replay):
    replay.crossref("10.5555/y2", title="Invented study y2", issued=(2020,), references=["10.5555/x2"])
    app = visit(folder, "add", tab="lists", to="y2")
    assert "It bears on 1 open gap, and would settle 1 alone." in text_of(app)
    assert "reference lists for 1 paper" in text_of(press(app, "Look up online"))
    assert ("y2", "x2") in links(folder)


def test_fetching_with_no_network_changes_nothing(folder):
    assert "No online service can be reached" in text_of(press(visit(folder, "add", tab="lists"), "Look up online"))
    assert changes(folder) == []


def test_a_much_cited_work_is_ready_to_add(folder, replay):
    replay.crossref("10.5555/far", title="A much-cited work", issued=(2001,))
    app = visit(folder, "add", tab="cited")
    assert "cited by 2 papers" in app.checkbox[0].label
    press(app.checkbox[0].check().run(), "Preview 1 work")
    assert "2 new citations" in text_of(press(app, "Add 1 paper"))


def test_the_bundled_corpus_takes_nothing_until_it_is_copied(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    app = visit(None, "add")
    assert not app.file_uploader
    assert press(app, "Make a working copy").file_uploader


def editor(folder, id, part, **parameters):
    return visit(folder, "papers", paper=id, edit="1", part=part, **parameters)


def test_only_the_facts_that_were_touched_change(tmp_path):
    authors = (Author("Invented Reef Survey and Trust"), Author("van der Quill", "Ada"))
    old = paper("p", authors=authors, keywords=("reefs, deep",), date="2020-03", summary="One.", summary_by="a model")
    create_corpus(tmp_path, corpus_of(old))
    app = editor(tmp_path, "p", "facts")
    box(app, "text_input", "Year").set_value("soon")
    assert "'soon' is not a year" in text_of(press(app, "Save"))
    box(app, "text_input", "Year").set_value("2020")
    box(app, "text_input", "Venue").set_value(HOSTILE)
    box(app, "text_area", "Authors").set_value(box(app, "text_area", "Authors").value + "\nMarsh, Bo")
    press(app, "Save")
    expected = paper("p", **{name: getattr(old, name) for name in ("keywords", "date", "summary", "summary_by")})
    new = open_corpus(tmp_path).paper("p")
    assert new.authors == (*authors, Author("Marsh", "Bo"))
    assert {name for name in new.__struct_fields__ if getattr(new, name) != getattr(expected, name)} == {
        "authors",
        "venue",
        "set_by_person",
        "earlier_records",
    }
    assert HOSTILE in text_of(app)
    box(app, "text_area", "Keywords").set_value("reefs, deep\n atolls \n")
    press(app, "Save")
    assert open_corpus(tmp_path).paper("p").keywords == ("reefs, deep", "atolls")


def test_a_paper_without_a_category_is_offered_suggestions(folder):
    press(pasted(folder, bibtex()), "Add 1 paper")
    app = editor(folder, "10.5555/new", "coding")
    box(app, "checkbox", "**y**").check()
    box(app, "text_area", "Notes").set_value("Read\nagain")
    assert "Gap closed" in text_of(press(app, "Save"))
    new = open_corpus(folder).paper("10.5555/new")
    assert (new.categories, new.categorised_by, new.notes) == (("y",), BY_SUGGESTION, "Read\nagain")


def test_a_link_is_marked_wrong_and_the_correction_forgotten(folder):
    app = editor(folder, "x2", "links", other="x1")
    assert "entry 1, matched by DOI" in text_of(app)
    assert "marked as wrong" in text_of(press(app, "This link is wrong"))
    assert links(folder) == set()
    press(app, "Forget my correction")
    assert links(folder) == {("x2", "x1")}


def test_a_missing_link_is_added_with_its_relation(folder):
    app = editor(folder, "y1", "links")
    box(app, "selectbox", "The paper that it").set_value("x1").run()
    box(app, "selectbox", "Relation").set_value("compares-with")
    box(app, "text_input", "Where").set_value("section 5")
    assert "Gap closed" in text_of(press(app, "Add the link"))
    [said] = open_corpus(folder).paper("y1").corrections
    assert (said.cited, said.cites, said.relation, said.where) == ("x1", True, "compares-with", "section 5")
    assert box(app, "selectbox", "Relation").value == "compares-with"


def test_a_removed_paper_comes_back_with_undo(folder):
    app = press(editor(folder, "x1", "remove"), "Remove this paper")
    assert "x1" not in open_corpus(folder).positions
    assert "1 citation fewer" in text_of(app)
    press(app, "Undo")
    assert links(folder) == {("x2", "x1")}


def test_among_many_papers_one_is_found_by_searching_and_namesakes_stay_apart(tmp_path):
    twins = [paper(id, title="Editorial") for id in ("first", "second")]
    create_corpus(tmp_path, corpus_of(*twins, *(paper(f"p{n}") for n in range(400))))
    app = visit(tmp_path, "add", tab="lists")
    assert app.selectbox[0].options == []
    box(app, "text_input", "Find the paper").set_value("editorial").run()
    assert parameters_of(app.selectbox[0].set_value("second").run())["to"] == ["second"]


def test_a_title_stays_text_from_the_preview_to_the_map(folder):
    app = uploaded(folder, **{"own.csv": f"Title,Year,References\n{HOSTILE},2022,10.5555/x1\n"})
    assert HOSTILE in text_of(app)
    assert "<img" not in markup_of(app)
    assert "<img" not in markup_of(press(app, "Add 1 paper"))
    app = editor(folder, "y1", "links", other=open_corpus(folder).papers[-1].id)
    assert "No citation from Invented study y1 to <img src=x" in text_of(app)
    assert "<img" not in markup_of(app)


def test_an_empty_field_says_what_to_bring_and_then_what_comes_next(tmp_path):
    create_corpus(tmp_path, Corpus(Field("New")))
    assert "Export the cited references too" in text_of(visit(tmp_path, "add"))
    assert "Next: make categories" in text_of(press(pasted(tmp_path, bibtex()), "Add 1 paper"))


def choose(app, choice, place=0):
    return app.radio[place].set_value(choice).run()


def test_a_preview_gives_old_and_new_and_a_persons_fact_goes_only_at_their_word(folder, run):
    run("-C", folder, "edit", "x1", "--venue", "My own venue")
    app = uploaded(
        folder, **{"again.bib": "@article{k, doi={10.5555/x1}, title={Invented study x1}, journal={Theirs}}"}
    )
    assert "My own venue yours stays Theirs" in text_of(app)
    press(choose(app, "overwrite"), "Save the changes")
    assert open_corpus(folder).paper("x1").venue == "Theirs"


@pytest.mark.parametrize(("choice", "papers"), [("merge", 5), ("apart", 6), ("skip", 5)])
def test_a_record_is_merged_kept_apart_or_skipped(folder, choice, papers):
    press(pasted(folder, "@article{k, title={Tides of an invented sea}, author={Reed, Cy}, year=2021}"), "Add 1 paper")
    app = pasted(folder, "@article{k, title={Tides of an invented sea}, author={Reed, Cy}, year=2021, journal={New}}")
    confirm = next(each for each in choose(app, choice).button if each.key and each.key.endswith("confirm"))
    assert confirm.disabled == (choice == "skip")
    if not confirm.disabled:
        confirm.click().run()
    corpus = open_corpus(folder)
    assert (len(corpus.papers), corpus.papers[4].venue) == (papers, "New" if choice == "merge" else None)


def test_in_a_long_sheet_one_row_is_skipped_and_known_papers_are_left_alone(folder):
    rows = "".join(f"Sheet paper {n} of many,2021,10.5555/s{n},Survey\n" for n in range(20))
    app = uploaded(folder, **{"own.csv": f"Title,Year,DOI,Design\nInvented study y1,2020,10.5555/y1,Trial\n{rows}"})
    box(app, "multiselect", "Columns that hold facets").set_value(["Design"]).run()
    choose(box(app, "text_input", "Find a record").set_value("paper 17").run(), "skip")
    box(app, "text_input", "Find a record").set_value("").run()
    assert box(box(app, "multiselect", "Put all").set_value(["x"]).run(), "checkbox", "Leave the 1 known").value
    press(app, "Add 19 papers")
    corpus = open_corpus(folder)
    assert "10.5555/s17" not in corpus.positions
    assert (corpus.paper("y1").categories, corpus.paper("10.5555/s1").categories) == (("y",), ("x",))
    assert corpus.paper("y1").facets == {"design": ("Trial",)}

    app = editor(folder, "y1", "coding")
    box(app, "multiselect", "Design").set_value(["Survey"])
    press(app, "Save")
    assert open_corpus(folder).paper("y1").facets == {"design": ("Survey",)}


def test_files_can_wait_as_candidates(folder):
    app = pasted(folder, bibtex())
    press(box(app, "checkbox", "Screen them first").check().run(), "Add them to screen")
    corpus = open_corpus(folder)
    assert (len(corpus.papers), [each.paper.doi for each in corpus.candidates]) == (4, ["10.5555/new"])


def test_a_short_list_is_partial_until_a_person_says_otherwise_and_can_be_replaced_or_removed(folder):
    def state():
        return open_corpus(folder).reference_status("y2"), {cited for citing, cited in links(folder) if citing == "y2"}

    press(pasted(folder, BIBLIOGRAPHY, tab="lists", to="y2"), "Save the changes")
    assert state() == ("partial", {"x1"})
    press(editor(folder, "y2", "lists"), "It is the whole list")
    assert state() == ("complete", {"x1"})
    app = pasted(folder, BIBLIOGRAPHY.replace("x1", "x2"), tab="lists", to="y2")
    box(app, "checkbox", "Replace the list").check().run()
    press(box(app, "checkbox", "This is the whole list").check().run(), "Save the changes")
    assert state() == ("complete", {"x2"})
    press(editor(folder, "y2", "lists"), "Remove this list")
    assert state() == ("missing", set())


def test_two_papers_are_merged_by_hand(folder):
    press(editor(folder, "y1", "merge", other="x1"), "Merge the two")
    assert "x1" not in open_corpus(folder).positions
    assert links(folder) == {("x2", "y1")}


def test_the_link_of_a_known_paper_asks_for_its_missing_list(folder, replay):
    replay.crossref("10.5555/y2", title="Invented study y2", issued=(2020,), references=["10.5555/x2"])
    press(pasted(folder, "https://doi.org/10.5555/y2"), "Save the changes")
    assert ("y2", "x2") in links(folder)


def test_a_citation_comes_with_its_sections_and_its_sentence(tmp_path):
    entry = Entry(doi="10.5555/b", mentions=(Mention("Evaluation", HOSTILE), Mention("Related work")))
    cited = ReferenceList(paper="a", source="test", status="complete", packed=pack([entry]))
    create_corpus(tmp_path, corpus_of(paper("a"), paper("b"), cited))
    app = visit(tmp_path, "papers", paper="b")
    assert f"cited in Evaluation, Related work “{HOSTILE}”" in text_of(app)
    assert "<img" not in markup_of(app)
