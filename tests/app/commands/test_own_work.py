"""What a person has set stays, whatever is added afterwards. Each test follows a user's steps."""

import csv
import shutil
import subprocess

import pytest

from litgap.app.commands import add as add_command
from litgap.corpus.edits.categories import merge_categories
from litgap.corpus.storage.store import changes, create_corpus, editing, open_corpus
from litgap.kg.resolver import resolve

EXPORT = """title,authors,year,venue,volume,keywords,abstract,doi,category,references
Dams of peat in drained upland bogs,"Mire, Ola; Rennard, Ida",2018,Fen Notes,4,peat; dams,We dug and we saw.,,Dams,
Gas from wet moss after rewetting,"Tolvane, Cora",2020,Fen Notes,6,gas,,10.5555/gas,Gas,10.5555/moss
"""
DAMS, GAS, UNREAD = "mire-2018-dams", "10.5555/gas", "2606.22504"


@pytest.fixture
def folder(tmp_path):
    create_corpus(tmp_path / "bogs")
    return tmp_path / "bogs"


@pytest.fixture
def bogs(run, folder):
    """Run a command in a corpus of two papers, and give all that it says, on one line."""

    def bogs(*arguments, **options):
        return " ".join(run("-C", folder, *arguments, **options).output.split())

    bogs("add", "-", input=EXPORT)
    return bogs


def entries(count, name="Roosts"):
    return "\n".join(
        f"[{n}] A. Quillon. {name} of marsh wrens in year {n}. Fen Notes, 2014." for n in range(1, count + 1)
    )


def edit_sheet(path, paper, **cells):
    rows = list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(row | cells if row["litgap_id"] == paper else row for row in rows)


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("--authors", "Myre, Ola; Rennard, Ida"),
        ("--authors", "Mire, O."),
        ("--keywords", "dams"),
        ("--abstract", "We dug"),
        ("--abstract", ""),
        ("--title", "Peat dams"),
        ("--venue", ""),
        ("--year", "2011"),
        ("--category", "gas"),
    ],
)
def test_a_correction_stays_and_the_preview_says_so(bogs, folder, option, value):
    bogs("edit", DAMS, option, value)
    corrected = open_corpus(folder)
    assert "yours stays" in bogs("add", "-", input=EXPORT)
    assert open_corpus(folder) == corrected
    bogs("add", "-", "--overwrite", "1", input=EXPORT)
    assert (len(open_corpus(folder).papers), "yours stays" in bogs("add", "-", input=EXPORT)) == (2, False)


def test_a_corrected_title_is_known_by_an_identifier_that_came_later(bogs, folder):
    bogs("edit", DAMS, "--title", "Something else entirely")
    for _ in range(2):
        bogs("add", "-", input=EXPORT.replace(",,Dams", ",10.5555/dams,Dams"))
    assert [(each.id, each.doi) for each in open_corpus(folder).papers] == [(DAMS, "10.5555/dams"), (GAS, GAS)]


def test_an_old_sheet_changes_only_the_cells_that_were_changed_in_it(bogs, folder, tmp_path):
    bogs("export", "-o", sheet := tmp_path / "sheet.csv")
    bogs("edit", GAS, "--notes", "Mine.")
    with editing(folder) as editor:
        before = editor.save(merge_categories(editor.corpus, ["dams", "gas"]), "merge")
    edit_sheet(sheet, DAMS, venue="Bog Letters")
    said = bogs("add", sheet)
    assert "Venue: “Fen Notes” → “Bog Letters”" in said and "1 edit, 1 already known" in said
    after = open_corpus(folder)
    assert (after.field, after.paper(GAS), after.paper(DAMS).venue) == (before.field, before.paper(GAS), "Bog Letters")

    edit_sheet(sheet, GAS, notes="Theirs.")
    assert "is “Theirs.” in the sheet, but has since been set to “Mine.”" in bogs("add", sheet)
    assert open_corpus(folder) == after
    bogs("add", sheet, "--overwrite", "2")
    assert open_corpus(folder).paper(GAS).notes == "Theirs."


@pytest.mark.parametrize(("choice", "papers"), [((), 3), (("--merge", "1"), 2), (("--skip", "all"), 2)])
def test_a_namesake_is_kept_apart_merged_or_skipped(bogs, folder, choice, papers):
    for _ in range(2):
        bogs("add", "-", *choice, input=EXPORT.replace("2018", "2011"))
        assert len(open_corpus(folder).papers) == papers


