"""A person's text stays text, in every format."""

import base64
import csv
import io
import json
import re
import shutil
import subprocess
import zlib
from html.parser import HTMLParser

import openpyxl
import pypdfium2
import pytest
import typst
from markdown_it import MarkdownIt

from litgap.analysis.study import Study
from litgap.app.charts import fonts
from litgap.app.exports import make_export
from litgap.app.reports import pdf
from litgap.app.reports.formats import make_report
from litgap.corpus.field import Category, Claim, Credit, GapNote, RootCause
from litgap.corpus.model import Author, Entry
from tests.builders import cites, corpus_of, paper

MARKUP = (
    '=1+1 <script>alert(1)</script> &amp; **b** _i_ `c` [x](javascript:y) ![](z) a|b \\input{x} $m$ 5% #panic("t") @r '
    "<l> // {{ 7*7 }} {% raw %} << 1 >> ~^ ] -- me@x.org \\"
)
LETTERS = "Żółć Nguyễn 可视化 αβ"
PAGES = ("title", "category", "description", "note", "author", "venue", "field", "scope", "claim", "credit", "outside")


def awkward(place):
    return f"{MARKUP} {place} {LETTERS}"


class Page(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tags, self.links, self.ids, self.parts = [], [], [], []

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.links += [value for name, value in attrs if name.endswith(("href", "src"))]
        self.ids += [value for name, value in attrs if name == "id"]

    def handle_data(self, data):
        if not self.cdata_elem:  # a script or a style
            self.parts.append(data)

    @property
    def text(self):
        return " ".join("".join(self.parts).split())


def page_of(html):
    page = Page()
    page.feed(html)
    return page


def unpacked(html):
    """The page, with the views that its script would unpack."""
    packed = re.search('id="packed-views">(.*?)</script>', html)
    return html + (zlib.decompress(base64.b64decode(packed[1])).decode() if packed else "")


def rendered(markdown):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown)


def pdf_pages(data):
    """Each page's text without its spaces, which depend on where the lines break."""
    pages = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data))
    return ["".join(text.replace("\ufffe", "-").split()) for text in pages]


def cells_of(report, name):
    if name == "csv":
        return [cell for row in csv.reader(io.StringIO(report.data.decode("utf-8-sig"))) for cell in row]
    cells = [cell for sheet in openpyxl.load_workbook(io.BytesIO(report.data)) for row in sheet for cell in row]
    assert not [cell for cell in cells if cell.data_type == "f"]
    return [str(cell.value) for cell in cells]


def words_of(report, name):
    """What a reader of the report sees, without its spaces."""
    read = {
        "html": lambda: page_of(report.data.decode()).text,
        "md": lambda: page_of(rendered(report.data.decode())).text,
        "pdf": lambda: "".join(pdf_pages(report.data)),
        "csv": lambda: "".join(cells_of(report, name)),
        "xlsx": lambda: "".join(cells_of(report, name)),
    }
    return "".join(read.get(name, report.data.decode)().split())


@pytest.fixture(scope="module")
def study():
    outside = Entry(title=awkward("outside"), year=2001, url="javascript:alert(1)")
    corpus = corpus_of(
        paper("a_1%", "a", title=awkward("title"), venue=awkward("venue"), doi=None, url="javascript:alert(1)"),
        paper(
            "a2", "a", title="1. Not a list\n\n# nor a heading\x00\u202e", authors=(Author(awkward("author"), "Given"),)
        ),
        paper("b1", "b", title="[Starts] with a bracket", doi=None, url='https://x.org/a_(b)?c=1&d="}\\%7E#e f'),
        paper("b2", "b", title="* Starts with a star", doi="10.5555/<b2>_#%"),
        *(cites(id, outside) for id in ("a_1%", "a2", "b1", "b2")),
        name=awkward("field"),
        scope=awkward("scope"),
        credit=Credit(awkward("credit"), url="file:///etc/hosts"),
        root_causes=(RootCause("RC"),),
        categories=(
            Category("a", awkward("category"), awkward("description"), root_causes={"RC": 1.0}),
            Category("b", "- 中文", root_causes={"RC": 1.0}),
        ),
        claims=(Claim("c", awkward("claim"), citing=("a",), cited=("b",)),),
        gap_notes=(GapNote("a", "b", awkward("note")),),
    )
    return Study.of(corpus)


