"""Seeded runs of edits, imports, look-ups, returned sheets, undos and redos, on a stored corpus."""

import copy
import csv
import io
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from litgap.corpus import create_corpus, edit_paper, editing, mark_lists, merge_papers, open_corpus, redo, undo
from litgap.corpus.edits.adding import add_readings, fill_in
from litgap.corpus.edits.facets import coding, set_facet
from litgap.corpus.edits.papers import correct_link
from litgap.corpus.edits.reference_lists import remove_lists
from litgap.corpus.errors import BadValueError
from litgap.corpus.identity.merging import ADDING_UP, filled, merged
from litgap.corpus.identity.versions import identifiers
from litgap.corpus.model import Author, Entry, Mention, Paper, pack
from litgap.corpus.records import Record
from litgap.corpus.storage.jsonl import read_lines, write_lines
from litgap.corpus.storage.store import changes, undone_changes
from litgap.corpus.writers.formats import export_corpus
from tests.builders import cites, corpus_of, paper
from tests.corpus.readers.samples import read
from tests.corpus.records import reading, work

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
WORKS = (
    ("Counting sheep from kites with small networks", "Yarrowby, Nell; Zendt, Karl"),
    ("Salt creep in the lime mortar of harbour walls", "Tolvane, Cora; Mire, Ola"),
    ("Winter roosts of marsh wrens in cut reedbeds", "Quillon, Ada; Harbrook, Ben"),
)
TYPED = {
    "title": ("Lambs seen from above", "Wrens, walls and kites: a correction"),
    "authors": ("Yarrow, N.", "Tolvane, C.", ""),
    "year": ("2019", "2021", ""),
    "date": ("2018-03", ""),
    "venue": ("Fen Notes", ""),
    "pages": ("77-80", ""),
    "doi": ("10.5555/typed", ""),
    "arxiv": ("1901.00009", ""),
    "abstract": ("We counted", ""),
    "keywords": ("kites", "mine; own", ""),
    "notes": ("Read it.", "Weak.", ""),
    "categories": ("x", "y", ""),
}


def records_of(number):
    """One work as several sources give it."""
    title, by = WORKS[number]
    doi, arxiv = f"10.5555/w{number}", f"2001.0000{number + 1}"
    printed = {"venue": "Journal of Bogs", "volume": "4", "pages": f"{number + 1}0-99"}
    return (
        work(title, by.split(";")[0], 2020, abstract="We counted"),
        work(title, by, 2020, arxiv=arxiv, venue="arXiv", keywords=("preprints",)),
        work(title.upper(), by, 2020, doi=doi, keywords=("peat", "bogs"), notes="From Zotero.", **printed),
        work(title, by, 2020, doi=doi, arxiv=arxiv, abstract="We counted all there was", categories=("y",), **printed),
        work(title, by, 2020, doi=doi, facets={"Method": ("survey",)}, date="2020-02-03"),
        work("", "", None, doi=doi),
    )