def test_a_choice_is_made_in_the_terminal_and_checked(bogs, folder, tmp_path, monkeypatch):
    (file := tmp_path / "again.csv").write_text(EXPORT.replace("2018", "2011"), encoding="utf-8")
    assert "There is no record '7'" in bogs("add", file, "--skip", "7", code=2)
    monkeypatch.setattr(add_command, "is_interactive", lambda: True)
    bogs("add", file, input="r\nmerge\ny\n")
    assert [each.year for each in open_corpus(folder).papers] == [2018, 2020]


def test_only_new_papers_get_the_category(bogs, folder):
    more = f"{EXPORT}Moss cover seen from kites,,2021\n"
    bogs("add", "-", "--category", "gas", "--only-new", input=more)
    assert [each.categories for each in open_corpus(folder).papers] == [("dams",), ("gas",), ("gas",)]


def test_two_papers_are_merged_by_hand_for_good(bogs, folder):
    bogs("edit", DAMS, "--notes", "One.", "--venue", "Ours")
    bogs("edit", GAS, "--notes", "Two.", "--venue", "Theirs")
    assert "yours stays, “Ours”, against “Theirs”" in bogs("merge", DAMS, GAS, "--dry-run")
    assert len(open_corpus(folder).papers) == 2
    bogs("merge", DAMS, GAS)
    bogs("add", "-", input=EXPORT)
    (paper,) = (corpus := open_corpus(folder)).papers
    assert (paper.id, paper.notes, paper.venue, paper.categories) == (DAMS, "One.\nTwo.", "Ours", ("dams", "gas"))
    assert (corpus.paper(GAS), corpus.reference_status(DAMS)) == (paper, "complete")
    assert "one paper already" in bogs("merge", DAMS, GAS, code=1)


def test_redo_restores_until_there_is_a_new_change(bogs, folder):
    bogs("edit", DAMS, "--notes", "One.")
    noted = open_corpus(folder)
    bogs("undo")
    assert (bogs("redo", "--list"), bogs("redo")) == (f"edit {DAMS}", f"Redone: edit {DAMS}.")
    assert open_corpus(folder) == noted
    bogs("undo")
    bogs("edit", GAS, "--notes", "Two.")
    assert "no change to redo" in bogs("redo", code=1)


def test_a_short_list_is_partial_until_the_person_says_otherwise(run, copy):
    def verdicts():
        return run("-C", copy, "claims", "--json").stdout.count('"holds"')

    before = verdicts()
    assert "counts as partial" in run("-C", copy, "add", "-", "--to", UNREAD, input=entries(1)).stderr
    assert (open_corpus(copy).reference_status(UNREAD), verdicts()) == ("partial", before)
    run("-C", copy, "references", UNREAD, "--whole")
    run("-C", copy, "add", "-", "--to", UNREAD, input=entries(1))
    assert (open_corpus(copy).reference_status(UNREAD), verdicts() > before) == ("complete", True)


def test_a_list_is_replaced_marked_and_removed_and_no_import_takes_that_back(bogs, folder):
    def lists(paper):
        return [(len(each.entries), each.status) for each in open_corpus(folder).lists_of(paper)]

    assert lists(GAS) == [(1, "complete")]  # a database's list is taken as it comes
    bogs("references", GAS, "--partial")
    bogs("add", "-", input=EXPORT)
    assert lists(GAS) == [(1, "partial")]
    bogs("references", GAS, "--replace", "-", input=entries(12))
    assert "so it stays out" in bogs("add", "-", input=EXPORT)
    assert lists(GAS) == [(12, "complete")]
    assert "wrens in year 12" in bogs("references", GAS, "--list", "1")
    assert "no list 2" in bogs("references", GAS, "--remove", "--list", "2", code=1)
    bogs("references", GAS, "--remove")
    assert lists(GAS) == []


def test_another_papers_text_is_refused_as_a_list(run, copy):
    text = (
        f"arXiv:2401.00001v1 [cs.CR] 2 Jan 2024\nCounting sheep from kites\nNell Yarrowby\n\nReferences\n{entries(12)}"
    )
    assert f"not {UNREAD}" in run("-C", copy, "add", "-", "--to", UNREAD, input=text, code=1).stderr
    assert not changes(copy)


def test_a_much_cited_work_keeps_its_title_with_the_service_down(run, copy):
    run("-C", copy, "add", "2302.04761")
    corpus = open_corpus(copy)
    assert corpus.papers[-1].title.startswith("Toolformer")
    assert "Cited by 8 papers" in run("-C", copy, "papers", "2302.04761").stdout  # 3 by its arXiv id


def test_a_bare_doi_and_its_record_become_one_when_it_is_looked_up(bogs, folder, replay):
    title = "Moss cover seen from kites over bogs"
    bogs("add", "10.5555/moss", "--offline")
    bogs("add", "-", input=f"@article{{m, title={{{title}}}, year=2019}}")
    replay.crossref("10.5555/moss", title=title, year=2019)
    assert "are one paper, which keeps the first id" in bogs("fetch")
    corpus = open_corpus(folder)
    assert ([each.title for each in corpus.papers[2:]], len(resolve(corpus))) == ([title], 1)


