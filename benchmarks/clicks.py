"""How long a click takes in Chromium on IEEE VIS, from the press to the last change on the screen.

Each round starts the app afresh, on a copy of the corpus as ``add`` and ``categorise`` left it, and goes through it
twice: first visits, then later ones, each to a category, pair or paper that has not been opened. It looks at the
first screen for five seconds and at each other for one, as a quick reader would; the app uses idle time.

The yardstick is opening a Streamlit page with one chart. A plain button on that page is stricter, and is given too.
The first screen, for which the findings are worked out, is compared with that page's own first screen.
"""

import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from tests.browser.driving import PATIENCE, app_command, find_chromium, launch, running, settled

from .bars import Bar

IEEE_VIS = Path(__file__).resolve().parents[2] / "shared" / "fields" / "ieee-vis" / "papers.csv"
ROUNDS = 3
LIMIT = 3
FIRST_LOOK, LOOK = 5000, 600  # milliseconds; a click is known to be done 400 after it is
ON_MENU, ON_BUTTON = "its menu", "its button"
_PLAIN = [sys.executable, "-m", "benchmarks.one_chart"]
Times = dict[str, list[float]]
Clicks = Iterator[tuple[str, Locator]]

# Done means that a run has begun and ended, every chart is drawn, and nothing has changed for a while.
_WATCH = """() => {
  window.click = {};
  const app = document.querySelector(".stApp");
  addEventListener("pointerdown", () => { click = {start: performance.now(), ran: false}; }, true);
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (message) { click.ran = true; send.call(this, message); };
  new MutationObserver((changes) => {
    if (changes.every(change => change.target === app)) return;  // the app's look at the corpus's files
    const own = click;
    own.changed = performance.now();
    const painted = () => { own.end = performance.now(); own.painting = false; };
    if (!own.painting) requestAnimationFrame(() => setTimeout(painted));
    own.painting = true;
  }).observe(app, {subtree: true, childList: true, attributes: true, characterData: true});
}"""
_DONE = """() => click.ran && !click.painting && performance.now() - click.changed > 400
  && document.querySelector(".stApp[data-test-script-state=notRunning]")
  && !document.querySelector("[data-testid*=Skeleton]")
  && [...document.querySelectorAll(".stVegaLiteChart")].every(chart => chart.querySelector("svg.marks g"))
  && click.end - click.start"""


def bars() -> list[Bar]:
    with ExitStack() as stack:
        playwright = stack.enter_context(sync_playwright())
        if not (executable := find_chromium(playwright)) or not IEEE_VIS.is_file():
            print(f"clicks: not measured, as it needs Chromium and {IEEE_VIS}", file=sys.stderr)
            return []
        browser = stack.enter_context(launch(playwright, executable))
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        return measure(browser, _ieee_vis(scratch / "vis"), scratch)


def measure(browser: Browser, corpus: Path, scratch: Path) -> list[Bar]:
    """The two apps take turns, so that a busy machine slows them alike."""
    yardstick: Times = defaultdict(list)
    first: Times = defaultdict(list)
    later: Times = defaultdict(list)
    starts: Times = defaultdict(list)
    with _opened(browser, _PLAIN, []) as plain:
        _time(plain, _yardstick(plain), defaultdict(list))  # only litgap pays for its first visits
        for turn in range(ROUNDS):
            _time(plain, _yardstick(plain), yardstick)
            command = app_command(shutil.copytree(corpus, scratch / f"round-{turn}"))
            with _opened(browser, command, starts["for the first time"]) as page:
                settled(page)
                page.wait_for_timeout(FIRST_LOOK)
                _time(page, _tour(page, 0), first)
                _time(page, _tour(page, 1), later)
                _time(page, _noting(page, 2), first)
                _time(page, _noting(page, 3), later)
            for name, start in (("again", command), ("", _PLAIN)):
                with _opened(browser, start, starts[name]):
                    pass
    page_time, button_time = median(yardstick[ON_MENU]), median(yardstick[ON_BUTTON])
    found, plain_start = [], median(starts.pop(""))
    for when, times in starts.items():
        detail = f"{median(times):.0f} ms against {plain_start:.0f} ms"
        found.append(
            Bar(f"Opening the field {when}, to a one-chart app", median(times) / plain_start, LIMIT, "x", detail)
        )
    for what in first:
        at_first, after = median(first[what]), median(later[what])
        slower = max(at_first, after)
        detail = (
            f"{at_first:.0f} ms at first and {after:.0f} ms later, against {page_time:.0f} ms; "
            f"{slower / button_time:.1f}× a button's {button_time:.0f} ms"
        )
        found.append(Bar(f"A click on {what}, to opening a one-chart page", slower / page_time, LIMIT, "x", detail))
    return found


