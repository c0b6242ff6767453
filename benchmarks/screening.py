"""How long a decision takes in Chromium with 5,000 candidates, beside other clicks in the same field.

The texts are invented: 150 words each, and every paper has a list of 40 references.
"""

import random
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from litgap.corpus.corpus import Corpus
from litgap.corpus.field import Category, Field
from litgap.corpus.model import Author, Entry, Paper, ReferenceList, pack
from litgap.corpus.screening import Candidate, Search
from litgap.corpus.storage.store import create_corpus
from tests.browser.driving import app_command, find_chromium, launch, running, settled

from .bars import Bar
from .clicks import _WATCH, Clicks, Times, _time

CANDIDATES, PAPERS, TOPICS = 5000, 300, 12
ROUNDS = 7  # after one to warm up
LIMIT = 2
_OTHERS = ("Explore", "Findings", "Papers", "Curate", "Find")


def invented_review() -> Corpus:
    chance = random.Random(0)

    def paper(number: int, *categories: str) -> Paper:
        words = [f"w{int(chance.paretovariate(0.4)) % 20_000 + 50 * (n % 2) * (number % TOPICS)}" for n in range(160)]
        facts = {
            "title": " ".join(words[:10]),
            "abstract": " ".join(words[10:]),
            "authors": (Author(f"Quill{number}"),),
        }
        return Paper(f"10.5555/{number}", **facts, year=2020, doi=f"10.5555/{number}", categories=categories)

    def cites(name: str) -> ReferenceList:
        entries = (Entry(doi=f"10.5555/{chance.randrange(20 * PAPERS)}") for _ in range(40))
        return ReferenceList(paper=name, source="invented", status="complete", packed=pack(entries))

    papers = tuple(paper(number, f"t{number % TOPICS}") for number in range(PAPERS))
    found = (paper(PAPERS + number) for number in range(CANDIDATES))
    return Corpus(
        Field("Invented review", categories=tuple(Category(f"t{number}") for number in range(TOPICS))),
        papers,
        tuple(cites(each.id) for each in papers),
        candidates=tuple(Candidate(paper=each, lists=(cites(""),), found_by=("s1",)) for each in found),
        searches=(Search(id="s1", service="File", query="invented", date="2026-01-01", kind="file", complete=True),),
    )


def bars() -> list[Bar]:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        if not (executable := find_chromium(playwright)):
            print("screening: not measured, as there is no Chromium on the PATH or in LITGAP_CHROMIUM", file=sys.stderr)
            return []
        create_corpus(Path(folder), invented_review())
        with launch(playwright, executable) as browser, running(app_command(folder)) as (_, address):
            times = {name: median(each) for name, each in _measured(browser.new_page(), address).items()}
    others = {name: times.pop(name) for name in _OTHERS}
    other, each = median(others.values()), ", ".join(f"{name} {took:.0f}" for name, took in others.items())
    return [
        Bar(
            f"{name} among {CANDIDATES:,} candidates, to the median click in the menu",
            own / other,
            LIMIT,
            "x",
            f"{own:.0f} ms, against {other:.0f} ms ({each}); medians of {ROUNDS}",
        )
        for name, own in times.items()
    ]


def _measured(page: Page, address: str) -> Times:
    page.set_viewport_size({"width": 1440, "height": 900})
    page.goto(f"{address}/screen")
    settled(page)
    page.evaluate(_WATCH)
    times: Times = defaultdict(list)
    for clicks in (_decisions, _menu):
        for turn in range(ROUNDS + 1):
            _time(page, clicks(page), times if turn else defaultdict(list))
    return times


def _decisions(page: Page) -> Clicks:
    for name, label in {"An exclusion": "off topic", "An inclusion": "Include", "A skip": "Skip"}.items():
        yield name, page.get_by_role("button", name=label).first


def _menu(page: Page) -> Clicks:
    for name in _OTHERS:
        yield name, page.locator("nav.lg.top").get_by_role("link", name=name, exact=True)
