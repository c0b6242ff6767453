"""Files that are not UTF-8 are read with the guess in view."""

import pytest

from litgap.corpus.edits.gathering import Upload, read_things
from litgap.corpus.encoding import CODE_PAGES, decode
from litgap.corpus.errors import BadValueError, UnreadableFileError
from tests.corpus.readers.samples import papers, read

WESTERN = "Müller; Brézault, É.\nCafé terraces in São Paulo, “à la carte”\n"
JAPANESE = "都市の緑地と住民の健康に関する研究\n深層学習を用いた画像の認識について\n高齢者の睡眠とストレス\n"
RUSSIAN = "Исследование городских парков и здоровья жителей\nОбзор методов\n"
FRENCH = "Étude des tourbières à long terme\nForêts et santé des aînés en été\nLes marées près des côtes françaises\n"
CZECH = "Městské parky a zdraví obyvatel\nPřehled metod\n"
TITLES = {
    "cp1250": CZECH,
    "cp1252": WESTERN,
    "mac-roman": FRENCH,
    "cp850": "Städtische Grünflächen und Gesundheit\nÜber die Größe süddeutscher Wälder\n",
    "cp932": JAPANESE,
    "euc_jis_2004": JAPANESE,
    "gb18030": "城市绿地与居民健康的关系研究\n基于深度学习的图像识别方法综述\n",
    "big5hkscs": "城市綠地與居民健康的關係研究\n",
    "cp949": "도시 녹지와 주민 건강에 관한 연구\n",
    "cp1251": RUSSIAN,
    "koi8-r": RUSSIAN,
    "cp1253": "Αστικά πάρκα και υγεία των κατοίκων\nΜέθοδοι αναγνώρισης εικόνας\n",
    "cp1255": "פארקים עירוניים ובריאות התושבים\nשיטות לזיהוי תמונות\nשינה בקרב מבוגרים\n",
    "cp1256": "الحدائق الحضرية وصحة السكان\nطرق التعرف على الصور\nالنوم عند كبار السن\n",
}
ENGLISH = "Sleep in older adults who live alone\n" * 500


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("named", [None, "cp1250"])
def test_unicode_needs_no_notice_and_no_name(encoding, named):
    assert decode(WESTERN.replace("\n", "\r\n").encode(encoding), "f", named) == (WESTERN, ())


@pytest.mark.parametrize("encoding", TITLES)
@pytest.mark.parametrize("around", ["", ENGLISH], ids=["alone", "among English"])
def test_a_few_titles_are_enough(encoding, around):
    text = around + TITLES[encoding] + around
    decoded, (notice,) = decode(text.encode(encoding), "f")
    assert decoded == text
    assert f"was read as {CODE_PAGES[encoding]} (“" in notice.message


@pytest.mark.parametrize("text", ["Alzheimer’s disease", "© 2020 — ± 5", "Trüeb", "García", "“Martha”?"])
def test_a_sign_or_a_name_alone_stays_western(text):
    assert decode(f"{ENGLISH}{text}".encode("cp1252"), "f")[0] == ENGLISH + text


def test_a_guess_is_a_warning_with_its_place_and_remedy():
    (notice,) = read(f"title\n{CZECH}".encode("cp1250"), "f.csv").findings[:1]
    assert (notice.severity, notice.place) == ("warning", "f.csv, line 2")
    assert "--encoding" in notice.remedy


@pytest.mark.parametrize("data", [b"\0\1\2\3\xff\xd8\0" * 64, bytes(range(256)) * 4])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(UnreadableFileError):
        read(data, "f.csv")


@pytest.mark.parametrize("encoding", CODE_PAGES)
def test_a_named_encoding_is_not_guessed(encoding):
    title = TITLES[encoding].split("\n")[-2].partition(",")[0]
    upload = Upload("f.csv", f"title,year\n{title},2020\n".encode(encoding))
    for name in (encoding, CODE_PAGES[encoding].lower()):
        gathered = read_things([upload], encoding=name)
        assert gathered.readings[0].records[0].paper.title == title
        assert "encoding" not in [each.check for each in gathered.findings]


@pytest.mark.parametrize("name", ["klingon", "hex", "idna", "a\0"])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(BadValueError, match="There is no encoding"):
        read("title\nBogs\n", encoding=name)


@pytest.mark.parametrize("text", [WESTERN, JAPANESE, RUSSIAN])
def test_a_stray_byte_does_not_garble_the_rest(text):
    data = f"title\n{text.replace(',', '')}".encode() + b"Caf\xe9s\n"
    with pytest.raises(UnreadableFileError, match=rf"line {text.count(chr(10)) + 2}: The file is UTF-8 but for"):
        read(data, "f.csv")
    assert papers(data, "f.csv", encoding="utf-8")[-1].title == "Caf\ufffds"
    assert "Some bytes are not utf-8" in read(data, "f.csv", encoding="utf-8").findings[0].message
