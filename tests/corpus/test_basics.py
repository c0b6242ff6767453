"""Dates, identifiers and encodings."""

import pytest

from litgap.corpus.dates import is_date, no_later
from litgap.corpus.encoding import decode
from litgap.corpus.identity.identifiers import arxiv_month, normalise_arxiv, normalise_doi
from litgap.corpus.text import title_key


@pytest.mark.parametrize(
    ("when", "than", "expected"),
    [
        ("2024-03-15", "2024-03", True),
        ("2024-03", "2024-03-01", True),
        ("2024", "2024-01-01", True),
        ("2024-04", "2024-03-31", False),
        ("2024-03-02", "2024-03-01", False),
        (None, "1900", True),
        ("2999", None, True),
    ],
)
def test_dates_compare_at_the_coarser_precision(when, than, expected):
    assert no_later(when, than) is expected


def test_only_real_dates_are_dates():
    assert [is_date(text) for text in ("2024-02-29", "2023-02-29", "2024-13", "24", "2024-1")] == [True] + [False] * 4


@pytest.mark.parametrize(
    ("text", "doi"),
    [
        ("https://doi.org/10.5555/AB%2F1.", "10.5555/ab/1"),
        ("(see doi:10.5555/a(1)2)", "10.5555/a(1)2"),
        ("10.5555/(SICI)1<77::AID>3.0.CO;2-K", "10.5555/(sici)1<77::aid>3.0.co;2-k"),
        ("10.5555/.", None),
        ("version 10.5", None),
    ],
)
def test_doi(text, doi):
    assert normalise_doi(text) == doi


@pytest.mark.parametrize(
    ("text", "arxiv"),
    [
        ("https://arxiv.org/pdf/2401.99990v3.pdf", "2401.99990"),
        ("arXiv:2401.99990v1 [cs.CR]", "2401.99990"),
        ("10.48550/arXiv.2401.99990", "2401.99990"),
        ("math.CA/0611999", "math/0611999"),
        ("2413.99990", None),
        ("10.5555/2401.99990", None),
    ],
)
def test_arxiv_id(text, arxiv):
    assert normalise_arxiv(text) == arxiv


def test_an_arxiv_id_gives_its_month():
    assert (arxiv_month("2401.99990"), arxiv_month("hep-th/9901999")) == ("2024-01", "1999-01")


def test_spellings_of_a_title_agree():
    assert title_key("Tørvik’s Re-\nuse of ﬁords") == title_key("TORVIK'S reuse of fiords")


JAPANESE = "title,authors\n都市の緑地と住民の健康に関する研究,山田太郎\n深層学習を用いた画像の認識について,佐藤花子\n"
WESTERN = "Müller; Brézault, É.\nCafé terraces in São Paulo, “à la carte”\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((WESTERN, each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")),
        ("title\n城市绿地与居民健康的关系研究\n基于深度学习的图像识别方法综述\n", "gb18030"),
        ("title\n城市綠地與居民健康的關係研究\n", "big5"),
        ("title\n도시 녹지와 주민 건강에 관한 연구\n", "cp949"),
        *((JAPANESE, each) for each in ("shift_jis", "euc_jp")),
        ("title\nИсследование городских парков и здоровья жителей\nОбзор методов\n", "cp1251"),
    ],
)
def test_text_reads_the_same_in_any_encoding(text, encoding):
    decoded, notices = decode(text.replace("\n", "\r\n").encode(encoding), "f")
    assert decoded == text
    assert bool(notices) == (not encoding.startswith("utf"))


def test_an_apostrophe_alone_does_not_make_a_file_japanese():
    text = "title,authors,year\n" + "Sleep in older adults with Alzheimer’s disease,Nell Yarrowby,2020\n" * 3
    assert decode(text.encode("cp1252"), "f")[0] == text
