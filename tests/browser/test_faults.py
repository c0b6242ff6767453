"""A fault of litgap's own."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.driving import running

FAULTY = """
import litgap.app.cli, litgap.app.web.pages.claims
litgap.app.web.pages.claims.page = lambda: 1 / 0
litgap.app.cli.main()
"""


@pytest.mark.slow
def test_a_traceback_goes_to_the_terminal_and_one_line_to_the_screen(page, tmp_path):
    command = [sys.executable, "-c", FAULTY, "app", "--no-browser", "--port", "0"]
    with running(command, cwd=tmp_path, stderr=subprocess.PIPE) as (process, url):
        page.goto(f"{url}/claims")
        expect(page.get_by_role("alert")).to_contain_text("ZeroDivisionError")
        assert "main.py" not in page.locator("body").inner_text()
        page.goto("about:blank")
        process.terminate()
        assert "main.py" in process.communicate(timeout=60)[1]
