"""One invented pair of papers, as each database and screening tool writes it."""

import io
import json

import pytest
from openpyxl import Workbook

from litgap.corpus.errors import UnreadableFileError
from litgap.corpus.model import Entry
from tests.corpus.readers.samples import WORK, papers, read, warnings

ENDNOTE_RECORD = """<record><database name="My.enl">My.enl</database><ref-type name="Journal Article">17</ref-type>
<contributors><authors><author><style face="normal">Veek, Sam</style></author><author>Müller, Jo</author></authors>
</contributors><titles><title><style face="normal">Peat </style><style face="italic">depth</style></title>
<secondary-title>Mire Research</secondary-title></titles><pages>31-38</pages><volume>12</volume>
<dates><year>2019</year><pub-dates><date>Mar</date></pub-dates></dates><accession-num>99000001</accession-num>
<electronic-resource-num>10.5555/mr.31</electronic-resource-num><remote-database-provider>NLM</remote-database-provider>
</record>"""
PUBMED_RECORD = """<PubmedArticle><MedlineCitation><PMID Version="1">99000001</PMID><Article><Journal><JournalIssue>
<Volume>12</Volume><PubDate><Year>2019</Year><Month>Mar</Month></PubDate></JournalIssue><Title>Mire Research</Title>
</Journal><ArticleTitle>Peat <i>depth</i></ArticleTitle><Pagination><MedlinePgn>31-38</MedlinePgn></Pagination>
<Abstract><AbstractText Label="AIM">To probe <mml:math><mml:mi>x</mml:mi></mml:math>.</AbstractText></Abstract>
<AuthorList><Author><LastName>Veek</LastName><ForeName>Sam</ForeName></Author><Author><LastName>Müller</LastName>
<ForeName>Jo</ForeName></Author></AuthorList></Article><CommentsCorrectionsList><CommentsCorrections><PMID>7</PMID>
</CommentsCorrections></CommentsCorrectionsList></MedlineCitation><PubmedData><ArticleIdList>
<ArticleId IdType="doi">10.5555/mr.31</ArticleId></ArticleIdList><ReferenceList><Reference>
<Citation>Mire Res. 1987 Feb;2(1):1-10</Citation><ArticleIdList><ArticleId IdType="pubmed">99000002</ArticleId>
<ArticleId IdType="doi">10.5555/mr.1</ArticleId></ArticleIdList></Reference></ReferenceList></PubmedData>
</PubmedArticle>"""
PUBMED_XML = (
    '<?xml version="1.0" ?>\n<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD" "pubmed.dtd">\n<PubmedArticleSet>\n'
)

# What stands before the records, and one record.
EXPORTS = {
    "EndNote": (
        "",
        "%0 Journal Article\n%A Veek, Sam\n%A Müller, Jo\n%D 2019\n%T Peat\ndepth\n%B Mire Research\n%V 12\n%P 31-38\n"
        "%8 Mar\n%R 10.5555/mr.31\n%K peat\nbogs\n\n",
    ),
    "EndNote from CNKI": (
        "",
        "%0 Journal Article\n%A Sam Veek %A Jo Müller\n%T Peat depth\n%J Mire Research\n%D 2019\n%V 12\n%P 31-38\n"
        "%R 10.5555/mr.31\n%W CNKI\n\n",
    ),
    "EndNote XML": ('<?xml version="1.0" encoding="UTF-8" ?><xml><records>', ENDNOTE_RECORD),
    "PubMed XML": (PUBMED_XML, PUBMED_RECORD),
    "RefWorks": (
        "Refworks Export Tagged Format\n\nTag legend\n*****\nRT=Reference Type\n*****\n\n",
        "RT Journal Article\nSR Electronic(1)\nA1 Veek,Sam\nA1 Müller,Jo\nT1 Peat depth\nJF Mire Research\nYR 2019\n"
        "VO 12\nSP 31\nOP 38\nDO 10.5555/mr.31\n\n",
    ),
    "RefWorks from CNKI": (
        "",
        "RT Journal Article\nSR 1\nA1 Sam Veek;Jo Müller;\nT1 Peat depth\nJF Mire Research\nYR 2019\nvo 12\nOP 31-38\n"
        "DO 10.5555/mr.31\nDS CNKI\n\n",
    ),
    "CNKI": (
        "",
        "SrcDatabase-来源库: 期刊\nTitle-题名: Peat depth\nAuthor-作者: Sam Veek;Jo Müller;\n"
        "Source-文献来源: Mire Research\n"
        "PubTime-发表时间: 2019-03-01\nVolume-卷: 12\nPageCount-页码: 31-38\nDOI-DOI: 10.5555/mr.31\n\n",
    ),
    "Embase text": (
        "SEARCH QUERY\npeat\n\n",
        "RECORD 1\nTITLE\n  Peat depth\nAUTHOR NAMES\n  Veek S., Müller J.\nSOURCE TITLE\n  Mire Research\n"
        "PUBLICATION YEAR\n  2019\nVOLUME\n  12\nFIRST PAGE\n  31\nLAST PAGE\n  38\nDOI\n  10.5555/mr.31\n\n",
    ),
    "Embase with a field to a row": (
        '"SEARCH QUERY","peat"\n\n',
        '"TITLE","Peat depth"\n"AUTHOR NAMES","Veek S.","Müller J."\n"SOURCE TITLE","Mire Research"\n'
        '"PUBLICATION YEAR","2019"\n"VOLUME","12"\n"FIRST PAGE","31"\n"LAST PAGE","38"\n"DOI","10.5555/mr.31"\n\n',
    ),
    "Ovid text": (
        "",
        "<1>\nUI  - 99000001\nDB  - Ovid MEDLINE(R)\nAU  - Veek S\nAU  - Müller J\nTI  - Peat depth\n"
        "JN  - Mire Research\nSO  - Mire Res. 12:31-38, 2019.\nVO  - 12\nPG  - 31-38\n"
        "DO  - https://dx.doi.org/10.5555/mr.31\n\n",
    ),
    "RIS with no type": (
        "",
        "AU  - Veek, Sam\nA1  - Müller, Jo\nTI  - Peat depth\nJO  - Mire Research\nPY  - 2019\nVL  - 12\nSP  - 31\n"
        "EP  - 38\nDO  - 10.5555/mr.31\nER  - \n",
    ),
    "Cochrane CSV": (
        "CENTRAL ID,Author(s),Title,Source,Year,Volume,Pages,PubMed ID,DOI\n",
        'CN-09000001,"Veek, S; Müller, J",Peat depth,Mire Research,2019,12,31‐38,PUBMED 99000001,10.5555/mr.31\n',
    ),
    "Lens in Spanish": (
        "ID de Lens,Título,Año de publicación,Título de la fuente,Autor/es,Volumen,Página inicial,Página final,DOI\n",
        "000-1,Peat depth,2019,Mire Research,Sam Veek; Jo Müller,12,31,38,10.5555/mr.31\n",
    ),
}


