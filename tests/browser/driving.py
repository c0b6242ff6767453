"""Starting the real app and driving it in Chromium. The screenshot and the click benchmark use this too."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from litgap.app.web.pages import PAGES

PATIENCE = 60_000  # milliseconds: only a failing test waits this long
_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
_SETTLED = """() => document.querySelector(".stApp[data-test-script-state=notRunning] nav.lg")
  && !document.querySelector("[data-stale=true], [data-testid*=Skeleton], .stSpinner")
  && [...document.querySelectorAll(".stVegaLiteChart")].every(chart => chart.querySelector("svg.marks g, canvas"))"""


def find_chromium(playwright):
    """LITGAP_CHROMIUM, else a browser on the PATH, else Playwright's own, else None."""
    if named := os.environ.get("LITGAP_CHROMIUM"):
        return shutil.which(named)
    own = playwright.chromium.executable_path
    return next(filter(None, map(shutil.which, _BROWSERS)), own if Path(own).exists() else None)


def launch(playwright, executable):
    return playwright.chromium.launch(executable_path=executable, args=["--disable-background-networking"])


@contextmanager
def running(command, home=None, **options):
    """A server process and the address that it prints. It keeps its list of fields in ``home``, or in a new folder."""
    with TemporaryDirectory() as own_home:
        env = options.pop("env", {name: value for name, value in os.environ.items() if name != "LITGAP_CORPUS"})
        env |= {"LITGAP_HOME": str(home or own_home)}
        process = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=env, **options)
        try:
            line = process.stdout.readline()
            address = re.search(r"http://\S+", line)
            assert address, f"the app did not start: {line!r}"
            yield process, address[0]
        finally:
            process.terminate()
            try:
                process.wait(30)
            except subprocess.TimeoutExpired:
                process.kill()
            process.stdout.close()


def app_command(folder=None):
    corpus = ["-C", str(folder)] if folder else []
    return [sys.executable, "-P", "-m", "litgap.app", *corpus, "app", "--no-browser", "--port", "0"]


def settled(page):
    """Wait until the page has been drawn. After a click, first wait for something that the click brings."""
    page.wait_for_function(_SETTLED)


def mark(page, *words):
    """The topmost clickable mark of a chart whose description holds all these words."""
    labelled = "".join(f'[aria-label*="{word}"]' for word in words)
    return page.locator(f".stVegaLiteChart [role=graphics-symbol]{labelled}").last


def click_mark(page, *words):
    settled(page)
    mark(page, *words).click(force=True)  # another layer of the same chart may lie on top, as it does for a person


def menu(page, name):
    """Open a page by its title: first its job, unless that is open."""
    job = next(each.job for each in PAGES if each.title == name)
    links = page.locator("nav.lg.top")
    expect(links).to_be_visible()
    if links.locator(".job[aria-current]").all_inner_texts() != [job]:
        links.get_by_role("link", name=job, exact=True).click()
    links.locator(".pages").get_by_role("link", name=name, exact=True).click()


def follow(page, address):
    """As a link within the app does, in the same field. It is quicker than loading the page anew."""
    if (field := re.search(r"[?&](field=[^&]+)", page.url)) and "field=" not in address:
        address += ("&" if "?" in address else "?") + field[1]
    page.evaluate("to => { history.replaceState({}, '', to); dispatchEvent(new PopStateEvent('popstate')) }", address)


def button(page, label):
    """The button whose label holds these words, once it can be pressed."""
    found = page.get_by_role("button", name=label)
    expect(found).to_be_enabled()
    settled(page)
    return found


def downloaded(page, label):
    """Press a download button, and give the file's bytes."""
    settled(page)
    with page.expect_download() as download:
        page.get_by_role("button", name=label).first.click()
    return download.value.path().read_bytes()
