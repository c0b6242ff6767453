"""``python -m docs.screenshot``: remake the README's picture of the app's first screen."""

import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.driving import PATIENCE, app_command, find_chromium, launch, running, settled

PICTURE = Path(__file__).with_suffix(".png")


def main() -> None:
    with sync_playwright() as playwright:
        if not (executable := find_chromium(playwright)):
            sys.exit("There is no Chromium. Put one on the PATH, or name it in LITGAP_CHROMIUM.")
        with launch(playwright, executable) as browser, running(app_command()) as (_, url):
            page = browser.new_page(
                viewport={"width": 1440, "height": 945}, device_scale_factor=1.5, color_scheme="light"
            )
            page.set_default_timeout(PATIENCE)
            page.goto(url)
            page.get_by_role("slider").wait_for(state="attached")
            settled(page)
            page.evaluate("document.fonts.ready")
            page.screenshot(path=PICTURE, animations="disabled")
    print(f"Wrote {PICTURE}")


if __name__ == "__main__":
    main()
