"""What adding and merging keep."""

from itertools import permutations, product
from operator import attrgetter
from random import Random

import pytest
from msgspec.structs import replace

from litgap.corpus import edit_paper, read_file
from litgap.corpus.edits.adding import add_readings, fill_in
from litgap.corpus.edits.category_sources import BY_PERSON
from litgap.corpus.errors import BadValueError, UnknownNameError
from litgap.corpus.field import Category, Credit, Field
from litgap.corpus.identity.versions import identifiers
from litgap.corpus.model import Correction, Entry, Paper
from litgap.corpus.records import Record
from litgap.corpus.storage.validity import faults
from litgap.kg.resolver import resolve
from tests.builders import cites, corpus_of, paper
from tests.corpus.readers.samples import IMPORT_CASES
from tests.corpus.records import EMPTY, TITLE, add, checks, work

PREPRINT = work("Counting sheep from kites", year=2021, date="2021-11-03", arxiv="2111.99901", venue="arXiv")
PRINTED = work(doi="10.5555/ps.30", venue="Pasture Sensing", volume="6", pages="30-44")
BOTH = replace(PRINTED, arxiv="2111.99901")
NOBODY = Paper(id="")


def dois_cited(corpus):
    return [[entry.doi.removeprefix("10.5555/") for entry in each.entries] for each in corpus.lists]


def test_ids_are_readable_and_papers_keep_their_order():
    twins = [work("The winter roosts", "Quillon, A.", 2014, pages=pages) for pages in ("1-2", "5-6", "8-9")]
    addition = add(PRINTED, work("Lime", arxiv="2201.00001", doi="10.5555/l"), *twins, work("On bogs", None, None))
    roosts = ["quillon-2014-winter", "quillon-2014-winter-2", "quillon-2014-winter-3"]
    assert [each.id for each in addition.corpus.papers] == ["10.5555/ps.30", "2201.00001", *roosts, "bogs"]
    assert addition.summary == "6 records: 6 new papers."
    assert "1 paper has no year: bogs" in addition.findings[-1].message


@pytest.mark.parametrize("order", [1, -1])
def test_published_facts_lead_and_the_preprint_is_remembered(order):
    first, second = (replace(PREPRINT, doi="10.48550/arxiv.2111.99901"), BOTH)[::order]
    addition = add(second, into=(before := add(first).corpus))
    (one,) = addition.corpus.papers
    assert one.id == before.papers[0].id
    assert (one.title, one.year, one.venue, one.doi) == (TITLE, 2022, "Pasture Sensing", "10.5555/ps.30")
    assert (one.date, one.arxiv, one.other_titles) == ("2021-11-03", "2111.99901", (PREPRINT.title,))
    assert one.other_ids == ("doi:10.48550/arxiv.2111.99901",)
    assert checks(addition) == ["merged"]


def test_a_merge_keeps_the_richer_facts_and_the_persons_work():
    own = {"categories": ("kites",), "categorised_by": "Ada", "notes": "Read twice."}
    stored = work(TITLE.upper(), "Yarrowby, N.", id="y", doi="10.5555/y", abstract="We count sheep.", **own)
    stored = replace(stored, keywords=("Sheep",), corrections=(Correction(cited="b"),), extra={"mine": 1})
    record = work(doi="10.5555/y", abstract="We count sheep. It works well.", keywords=("sheep", "kites"), notes="PDF")
    addition = add(record, into=corpus_of(stored, paper("b")))
    assert addition.corpus.papers[0] == replace(
        stored,
        title=TITLE,
        authors=record.authors,
        abstract=record.abstract,
        keywords=("Sheep", "kites"),
        notes="Read twice.\nPDF",
    )
    assert [(each.action, each.paper_id, each.why) for each in addition.outcomes] == [("merged", "y", "the same DOI")]
    assert not addition.findings


def test_a_corrected_year_survives_adding_the_file_again():
    corpus = corpus_of(replace(PRINTED, id="y", year=2023))
    assert add(PRINTED, into=corpus).corpus == corpus


def test_lists_are_united_and_never_lose_an_entry():
    def after(*lists):
        return add(*((PRINTED, each) for each in lists)).corpus

    assert dois_cited(after(cites("", "a", "b"), cites("", "b", "c"))) == [["a", "b"], ["b", "c"]]
    assert dois_cited(after(cites("", "a", "b"), cites("", "b", "a"), cites("", "b"))) == [["a", "b"]]
    assert dois_cited(after(cites("", "a", status="partial"), cites("", "a", "b"))) == [["a", "b"]]
    assert dois_cited(after(cites("", "a"), cites("", "a", source="other"))) == [["a"], ["a"]]
    assert dois_cited(after(cites("", "a", version="v1"), cites("", "a", "b", version="v2"))) == [["a"], ["a", "b"]]
    assert [each.status for each in after(cites("", "a"), cites("", "a", "b", status="partial")).lists] == [
        "complete",
        "partial",
    ]