class Session:
    """A person at work, and a plain record of what they have said: by paper id and fact."""

    def __init__(self, folder, seed):
        self.folder, self.random = folder, random.Random(seed)
        self.corpus = create_corpus(folder, corpus_of(paper("other", "x", "y")))
        self.said, self.imported, self.past, self.future, self.sheet = {}, [], [], [], None

    def state(self):
        return self.corpus.replace(), copy.copy(self.said), list(self.imported)

    def value(self, paper_id, fact, corpus=None):
        corpus = corpus or self.corpus
        known = corpus.paper(paper_id)
        lists = {each.source: each.status for each in corpus.lists_of(known.id)}
        derived = {"method": coding(known, "method"), "links": [(each.cited, each.cites) for each in known.corrections]}
        return (
            lists.get(fact) if fact.startswith("list") else derived[fact] if fact in derived else getattr(known, fact)
        )

    def save(self, changed, paper_id=None, fact=None):
        before = self.state()
        with editing(self.folder) as editor:
            self.corpus = editor.save(changed, "a step")
        if before[0] != self.corpus.replace():
            self.past, self.future = [*self.past[-19:], before], []
        if fact and self.value(paper_id, fact) != self.value(paper_id, fact, before[0]):
            self.said = {key: each for key, each in self.said.items() if key != (paper_id, fact)}
            self.said[paper_id, fact] = self.value(paper_id, fact)
        self.follow_merges(before[0], by_hand=fact is None and paper_id is not None)

    def follow_merges(self, before, by_hand):
        """When two papers become one, notes, keywords and the like add up, and nothing else may change."""
        merged_ids = {self.corpus.paper(each.id).id for each in before.papers if each.id not in self.corpus.positions}
        for (old_id, fact), value in list(self.said.items()):
            if (new_id := self.corpus.paper(old_id).id) in merged_ids:
                now = self.value(new_id, fact)
                if fact in (*ADDING_UP, "method"):
                    assert set(value or ()) <= set(now or ()), (old_id, fact)
                elif not (by_hand or fact.startswith("li")):
                    assert now == value, (old_id, fact)
                del self.said[old_id, fact]
                self.said[new_id, fact] = now

    def some_paper(self):
        return self.random.choice(self.corpus.papers[1:] or self.corpus.papers).id

    def some_record(self, number):
        name = f"{self.random.choice('ab')}{number}"
        lists = [cites("", name, source=f"list {name}")] * self.random.randrange(2)
        return Record(self.random.choice(records_of(number)), tuple(lists))

    def add(self):
        record = self.some_record(self.random.randrange(len(WORKS)))
        addition = add_readings(self.corpus, [reading(record, format=self.random.choice(("ris", "ris", "pdf")))])
        assert not (record.paper.title and record.paper in self.imported and addition.ids("new")), record.paper
        self.save(addition.corpus)
        self.imported.append(record.paper)

    def look_up(self):
        for number in self.random.sample(range(len(WORKS)), 1):
            known = [each.id for each in self.corpus.papers if each.id.endswith((f"w{number}", f"0000{number + 1}"))]
            self.save(fill_in(self.corpus, [(each, self.some_record(number)) for each in known]).corpus)

    def edit(self):
        paper_id, fact = self.some_paper(), self.random.choice(list(TYPED))
        try:
            changed = edit_paper(self.corpus, paper_id, **{fact: self.random.choice(TYPED[fact])})
        except BadValueError:
            return
        if fact == "year":  # a date in the old year goes with it
            self.said.pop((paper_id, "date"), None)
        self.save(changed, paper_id, fact)

    def code(self):
        paper_id = self.some_paper()
        self.save(set_facet(self.corpus, paper_id, "Method", self.random.choice(("trial", ""))), paper_id, "method")

    def link(self):
        if (paper_id := self.some_paper()) != "other":
            self.save(correct_link(self.corpus, paper_id, "other", cites=self.random.random() < 0.5), paper_id, "links")

    def change_list(self):
        if lists := self.corpus.lists_of(paper_id := self.some_paper()):
            removed, marked = (
                remove_lists(self.corpus, paper_id, [1]),
                mark_lists(self.corpus, paper_id, [1], whole=False),
            )
            self.save(self.random.choice((removed, marked)), paper_id, lists[0].source)

    def merge(self):
        if (keep := self.some_paper()) != (other := self.some_paper()) and self.random.random() < 0.3:
            self.save(merge_papers(self.corpus, keep, other), keep)

    def export_sheet(self):
        self.sheet = export_corpus(self.corpus, ".csv").decode("utf-8-sig")

    def return_sheet(self):
        """An old sheet, with the notes of one paper changed."""
        rows = list(csv.DictReader(io.StringIO(self.sheet or "")))
        if rows and all(self.knows(row["litgap_id"]) for row in rows):
            row = self.random.choice(rows)
            exported, row["notes"], known = row["notes"], "From the sheet.", self.corpus.paper(row["litgap_id"])
            writer = csv.DictWriter(text := io.StringIO(), list(row))
            writer.writeheader()
            writer.writerows(rows)
            changed = add_readings(self.corpus, [read(text.getvalue().encode(), "sheet.csv")]).corpus
            assert [each for each in changed.papers if each.id != known.id] == [
                each for each in self.corpus.papers if each is not known
            ]
            is_free = exported == (known.notes or "")
            assert changed.paper(known.id).notes == row["notes"] or not is_free
            self.save(changed, known.id, "notes" if is_free else "venue")

    def knows(self, paper_id):
        return any(each.id == paper_id for known in self.corpus.papers for each in (known, *known.earlier_records))

    def take_back(self, action, source, target):
        if source:
            target.append(self.state())
            action(self.folder)
            expected, self.said, self.imported = source.pop()
            self.corpus = open_corpus(self.folder)
            assert self.corpus.replace() == expected

    def undo(self):
        self.take_back(undo, self.past, self.future)

    def redo(self):
        self.take_back(redo, self.future, self.past)


@pytest.mark.parametrize("seed", range(8))
def test_no_fact_that_a_person_set_changes_unless_they_change_it(tmp_path, seed):
    session = Session(tmp_path / "corpus", seed)
    weights = {"add": 7, "edit": 7, "look_up": 2, "undo": 2, "redo": 2}
    weights |= dict.fromkeys(("code", "link", "change_list", "merge", "export_sheet", "return_sheet"), 1)
    for step in session.random.choices(list(weights), list(weights.values()), k=60):
        getattr(session, step)()
        assert {key: session.value(*key) for key in session.said} == session.said, step
    assert session.said
    assert open_corpus(session.folder).replace() == session.corpus.replace()
    assert (len(changes(session.folder)), len(undone_changes(session.folder))) == (
        len(session.past),
        len(session.future),
    )


versions = st.sampled_from(records_of(0))


@seeded
@given(st.lists(versions, min_size=2, max_size=5), st.sampled_from((merged, filled)))
def test_merging_keeps_every_identifier_and_a_second_time_changes_nothing(records, join):
    result = records[0]
    for record in records[1:]:
        result = join(result, record)
        assert join(result, record) == result
    assert set(identifiers(result)) == {each for record in records for each in identifiers(record)}


texts = st.text(max_size=12)
papers = st.builds(
    Paper,
    id=texts,
    title=texts,
    authors=st.tuples(st.builds(Author, family=texts, given=st.none() | texts)),
    facets=st.none() | st.dictionaries(texts, st.tuples() | st.tuples(texts), max_size=2),
    extra=st.none() | st.dictionaries(st.sampled_from(("stars", "My key")), st.integers(0, 9) | texts, min_size=1),
)


@seeded
@given(papers, papers, texts)
def test_any_text_and_any_own_key_reads_back(one, earlier, text):
    references = replace(cites(text), packed=pack([Entry(text=text, mentions=(Mention(text),))]))
    for record in (replace(one, earlier_records=(earlier,)), references):
        (line,) = b"".join(write_lines([record])).splitlines()
        assert read_lines(line, type(record), "file") == [record]