def _ieee_vis(folder: Path) -> Path:
    litgap = [sys.executable, "-m", "litgap.app", "-C", str(folder)]
    for command in (["init", str(folder), "--empty"], ["add", str(IEEE_VIS), "--offline"], ["categorise"]):
        subprocess.run([*litgap, *command], check=True, capture_output=True, stdin=subprocess.DEVNULL)
    return folder


@contextmanager
def _opened(browser: Browser, command: list[str], times: list[float]) -> Iterator[Page]:
    """``times`` gains the milliseconds from asking for the address to its chart."""
    with running(command) as (_, url), browser.new_page(viewport={"width": 1440, "height": 900}) as page:
        page.set_default_timeout(PATIENCE)
        page.goto(url)
        page.locator(".stVegaLiteChart svg.marks").wait_for()
        times.append(page.evaluate("performance.now()"))
        page.evaluate(_WATCH)
        yield page


def _time(page: Page, clicks: Clicks, times: Times) -> None:
    page.bring_to_front()
    for what, target in clicks:
        target.click(force=True)
        times[what].append(float(page.wait_for_function(_DONE, polling=100).json_value()))
        page.wait_for_timeout(LOOK)


def _yardstick(page: Page) -> Clicks:
    for other in ("two", "one"):
        yield ON_BUTTON, page.get_by_role("button", name="Next")
        yield ON_MENU, page.get_by_role("link", name=other).last


def _tour(page: Page, turn: int) -> Clicks:
    def link(name: str, within: str = "nav.lg") -> Locator:
        return page.locator(within).get_by_role("link", name=name, exact=True)

    def marks(description: str) -> Locator:
        return page.locator(f'.stVegaLiteChart [role=graphics-symbol][aria-label*="{description}"]').filter(
            visible=True
        )

    yield "a category on the map", marks(" paper").nth(-1 - turn)
    yield "Findings", link("Findings")
    yield "a finding", page.locator("a[href^='/pair']").filter(visible=True).nth(turn)
    yield "Matrix", link("Matrix")
    yield "a cell of the matrix", marks(" paper").nth(-1 - turn)
    yield "Papers", link("Papers")
    yield "a paper in the list", page.locator(".rows.in-place a.row").nth(turn + 1)
    yield "Edit", link("Edit", "article")
    yield "Curate", link("Curate")
    yield "Reference lists", link("Reference lists")
    yield "Much-cited works", link("Much-cited works")
    yield "Find", link("Find")
    yield "Categories", link("Categories")
    yield "Publish", link("Publish")
    yield "Explore, for the map", link("Explore")


def _noting(page: Page, turn: int) -> Clicks:
    page.locator("nav.lg").get_by_role("link", name="Papers", exact=True).click()
    page.locator(".rows.in-place a.row").nth(turn + 1).click()
    page.locator(".rows.in-place a.row").nth(turn + 1).and_(page.locator("[aria-current]")).wait_for()
    page.locator("article").get_by_role("link", name="Edit", exact=True).click()
    page.get_by_role("textbox", name="Notes").fill("Read this again")
    settled(page)
    page.wait_for_timeout(LOOK)
    yield "Save, on a note", page.get_by_role("button", name="Save")
    yield "Map, after that note", page.locator("nav.lg").get_by_role("link", name="Map", exact=True)
