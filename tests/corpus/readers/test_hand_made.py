"""Reference lists, headers and joined files as people make them by hand."""

import json

import pytest

from litgap.corpus.edits.adding import add_readings
from litgap.corpus.errors import UnreadableFileError
from litgap.corpus.identity.identifiers import normalise_doi
from litgap.corpus.model import Author
from litgap.corpus.readers.latex import plain_text
from litgap.corpus.readers.names import authors_of
from tests.builders import corpus_of, paper
from tests.corpus.readers.samples import papers, read, warnings

MOSS, LICHEN = "Moss growth on slate roofs", "Lichen cover in market towns"
RIS = "TY  - JOUR\nTI  - Moss\nPY  - 2015\nER  - \n"
BIBTEX = "@article{b,\n  title = {Lichen},\n  year = 2018\n}\n"


def in_cell(text):
    return read('title,references\nFerns,"{}"\n'.format(text.replace('"', '""')), "own.csv")


def only_list(reading):
    (record,) = reading.records
    (cited,) = record.lists
    return cited


def dois(reading):
    return [entry.doi for entry in only_list(reading).entries]


@pytest.mark.parametrize(
    "cell",
    [
        *("A\tB", "A B", "A / B", "A||B", "A；B", "A<br>B", "[A, B]", 'c("A", "B")', "{'A', 'B'}", '"A", "B"'),
        *("1. A 2. B", "- A\n- B", "[1] A\n[2] B", "doi A doi B", "https://doi.org/A?via=x; https://doi.org/B/"),
    ],
)
def test_dois_are_parted_however_they_are_listed(cell):
    reading = in_cell(cell.replace("A", "10.5555/1d").replace("B", "10.5555/2i"))
    assert (dois(reading), only_list(reading).status) == (["10.5555/1d", "10.5555/2i"], "complete")
    assert not reading.findings


@pytest.mark.parametrize(
    "cell",
    ["see PDF", "No references available", "45 references", "12 34", "P1 P2", "Arlen (2015); Brisco & Dunn 2018"],
)
def test_a_cell_that_names_no_work_is_not_a_list(cell):
    reading = in_cell(cell)
    assert reading.records[0].lists == ()
    assert [each.check for each in warnings(reading)] == ["unusable-references"]


def test_a_list_that_says_it_goes_on_is_partial():
    assert only_list(in_cell("10.5555/a; 10.5555/b; and 40 more")).status == "partial"


@pytest.mark.parametrize(
    "cell",
    [
        f"Arlen, P. (2015). {MOSS}. Roofs, 3(1), 1-9. Brisco, T., & Dunn, E. (2018). {LICHEN}. Air, 4, 5-19.",
        "Arlen P. Moss growth on\n  slate roofs. Roofs, 2015.\n Brisco T. Lichen cover in\n  market towns. Air, 2018.",
        f"{MOSS}\n{LICHEN}",
    ],
)
def test_whole_references_are_parted_wherever_the_line_breaks_fall(cell):
    assert [entry.title for entry in only_list(in_cell(cell)).entries] == [MOSS, LICHEN]


@pytest.mark.parametrize(
    "text",
    [
        "title,year,reference 1,reference 2\nFerns,2022,10.5555/a,10.5555/b\n",
        "title,references,references\nFerns,10.5555/a,10.5555/b\n",
        "Titel,Jahr,Referenzen\nFerns,2022,10.5555/a; 10.5555/b\n",
        "# Mine\n\n| Title | References |\n|---|---|\n| Ferns | 10.5555/a; 10.5555/b |\n",
        "@article{a, title = {Ferns}, % checked\n reference = {10.5555/a, 10.5555/b}}",
        "TY  - JOUR\nTI  - Ferns\nN1  - References: 2\nCR  - 10.5555/a\nCR  - 10.5555/b\nER  - \n",
        "TY  - JOUR\nTI  - Ferns\nN1  - Cited references: 10.5555/a, 10.5555/b\nER  - \n",
        json.dumps([{"title": "Ferns", "custom": {"references": [{"id": "10.5555/a"}, "10.5555/b"]}}]),
    ],
)
def test_references_are_found_where_people_put_them(text):
    reading = read(text)
    assert (dois(reading), only_list(reading).status, warnings(reading)) == (["10.5555/a", "10.5555/b"], "complete", [])


def test_a_csl_string_may_list_arxiv_ids():
    reading = read(json.dumps([{"title": "Ferns", "references": "2111.99901; arXiv 2304.99902"}]))
    assert [entry.arxiv for entry in only_list(reading).entries] == ["2111.99901", "2304.99902"]


