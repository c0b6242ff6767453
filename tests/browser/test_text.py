"""Users' text stays text on every page."""

from playwright.sync_api import expect

from litgap.corpus.field import Advice, Category, Claim, Credit, Incident, RootCause, Stage
from litgap.corpus.model import Author
from litgap.corpus.storage.store import create_corpus
from tests.browser.driving import follow, mark, settled
from tests.builders import cites, corpus_of, paper

# Were any of it obeyed, the words on the screen would differ, or the page would ask for planted.png.
TEXT = (
    "<img src=planted.png onerror=alert(1)> ![a](planted.png) [b](planted) **c** _d_ `e` ~~f~~ $x^2$ \\alpha &amp; "
    "{{ 7*7 }} {% raw %} :red[g] :material/home: :smile: :streamlit: -> -- http://127.0.0.1/planted "
    "www.planted.invalid h@planted.invalid =1+1 Bühler 沙箱"
)
SCRIPT = "javascript:alert('planted')"


def odd_field():
    named = {"title": TEXT, "short_name": TEXT, "summary": TEXT, "notes": TEXT, "authors": (Author(TEXT),)}
    papers = [paper(f"{side}{n}", side, url=SCRIPT, year=2020 + n, **named) for side in "xy" for n in (1, 2)]
    return corpus_of(
        *papers,
        *(cites(each.id, f"{each.id[0]}1") for each in papers),
        name=TEXT,
        credit=Credit(title=TEXT, authors=(TEXT,), url=SCRIPT),
        root_causes=(RootCause("RC", TEXT, TEXT),),
        stages=(Stage("s", TEXT),),
        categories=tuple(Category(side, f"{TEXT} {side}", TEXT, stage="s", root_causes={"RC": 1}) for side in "xy"),
        claims=(Claim("c", TEXT, TEXT, citing=("x",), cited=("y",)),),
        incidents=(Incident("i", TEXT, TEXT, category="x"),),
        advice=(Advice("a", TEXT, TEXT, claims=("c",), incidents=("i",)),),
    )


def assert_only_text(page):
    settled(page)
    assert page.locator("[href*=planted], [src*=planted], .katex").count() == 0
    shown = page.locator("body").inner_text()
    assert "49" not in shown.split()
    assert TEXT in shown


def test_a_title_and_a_name_full_of_markup_stay_text_on_every_page(page, show, tmp_path):
    create_corpus(tmp_path / "odd", odd_field())
    show(tmp_path / "odd")
    expect(page.get_by_role("heading", level=1)).to_have_text(TEXT)
    assert_only_text(page)
    mark(page, "2 papers").hover(force=True)
    expect(page.locator("#vg-tooltip-element")).to_contain_text(TEXT)

    for address, sign in (
        ("/?category=x", "Neighbours, by citations"),
        ("/?view=papers&paper=x1", "Open this paper"),
        ("/root-causes", "Who works on"),
        ("/papers?paper=x2", "Cites 1 paper"),
        ("/papers?paper=x2&edit=1", "Close the editor"),
        ("/claims", "What is claimed"),
        ("/advice", "What to do in practice"),
        ("/export?a=x&b=y", "A gap report"),
        ("/gaps", "A reviewer's questions"),
    ):
        follow(page, address)
        expect(page.get_by_text(sign).first).to_be_visible()
        assert_only_text(page)

    # A label and a toast are Markdown, where the rest is HTML.
    page.get_by_role("button", name="Weights").click()
    expect(page.get_by_test_id("stPopoverBody").get_by_test_id("stWidgetLabel").first).to_have_text(f"RC {TEXT}")
    assert_only_text(page)
    follow(page, "/pair?a=x&b=y&edit=1")
    page.get_by_role("textbox", name="Your note").fill(TEXT)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_test_id("stToast")).to_contain_text(f"Saved: annotate {TEXT} x")
    expect(page.locator(".finding")).to_contain_text(f"Note: {TEXT}")
    assert_only_text(page)
