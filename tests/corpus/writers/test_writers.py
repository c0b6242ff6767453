import csv
import io
import json
import random
import re

import bibtexparser
import pytest
import rispy
from msgspec.structs import replace
from openpyxl import load_workbook

from litgap.corpus.edits.adding import add_readings
from litgap.corpus.errors import BadValueError
from litgap.corpus.model import Author, Correction, Entry, Mention, Paper, ReferenceList, pack
from litgap.corpus.readers.latex import plain_text
from litgap.corpus.storage.store import open_corpus
from litgap.corpus.writers.bibtex import bibtex_of, latex_of
from litgap.corpus.writers.cells import csv_bytes, guarded, unguarded, xlsx_bytes
from litgap.corpus.writers.formats import FORMATS, export_corpus
from litgap.corpus.writers.keys import citation_keys
from litgap.kg.resolver import resolve
from tests.builders import cites, corpus_of, paper
from tests.corpus.readers.samples import read, warnings

AWKWARD = [
    *(
        "Río",
        "中文标题",
        "Łódź",
        "🙂",
        "a; b",
        "x, y",
        " and ",
        "50%",
        "R&D",
        "$x_1^2$",
        "{",
        "}",
        "\\",
        "\\emph{a}",
        "~",
        "#",
    ),
    *(
        "--",
        "``",
        "''",
        '"',
        "'",
        "<b>bold</b>",
        "&amp;",
        "{{ 7*7 }}",
        "=1+1",
        "@book{",
        "-",
        "1.10",
        "3/4",
        "TRUE",
        "NA",
    ),
    *("ER  - ", "_x000D_", "word", "Word", "|"),
]
FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "＝1", "'=1", "''=1"]
PLAIN = paper(
    "veek2020",
    "peat",
    title="Río 中文: 50% of {bogs} & $5",
    authors=(Author(family="de Veek", given="Sära"), Author(family="Bog and Fen Trust")),
    kind="article-journal",
    venue="Mire Research",
    pages="1-9",
    notes="Mine",
)


def random_corpus(seed):
    rng = random.Random(seed)

    def text():
        return " ".join("".join(rng.choices(AWKWARD, k=rng.randint(1, 4))).split())

    def maybe(value):
        return value if rng.random() < 0.6 else None

    def some(make):
        return tuple(dict.fromkeys(make() for _ in range(rng.randrange(3))))

    ids = ["2502.01820", "2603.22489", "1e5", "mar-1", "Veek", "veek", "a b{中}", "=x"]
    papers = [
        Paper(
            id=id,
            title=text(),
            other_titles=some(text),
            authors=some(lambda: Author(family=text(), given=maybe(text()))),
            year=maybe(2021),
            date=maybe(rng.choice(["2020", "2021-03", "2021-03-07"])),
            kind=maybe(rng.choice(["article-journal", "book", "speech"])),
            pages=maybe("1-12"),
            doi=maybe(f"10.5555/{number}_<a>;2-k"),
            arxiv=maybe(f"2502.0{number}820"),
            url=maybe("https://example.org/~a%20b{c}"),
            keywords=some(text),
            categories=some(lambda: rng.choice(["peat", "1.10", "a, b"])),
            notes=maybe(f"{text()}\n\n{text()}"),
            retracted=rng.random() < 0.2,
            corrections=some(lambda: Correction(cited=rng.choice(ids), cites=False, where=text())),
            extra=maybe({"mine": [text()]}),
            **{name: maybe(text()) for name in ("venue", "volume", "abstract", "summary", "short_name")},
        )
        for number, id in enumerate(ids)
    ]
    lists = [
        cites(
            id,
            Entry(title=text(), text=text()),
            status=rng.choice(["complete", "partial"]),
            source=source,
            date=maybe("2022-01"),
        )
        for id in ids
        for source in some(text)
    ]
    return corpus_of(*papers, *lists)


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("seed", range(8))
def test_an_export_gives_back_every_fact_and_list(suffix, seed):
    corpus = random_corpus(seed)
    reading = read(export_corpus(corpus, suffix))
    assert [(record.paper, record.lists) for record in reading.records] == [
        (each, corpus.lists_of(each.id)) for each in corpus.papers
    ]
    assert not warnings(reading)


@pytest.mark.parametrize("suffix", FORMATS)
def test_the_bundled_corpus_comes_back_with_its_citations(suffix):
    corpus = open_corpus()
    again = add_readings(corpus_of(), [read(export_corpus(corpus, suffix))]).corpus
    assert again.papers == corpus.papers
    assert [again.lists_of(each.id) for each in again.papers] == [corpus.lists_of(each.id) for each in corpus.papers]
    assert len(resolve(again)) == 81


@pytest.mark.parametrize("suffix", FORMATS)
def test_the_same_corpus_gives_the_same_bytes(suffix):
    assert export_corpus(random_corpus(0), suffix) == export_corpus(random_corpus(0), suffix)


