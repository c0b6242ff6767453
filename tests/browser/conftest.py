import os
import re
import socket
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from litgap.app.web import known_fields
from tests.browser.driving import PATIENCE, app_command, find_chromium, launch, running, settled
from tests.replay import KEYS, PATHS

expect.set_options(timeout=PATIENCE)


# Not for the whole session: Playwright keeps an event loop running, which would disturb the tests that follow.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        if not (executable := find_chromium(playwright)):
            stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
            stop("no Chromium: put one on the PATH, or name it in LITGAP_CHROMIUM")
        with launch(playwright, executable) as browser:
            yield browser


@pytest.fixture
def page(browser):
    """A tab. The test fails if it asks for anything beyond this machine, runs a title's script or shows a fault."""
    outside, dialogs = [], []

    def is_outside(url):
        return urlsplit(url).scheme not in ("data", "blob") and urlsplit(url).hostname != "127.0.0.1"

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        context.set_default_timeout(PATIENCE)
        context.route(re.compile(r"^(?!data:|blob:|http://127\.0\.0\.1:)"), refuse)
        page = context.new_page()
        page.on("websocket", lambda socket: is_outside(socket.url) and outside.append(socket.url))
        page.on("dialog", lambda dialog: (dialogs.append(dialog.message), dialog.dismiss()))
        yield page
        assert page.locator(".lg.fault, .stException").all_inner_texts() == []
    assert outside == []
    assert dialogs == []


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    """The address of one app for many tests, and its home. It makes new fields there too."""
    home = tmp_path_factory.mktemp("server")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        env = {name: value for name, value in os.environ.items() if name not in KEYS}
        env |= dict.fromkeys(PATHS, f"http://127.0.0.1:{closed.getsockname()[1]}")
        with running(app_command(), home, cwd=home, env=env) as (_, address):
            yield address, home


@pytest.fixture
def show(page, shared_server, monkeypatch):
    """Open a page of a folder, or of the bundled corpus, on the shared server, which can reach no service."""
    address, home = shared_server
    monkeypatch.setenv("LITGAP_HOME", str(home))

    def show(folder=None, path="/", tab=page):
        key = known_fields.admit(folder) if folder else known_fields.DEFAULT
        tab.goto(f"{address}{path}{'&' if '?' in path else '?'}field={key}")
        settled(tab)

    return show