@pytest.mark.parametrize(("opening", "record"), EXPORTS.values(), ids=EXPORTS)
@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_every_export_gives_the_same_facts(opening, record, encoding, line_end):
    text = opening + record + record.replace("Peat", "Fen").replace("mr.31", "mr.32")
    reading = read(text.replace("\n", line_end).encode(encoding))
    first, second = (each.paper for each in reading.records)
    assert (first.title, first.doi, second.title, second.doi) == (
        "Peat depth",
        "10.5555/mr.31",
        "Fen depth",
        "10.5555/mr.32",
    )
    assert [author.family for author in first.authors] == ["Veek", "Müller"]
    assert (first.year, first.venue, first.volume, first.pages) == (2019, "Mire Research", "12", "31-38")
    assert not warnings(reading)


def test_pubmed_xml_keeps_a_cited_works_identifiers_apart():
    (record,) = read(
        PUBMED_XML + PUBMED_RECORD.replace('<ArticleId IdType="doi">10.5555/mr.31</ArticleId>', "")
    ).records
    paper = record.paper
    assert (paper.pmid, paper.doi, paper.date, paper.abstract) == ("99000001", None, "2019-03", "AIM: To probe x.")
    cited = Entry(year=1987, venue="Mire Res", volume="2", page="1", doi="10.5555/mr.1", pmid="99000002")
    assert record.lists[0].entries == (cited,)


def test_an_accession_number_is_a_pmid_only_from_pubmed():
    found = papers(f"<xml><records>{ENDNOTE_RECORD}{ENDNOTE_RECORD.replace('NLM', 'EBSCOhost')}")
    assert [(paper.pmid, paper.date) for paper in found] == [("99000001", "2019-03"), (None, "2019-03")]


def test_damaged_xml_costs_one_record_and_entities_are_not_expanded():
    declared = '<?xml version="1.0"?><!DOCTYPE xml [<!ENTITY a "Fen">]><xml><records>\n'
    reading = read(declared + ENDNOTE_RECORD.replace("Peat", "&a;") + ENDNOTE_RECORD + ENDNOTE_RECORD[:200], "my.xml")
    assert [record.paper.title for record in reading.records] == ["Peat depth"]
    assert [notice.place for notice in warnings(reading)] == ["my.xml, line 2", "my.xml, line 14"]


def test_tagged_records_that_run_together_are_not_mixed():
    reading = read("%0 Book\n%T Bogs\n%A Veek, S.\n%T Fens\n%A Orr, B.\n\n%0 Book\n%T Mires\n%A Lloyd Orr, Ann Bo\n")
    assert [(each.paper.title, len(each.paper.authors)) for each in reading.records] == [("Mires", 1)]
    assert "run into each other" in warnings(reading)[0].message


