"""Screening by keyboard, in Chromium against the real ``litgap app``."""

from playwright.sync_api import expect

from litgap.corpus.edits.screening import add_candidates
from litgap.corpus.model import Paper
from litgap.corpus.records import Reading, Record
from litgap.corpus.storage.store import create_corpus, open_corpus
from tests.browser.driving import settled
from tests.builders import corpus_of, paper


def test_keys_decide_skip_and_take_back(page, show, tmp_path):
    records = tuple(Record(Paper("", title=f"Invented candidate {n}", doi=f"10.5555/c{n}")) for n in range(4))
    create_corpus(tmp_path / "f", add_candidates(corpus_of(paper("a")), [Reading("f.ris", "ris", records)]).corpus)
    show(tmp_path / "f", "/screen")
    title, seen = page.locator("article h2"), []
    for key in "iseu4":
        seen.append(title.inner_text())
        page.keyboard.press(key)
        expect(title).not_to_have_text(seen[-1])
        settled(page)
    assert seen[2] == seen[4]
    assert [(each.candidate[-1], each.reason) for each in open_corpus(tmp_path / "f").decisions] == [
        (seen[0][-1], None),
        (seen[2][-1], "wrong kind of study"),
    ]