def assert_all_there(words, places=PAGES):
    assert [place for place in places if "".join(awkward(place).split()) not in words] == []


@pytest.mark.parametrize("name", ["html", "md"])
def test_markup_is_shown_and_never_run(study, name):
    report = make_report(study, name)
    assert_all_there(words_of(report, name))
    page = page_of(rendered(report.data.decode()) if name == "md" else unpacked(report.data.decode()))
    assert not {"l", "s"} & set(page.tags)
    assert page.tags.count("script") == (4 if name == "html" else 0)  # views, charts, Vega and the explorer
    assert page.tags.count("img") == len(report.beside)
    assert page.tags.count("h1") == 1
    assert "1. Not a list # nor a heading" in page.text
    assert all(link.startswith(("#", "https://", "data:,")) for link in set(page.links) - set(report.beside))
    assert "https://x.org/a_%28b%29?c=1&d=%22%7D%5C%7E#e%20f" in page.links


@pytest.fixture
def no_system_fonts(monkeypatch):
    for module in (fonts, pdf):
        monkeypatch.setattr(module, "fonts", lambda system: typst.Fonts(False, font_paths=fonts.font_folders()))


def test_the_pdf_has_every_letter_on_a_machine_with_no_fonts(study, no_system_fonts):
    report = make_report(study, "pdf")
    assert report.warnings == ()
    assert_all_there(words_of(report, "pdf"))
    assert set(re.findall(rb"/URI ?\((\w+):", report.data)) == {b"https"}


def test_a_letter_that_no_font_has_is_named(no_system_fonts):
    (warning,) = make_report(Study.of(corpus_of(paper("p"), name="中 ก é")), "pdf").warnings
    assert "has U+0E01 THAI CHARACTER KO KAI, so" in warning


def test_without_the_cjk_font_a_pdf_or_image_says_what_to_install(no_system_fonts, monkeypatch):
    monkeypatch.setattr(fonts, "font_folders", list)
    study = Study.of(corpus_of(paper("p", "可视化")))
    for made in (make_report(study, "pdf"), make_report(study, "zip"), make_export(study, "png")):
        (warning,) = made.warnings
        assert "U+53EF" in warning
        assert "litgap[cjk]" in warning


def test_no_cell_is_a_formula(study):
    cells = cells_of(make_report(study, "csv"), "csv")
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    assert {f"'{awkward('category')}", f"'{awkward('note')}", "'- 中文"} <= set(cells)
    workbook = words_of(make_report(study, "xlsx"), "xlsx")
    assert_all_there(workbook, set(PAGES) - {"venue", "outside"})


def test_json_holds_the_text_as_it_is(study):
    data = json.loads(make_report(study, "json").data)
    assert (data["about"]["field"], data["pairs"][0]["a_name"]) == (awkward("field"), awkward("category"))
    assert data["about"]["credit_url"] is None


def test_latex_commands_are_escaped(study):
    report = make_report(study, "tex")
    for source in (report.data.decode(), report.beside["report.bib"].decode()):
        assert r"\textbackslash{}input\textbraceleft{}x\textbraceright{} \$m\$ 5\% \#panic" in source
        assert r"\input" not in source
        assert "{javascript:" not in source
        assert LETTERS in source


@pytest.mark.skipif(not (shutil.which("xelatex") and shutil.which("bibtex")), reason="XeLaTeX is not installed")
def test_the_latex_compiles_and_prints_the_text(study, tmp_path):
    report = make_report(study, "tex")
    for name, data in {"report.tex": report.data, **report.beside}.items():
        (tmp_path / name).write_bytes(data)
    latex = ["xelatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape"]
    for command in ([*latex, "-no-pdf"], ["bibtex"], latex):
        done = subprocess.run([*command, "report"], cwd=tmp_path, capture_output=True, check=False)
        assert done.returncode == 0, done.stdout.decode(errors="replace")[-1500:]
    words = "".join(pdf_pages((tmp_path / "report.pdf").read_bytes()))
    for piece in ("\\input{x}$m$5%#panic", "{{7*7}}{%raw%}<<1>>", "[Starts]withabracket", "*Startswithastar", "Żółć"):
        assert piece in words