def test_a_record_can_show_that_two_known_papers_are_one():
    parts = (
        replace(PREPRINT, id="pre", categories=("x",)),
        replace(PRINTED, id="pub", categories=("y",), notes="Good."),
        paper("c", corrections=(Correction(cited="pub", relation="compares-with"),)),
    )
    corpus = corpus_of(*parts, cites("pre", "a"), cites("pub", "b"), credit=Credit(papers=("pub", "c")))
    after = add(BOTH, into=corpus).corpus
    assert [(each.id, each.categories, each.notes) for each in after.papers] == [
        ("pre", ("x", "y"), "Good."),
        ("c", (), None),
    ]
    assert (dois_cited(after), {each.paper for each in after.lists}) == ([["a"], ["b"]], {"pre"})
    assert (after.papers[1].corrections[0].cited, after.field.credit.papers) == ("pre", ("pre", "c"))
    assert not list(faults(after))


def test_a_record_that_fits_two_papers_says_so():
    corpus = add(work(doi="10.5555/a"), work(doi="10.5555/b")).corpus
    addition = add(work(abstract="New."), into=corpus)
    assert [each.abstract for each in addition.corpus.papers] == ["New.", None]
    assert checks(addition) == ["ambiguous"]


def test_an_export_keeps_its_ids_twins_and_corrections():
    twin = work(id="b", corrections=(Correction(cited="a", cites=False), Correction(cited="gone")))
    addition = add(work(id="a"), twin)
    assert [(each.id, len(each.corrections)) for each in addition.corpus.papers] == [("a", 0), ("b", 1)]
    assert checks(addition) == ["correction"]
    taken = add(work(id="a"), twin, into=corpus_of(paper("a"))).corpus
    assert taken.papers[2].corrections[0].cited == taken.papers[1].id == "yarrowby-2022-counting"


def test_a_sheet_row_edits_the_paper_that_it_names():
    corpus = corpus_of(paper("a", "x", notes="Old.", venue="Mire", categorised_by="litgap keywords"))
    edits = ("title", "year", "categories", "notes")
    addition = add(Record(Paper(id="a", year=2019, categories=("New topic",)), edits=edits), into=corpus)
    changed = {"year": 2019, "notes": None, "categories": ("new-topic",), "categorised_by": BY_PERSON}
    changed["category_sources"] = ("person",)
    (edited,) = addition.corpus.papers
    assert replace(edited, set_by_person=(), earlier_records=()) == replace(corpus.papers[0], **changed)
    assert (addition.ids("edited"), checks(addition)) == (("a",), ["blank-title", "new-categories"])
    assert add(Record(Paper(id="z"), edits=edits), into=corpus).findings[0].severity == "error"


def test_categories_are_found_by_name_or_made():
    corpus = EMPTY.replace(field=Field("F", categories=(Category("tl", "Tidal life"),)))
    addition = add(work(categories=("TIDAL  life", "C++", "C#", "c++")), into=corpus)
    assert addition.corpus.papers[0].categories == ("tl", "c-plus-plus", "c-sharp")
    assert "2 new categories: C++ and C#" in addition.findings[0].message


def test_the_category_asked_for_joins_the_others():
    corpus = corpus_of(replace(PRINTED, id="y", categories=("x",), categorised_by="Ada"), paper("b", "z"))
    (first, _, new) = add(PRINTED, work("Lime mortar"), into=corpus, categories=["z"]).corpus.papers
    assert (first.categories, first.categorised_by) == (("x", "z"), f"Ada; {BY_PERSON}")
    assert (new.categories, new.categorised_by) == (("z",), BY_PERSON)
    with pytest.raises(UnknownNameError, match="Use one of: x, z"):
        add(PRINTED, into=corpus, categories=["q"])


def test_a_pdf_gives_its_list_and_overwrites_nothing():
    corpus = corpus_of(replace(PRINTED, id="y"))
    misread = work("Contents lists available here", None, None, doi=PRINTED.doi, abstract="We count.")
    after = add((misread, cites("", "a")), into=corpus, format="pdf").corpus
    assert after.papers == (replace(corpus.papers[0], abstract="We count."),)
    assert (after.reference_status("y"), after.lists[0].date) == ("complete", None)


def test_the_list_of_an_undated_text_is_dated_by_its_newest_entry():
    entries = [Entry(title="Old", year=1999), Entry(title="New", year=2011), Entry(title="Misread", year=9000)]
    assert add((work(year=None), cites("", *entries)), format="text").corpus.lists[0].date == "2011"