def test_an_impossible_fact_is_refused_and_a_doubtful_one_is_warned_of(bogs):
    assert "cannot be empty" in bogs("edit", GAS, "--title", "", code=1)
    assert "too far in the future" in bogs("edit", GAS, "--year", "2999", code=1)
    assert "cite a later paper" in bogs("link", DAMS, GAS)


def test_a_column_codes_known_papers_but_not_over_a_person(bogs, folder):
    sheet = "doi,Method\n10.5555/gas,Survey; Trial\n10.5555/lost,Survey\n"
    assert "line 3: No paper here has doi:10.5555/lost" in bogs("add", "-", "--facet-column", "method", input=sheet)
    assert [each.facets for each in open_corpus(folder).papers] == [None, {"method": ("Survey", "Trial")}]
    bogs("edit", GAS, "--facet", "Method=Trial")
    assert "that you set" in bogs("add", "-", "--facet-column", "Method", input=sheet)
    assert open_corpus(folder).paper(GAS).facets == {"method": ("Trial",)}


def test_candidates_wait_and_a_removed_paper_returns_only_by_a_plain_add(bogs, folder):
    bogs("remove", GAS)
    bogs("add", "-", "--to-screen", input=f"{EXPORT}Moss cover seen from kites,,2021\n")
    assert len(open_corpus(folder).papers) == 1
    assert "Moss cover" in (waiting := bogs("screen", "--json")) and "Gas from" not in waiting
    assert "It had been removed" in bogs("add", "-", input=EXPORT)


def test_init_copies_either_edition(run, tmp_path):
    assert "convenience sample" in " ".join(run("init", tmp_path / "new", "--edition", "2026").stdout.split())
    assert open_corpus(tmp_path / "new").replace() == open_corpus(edition="2026").replace()
    run("init", tmp_path / "other", "--edition", "2026", "--empty", code=2)


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_two_clones_each_add_a_paper(bogs, run, folder, tmp_path):
    def git(where, *arguments):
        person = ("-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
        subprocess.run(["git", "-C", where, *person, *arguments], check=True, capture_output=True)

    for arguments in (("init",), ("add", "."), ("commit", "-m", "Start"), ("clone", ".", tmp_path / "clone")):
        git(folder, *arguments)
    for where, title in ((folder, "Moss from kites"), (tmp_path / "clone", "Wrens in reeds")):
        run("-C", where, "add", "-", input=f"title,year,references\n{title},2022,{GAS}\n")
        git(where, "commit", "-am", title)
    git(folder, "pull", "--no-rebase", "--no-edit", tmp_path / "clone")
    assert (len(open_corpus(folder).papers), len(resolve(open_corpus(folder)))) == (4, 2)


@pytest.mark.parametrize("choice", ["--apart", "--overwrite"])
def test_a_choice_made_again_changes_nothing_more(bogs, folder, choice):
    bogs("edit", DAMS, "--year", "2021")
    bogs("add", "-", choice, "1", input=EXPORT)
    once = open_corpus(folder)
    assert [each.year for each in once.papers] == ([2021, 2020, 2018] if choice == "--apart" else [2018, 2020])
    for again in ([choice, "1"], []):
        assert "2 records: 2 already known." in bogs("add", "-", *again, input=EXPORT)
        assert open_corpus(folder).fingerprint == once.fingerprint


def test_a_note_that_changes_nothing_is_not_called_saved(run, copy):
    assert "nothing was changed" in run("-C", copy, "note", "mcp", "toctou", "--clear").stdout
    for pair in (("mcp", "toctou"), ("mcp", "isolation")):
        assert "Saved" in run("-C", copy, "note", *pair, "Look.").stdout
    assert "nothing was changed" in run("-C", copy, "note", "toctou", "mcp", "Look.").stdout
    assert len(changes(copy)) == 2


def test_a_list_that_the_paper_lacks_cannot_be_shown(bogs):
    assert "no list 7" in bogs("references", GAS, "--list", "7", code=1)


def test_a_sheet_added_again_does_not_repeat_an_edit_that_was_set_back(bogs, folder, tmp_path):
    bogs("export", "-o", sheet := tmp_path / "sheet.csv")
    edit_sheet(sheet, GAS, year="2017")
    assert "1 edit" in bogs("add", sheet)
    bogs("edit", GAS, "--year", "2020")
    assert "yours stays, “2020”, against “2017”" in bogs("add", sheet)
    assert open_corpus(folder).paper(GAS).year == 2020