@pytest.mark.parametrize(
    "text",
    [
        "https://doi.org/10.5555/a-1?utm_source=x",
        "https://example.org/doi/full/10.5555/a-1#abstract",
        "https://doi.org/10.5555/a-1/",
        "[10.5555/a-1](https://doi.org/10.5555/a-1)",
        "10.5555/a\u20101\u200b",
    ],
)
def test_a_copied_doi_loses_what_came_with_it(text):
    assert normalise_doi(text) == "10.5555/a-1"


@pytest.mark.parametrize(
    "path",
    [
        "article/10.5555/123456",
        "articles/10.5555/123456/full",
        "doi/10.5555/123456/abstract",
        "content/pdf/10.5555/123456.pdf",
        "content/10.5555/123456v2.full.pdf",
    ],
)
def test_a_publishers_link_gives_the_doi_alone(path):
    assert papers(f"title,url\nMoss,https://example.org/{path}\n")[0].doi == "10.5555/123456"


def test_an_old_doi_keeps_its_last_sign():
    assert normalise_doi("https://doi.org/10.5555/x3.0.co;2-#") == "10.5555/x3.0.co;2-#"


def test_columns_may_be_named_after_the_study():
    reading = read(
        "Study title,Study authors,paper_year,DOI number\nMoss,Arlen (2015),2015,no DOI\nTotal: 1 paper,,,\n"
    )
    assert [(each.paper.authors, each.paper.year) for each in reading.records] == [((Author(family="Arlen"),), 2015)]
    assert not warnings(reading)


def test_an_unread_column_of_dois_is_named_beside_the_references():
    (warning,) = warnings(read("title,handle,references\nMoss,10.5555/a,10.5555/b\n"))
    assert "'handle' holds DOIs" in warning.message


def test_joined_sheets_may_order_their_columns_differently():
    joined = papers("title,year,doi\nMoss,2015,10.5555/a\ndoi,title,notes,year\n10.5555/b,Lichen,Read,2018\n")
    assert [(each.title, each.year, each.doi) for each in joined] == [
        ("Moss", 2015, "10.5555/a"),
        ("Lichen", 2018, "10.5555/b"),
    ]
    with pytest.raises(UnreadableFileError, match="second table"):
        read("title,year\nMoss,2015\nTitle,Year,EID\nLichen,2018,2-s2.0-1\n")


def test_ris_files_joined_without_a_line_break_keep_their_records():
    assert [each.title for each in papers(RIS.rstrip("\n") + RIS.replace("Moss", "Lichen"))] == ["Moss", "Lichen"]


def test_ris_records_that_run_together_do_not_become_one_paper():
    reading = read(RIS.replace("ER", "TI  - Lichen\nPY  - 2018\nER") + RIS.replace("Moss", "Ferns"))
    assert [each.paper.title for each in reading.records] == ["Ferns"]
    assert "run into each other" in warnings(reading)[0].message


@pytest.mark.parametrize(
    ("text", "unread"),
    [(RIS + BIBTEX, "BibTeX"), (BIBTEX + RIS, "RIS"), (RIS * 7000 + BIBTEX, "BibTeX")],
    ids=["RIS first", "BibTeX first", "long"],
)
def test_records_in_a_second_format_are_not_lost_in_silence(text, unread):
    assert [each.message for each in warnings(read(text))] == [
        f"The file also holds {unread} records, which were not read"
    ]


def test_an_entry_that_is_commented_out_is_no_paper():
    assert [each.title for each in papers(BIBTEX + "old ones\n% @article{a, title={Moss}}\n")] == ["Lichen"]


def test_names_with_two_accents_or_a_suffix():
    assert plain_text(r"Nguy{\~{\^e}}n") == "Nguyễn"
    assert [each.family for each in authors_of("Mia Corvin, Jr.; Tom Ek")] == ["Corvin", "Ek"]


def test_only_a_category_beside_known_ones_is_warned_of():
    readings = [read("title,category\nMoss,Roofs\n")]
    corpora = corpus_of(), corpus_of(paper("a", "peat"))
    told = [{each.check: each.severity for each in add_readings(corpus, readings).findings} for corpus in corpora]
    assert [each["new-categories"] for each in told] == ["note", "warning"]


@pytest.mark.parametrize(("rest", "status"), [("", "complete"), ("and a book\n", "partial")])
def test_a_list_of_identifiers_can_be_what_a_paper_cites(rest, status):
    corpus = add_readings(corpus_of(paper("a")), [read(f"10.5555/a\n10.5555/b\n{rest}")], to="a", whole=not rest).corpus
    assert (len(corpus.papers), corpus.reference_status("a")) == (1, status)