def test_openalex_lists_are_whole_without_the_id_of_deleted_works():
    cited = ["https://openalex.org/W22", "https://openalex.org/W4285719527"]
    as_json = json.dumps(WORK | {"referenced_works": cited, "referenced_works_count": 2})
    as_csv = f"id,title,referenced_works,referenced_works_count\nW11,Sheep,{'|'.join(cited)},2\n"
    for text in (as_json, as_csv):
        (found,) = read(text).records[0].lists
        assert (found.source, found.status, found.entries) == ("OpenAlex", "complete", (Entry(openalex="W22"),))


RAYYAN = (
    'RAYYAN-INCLUSION: {"Ada"=>"%s", "Bo"=>"Excluded"} | RAYYAN-EXCLUSION-REASONS: wrong design | RAYYAN-LABELS: old'
)
LABELS = {
    "ASReview": ("title,included\nA,1\nB,0\nC,\nD,-1\n", ["included", "excluded", None, None]),
    "ASReview 2": ("title,asreview_label\nA,1.0\nB,0.0\n", ["included", "excluded"]),
    "ASReview through Zotero": ("TY  - JOUR\nTI  - A\nKW  - ASReview_irrelevant\nER  -\n", ["excluded"]),
    "Abstrackr": (
        "(internal) id,title,consensus,labeled_at,Ada,labeled_at,Bo,labeled_at\n"
        "1,A,-1,,1,,1,\n2,B,x,,1,,-1,\n3,C,o,,1,,,\n4,D,o,,0,,,\n",
        ["excluded", None, "included", None],
    ),
    "Rayyan in BibTeX": (f"@article{{a, title={{A}}, note={{{RAYYAN % 'Excluded'}}}}}", ["excluded"]),
    "Rayyan in EndNote": (f"%0 Book\n%T A\n%Z {RAYYAN % 'Excluded'}\n", ["excluded"]),
    "Rayyan in dispute": (f"TY  - JOUR\nTI  - A\nN1  - {RAYYAN % 'Included'}\nER  -\n", [None]),
    "Rayyan in doubt": (f"TY  - JOUR\nTI  - A\nN1  - {RAYYAN % 'Maybe'}\nER  -\n", [None]),
}


@pytest.mark.parametrize(("text", "decisions"), LABELS.values(), ids=LABELS)
def test_screening_labels(text, decisions):
    assert [record.decision for record in read(text, "export.csv").records] == decisions


def test_a_label_leaves_the_notes_with_its_reason():
    (record,) = read(f"key\ttitle\tnotes\n1\tA\t{RAYYAN % 'Excluded'}\n").records
    assert (record.decision, record.reason, record.paper.notes) == ("excluded", "wrong design", "RAYYAN-LABELS: old")


def test_facet_columns():
    text = 'DOI,Topic,facet: Site,Other\n10.5555/a,"p,p-DDT; Aldrin",None,x\n10.5555/b,NA,,y\n'
    first, second = papers(text, facet_columns=["topic"])
    assert (first.facets, first.categories) == ({"Topic": ("p,p-DDT", "Aldrin"), "Site": ("None",)}, ())
    assert second.facets == {"Topic": (), "Site": ()}
    with pytest.raises(UnreadableFileError, match=r"no column 'Topik'\. Did you mean 'topic'"):
        read(text, facet_columns=["Topik"])


def test_a_workbook_is_read_no_wider_than_its_header():
    workbook, saved = Workbook(), io.BytesIO()
    for row in (["title", "year"], ["Bogs", 2020]):
        workbook.active.append(row)
    for number in (1, 2, 3, 5_000):
        workbook.active[f"XFD{number}"] = "stray"
    workbook.active["A5001"] = "Fens"
    workbook.save(saved)
    reading = read(saved.getvalue())
    assert ([record.paper.title for record in reading.records], warnings(reading)) == (["Bogs", "Fens"], [])


@pytest.mark.parametrize("name", ["EndNote", "EndNote from CNKI", "RefWorks", "Ovid text"])
def test_tagged_text_copied_from_a_web_page(name):
    text = "".join(EXPORTS[name])
    assert papers(text.replace(" ", "\xa0").replace("\xa0-\xa0", "\xa0–\xa0")) == papers(text)


def test_numbers_as_a_spreadsheet_formats_them():
    reading = read('title,volume,issue,pmid\nBogs,１２,#REF!,"99,000,001"\nFens,3.0,2,9.9E+07\n')
    found = [(each.paper.volume, each.paper.issue, each.paper.pmid) for each in reading.records]
    assert found == [("12", None, "99000001"), ("3", "2", None)]
    assert [each.message for each in warnings(reading)] == ["'9.9E+07' is not a PubMed id, and was left out"]


def test_a_year_that_pandas_wrote_into_json():
    assert papers('[{"title": "Bogs", "issued": {"date-parts": [[2020.0, 3.0]]}}]')[0].date == "2020-03"


def test_a_fence_after_a_byte_order_mark_is_no_paper():
    assert [each.title for each in papers("\ufeff```csv\ntitle,year\nBogs,2020\n```\n")] == ["Bogs"]


def test_a_sheet_that_only_codes_is_not_asked_for_references():
    assert read("doi,Method\n10.5555/a,Survey\n", facet_columns=["Method"]).findings == ()