def test_a_bare_bibliography_needs_its_paper():
    corpus, bare = corpus_of(paper("a"), replace(PRINTED, id="y")), (NOBODY, cites("", "b"))
    refused = add(bare, into=corpus)
    assert (refused.corpus, refused.findings[0].severity) == (corpus, "error")
    assert add(bare, into=corpus, to="10.5555/a").corpus.lists == (cites("a", "b"),)
    with pytest.raises(BadValueError, match="This is y, not a"):
        add((PRINTED, cites("", "b")), into=corpus, to="a")
    with pytest.raises(BadValueError, match="several papers"):
        add(bare, bare, into=corpus, to="a")


def test_a_bare_identifier_is_kept_and_named():
    addition = add(Paper(id="", arxiv="2111.99901"))
    assert addition.corpus.papers == (Paper(id="2111.99901", arxiv="2111.99901", date="2021-11"),)
    assert checks(addition) == ["only-identifier"]
    assert add(PREPRINT, into=addition.corpus).corpus.papers == (replace(PREPRINT, id="2111.99901"),)


def test_filling_in_changes_no_stored_fact():
    corpus = corpus_of(replace(PREPRINT, id="y"), cites("y", "a"))
    record = Record(replace(PRINTED, abstract="We count."), (cites("", "b", source="online"),))
    after = fill_in(corpus, [("y", record), ("gone", record)]).corpus
    assert after.papers == (replace(corpus.papers[0], abstract="We count.", doi=PRINTED.doi, other_titles=(TITLE,)),)
    assert dois_cited(after) == [["a"], ["b"]]


def versions_of(random, number):
    """One work as three sources give it, each with its own list."""
    title, by = f"Field notes on plot {number} of the marsh", f"Walker{'abcdefgh'[number]}, Ann"
    doi, arxiv = f"10.5555/{number}", f"2001.0000{number}"
    papers = (
        work(title, by, 2020, arxiv=arxiv, venue="arXiv"),
        work(f"{title}: soil depth", by, 2021, doi=doi, venue="Mire", volume="3"),
        work(title.upper(), by, 2021, doi=doi, arxiv=arxiv, venue="Mire", volume="3"),
    )
    lists = [cites("", *map(str, random.sample(range(8), 3)), source=random.choice("xy")) for _ in papers]
    return list(zip(papers, lists, strict=True))


def content(corpus):
    links, dois = resolve(corpus), [each.doi for each in corpus.papers]
    papers = {(each.year, each.first_date, frozenset(identifiers(each))) for each in corpus.papers}
    return len(dois), papers, {(dois[a], dois[b]) for a, b in zip(links.citing, links.cited, strict=True)}


@pytest.mark.parametrize("seed", range(15))
def test_neither_order_nor_repetition_matters(seed):
    random = Random(seed)
    records = [record for number in range(8) for record in versions_of(random, number)]
    expected = content(add(*records).corpus)
    random.shuffle(records)
    corpus = EMPTY
    for start in range(0, len(records), 5):
        corpus = add(*records[start : start + 5], into=corpus).corpus
    assert content(corpus) == expected
    assert expected[0] == 8
    assert add(*records, into=corpus).corpus == corpus
    assert not list(faults(corpus))


@pytest.mark.parametrize("name", ["second-set/translated-titles.ris", "preprint-and-published.json"])
def test_every_record_of_a_paper_finds_it_after_any_two_corrections(name):
    readings = [read_file(IMPORT_CASES / name)]
    corpus = add_readings(EMPTY, readings).corpus
    values = {"title": "Another name", "year": 1999, "authors": "Myre, O.", "doi": "", "pages": "1", "volume": "99"}
    for known, facts in product(corpus.papers, permutations(values, 2)):
        corrected = corpus
        for fact in facts:
            corrected = edit_paper(corrected, known.id, **{fact: values[fact]})
        after = add_readings(corrected, readings).corpus.papers
        assert [(each.id, *attrgetter(*values)(each)) for each in after] == [
            (each.id, *attrgetter(*values)(each)) for each in corrected.papers
        ], facts


@pytest.mark.parametrize("by", [None, "Yarrowby, Nell", "Tolvane, Cora"])
def test_a_text_is_not_taken_for_a_work_that_it_cites(by):
    corpus = add(work(doi="10.5555/cited")).corpus
    text = work("Lime mortar under tides", by, doi="10.5555/cited"), cites("", Entry(title=TITLE, doi="10.5555/cited"))
    after = add(text, into=corpus, format="pdf").corpus
    assert [(each.doi, len(after.lists_of(each.id))) for each in after.papers] == [("10.5555/cited", 0), (None, 1)]