@pytest.mark.parametrize("suffix", [".bib", ".ris", ".csl.json", ".csv"])
def test_an_edit_made_in_another_program_counts(suffix):
    edited = export_corpus(corpus_of(PLAIN), suffix).replace(b"Mire Research", b"Fen Letters", 1)
    assert read(edited).records[0].paper == replace(PLAIN, venue="Fen Letters")


@pytest.mark.parametrize("suffix", [".bib", ".ris", ".csl.json", ".csv"])
def test_damaged_data_never_gives_a_list(suffix):
    reading = read(export_corpus(corpus_of(PLAIN, cites("veek2020", date="2021")), suffix).replace(b"2021", b"soon"))
    assert (reading.records[0].paper.title, reading.records[0].lists, len(warnings(reading))) == (PLAIN.title, (), 1)


def test_other_programs_read_the_ordinary_fields():
    corpus = corpus_of(PLAIN, cites("veek2020"))
    [entry] = bibtexparser.parse_string(export_corpus(corpus, ".bib").decode()).entries
    assert (entry.entry_type, entry["author"], entry["pages"]) == (
        "article",
        "de Veek, Sära and {Bog and Fen Trust}",
        "1--9",
    )
    assert entry["title"] == r"{Río 中文: 50\% of \textbraceleft{}bogs\textbraceright{} \& \$5}"
    [record] = rispy.loads(export_corpus(corpus, ".ris").decode())
    assert (record["title"], record["authors"][0], record["label"]) == (PLAIN.title, "de Veek, Sära", "peat")
    [item] = json.loads(export_corpus(corpus, ".csl.json"))
    assert (item["title"], item["author"][1], item["issued"]) == (
        PLAIN.title,
        {"literal": "Bog and Fen Trust"},
        {"date-parts": [[2020]]},
    )


def test_a_bibliography_holds_nothing_private():
    text = bibtex_of(corpus_of(PLAIN, paper("other"), cites("veek2020")), [PLAIN])
    assert re.findall(r"^@article\{(.*),|^  (?:annote|litgap|categories)", text, re.MULTILINE) == ["veek2020"]


@pytest.mark.parametrize("text", [each for each in AWKWARD if each == each.strip() and "  " not in each])
def test_latex_prints_the_text_as_it_stands(text):
    assert plain_text(latex_of(text)) == text


def test_citation_keys_are_safe_distinct_and_stable():
    papers = random_corpus(0).papers
    keys = citation_keys(corpus_of(*papers))
    assert all(re.fullmatch(r"[A-Za-z0-9.:-]+", key) for key in keys.values())
    assert len({key.lower() for key in keys.values()}) == len(papers)
    assert citation_keys(corpus_of(PLAIN, *reversed(papers))) == keys | {"veek2020": "veek2020"}


def test_an_unknown_format():
    with pytest.raises(BadValueError, match=r"\.csl\.json"):
        export_corpus(corpus_of(), ".doc")


def test_no_text_becomes_a_formula():
    rows = [[text, -1.5] for text in FORMULAS]
    _, *lines = csv.reader(io.StringIO(csv_bytes(["a", "b"], rows).decode("utf-8-sig")))
    assert lines == [[f"'{text}", "-1.5"] for text in FORMULAS]
    _, *cells = load_workbook(io.BytesIO(xlsx_bytes({"a/b": (["a", "b"], rows)}))).active.rows
    assert [(text.value, text.data_type, number.value) for text, number in cells] == [
        (text, "s", -1.5) for text in FORMULAS
    ]


@pytest.mark.parametrize("text", [*FORMULAS, "'tis", "plain"])
def test_the_guard_can_be_undone(text):
    assert unguarded(guarded(text)) == text


def test_keys_by_author_and_year_stay_as_papers_are_added():
    def by(paper_id, family, title):
        return Paper(id=paper_id, title=title, authors=(Author(family),), year=2025)

    papers = [by("m", "Xiǎo", "The Immune Tide"), by("n", "van Loon", "Ebb"), by("zh", "欧阳", "茶园")]
    keys = citation_keys(corpus_of(*papers), "author-year")
    assert keys == {"m": "xiao2025immune", "n": "vanloon2025ebb", "zh": "zh"}
    grown = corpus_of(*papers, by("a", "Xiao", "Immune Harbours"))
    assert citation_keys(grown, "author-year") == keys | {"a": "xiao2025immune2"}
    assert b"{xiao2025immune2," in export_corpus(grown, ".bib", keys="author-year")


@pytest.mark.parametrize("suffix", FORMATS)
def test_an_export_keeps_facets_and_sections_but_no_citing_sentence(suffix):
    mentions = (Mention("2 Methods", "Their words."), Mention("2 Methods", "More of their words."))
    cited = ReferenceList(paper="a", source="full text", status="complete", packed=pack([Entry(mentions=mentions)]))
    coded = Paper(id="a", title="Bogs", facets={"method": ("cores, deep", "probes"), "site": ()})
    (record,) = read(export_corpus(corpus_of(coded, cited), suffix)).records
    assert (record.paper.facets, record.lists[0].entries[0].mentions) == (coded.facets, (Mention("2 Methods"),))
