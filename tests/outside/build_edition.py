"""Rebuilds corpus/bundled/2026 from the files in ../shared/survey-2026: ``python -m tests.outside.build_edition``.

What a model wrote for the edition stands only in the edition, and is kept: field.yaml, and each paper's short name,
summary and marked citations. All else is made afresh.
"""

import csv
import re
import zipfile
from pathlib import Path

from msgspec.structs import replace

from litgap.corpus.corpus import BUNDLED, PAPERS_FILE, REFERENCES_FILE, SCREENING_FILES
from litgap.corpus.edits.facets import MODEL
from litgap.corpus.model import Mention, Paper, pack
from litgap.corpus.readers.names import authors_of
from litgap.corpus.readers.recognise import read_bytes
from litgap.corpus.screening import Candidate, Decision, Search
from litgap.corpus.storage.jsonl import read_lines, write_lines
from litgap.corpus.storage.store import open_corpus
from litgap.corpus.text import tidy
from litgap.kg.matching import Resolver

SOURCE = Path(__file__).resolve().parents[3] / "shared" / "survey-2026"
EDITION = BUNDLED / "2026"
FACETS = {"contribution": "contribution", "surface": "surface", "root-causes": "root_causes"}
REASONS = {
    "agent-as-tool": "Uses an agent to do security work",
    "other-layer": "About memory, retrieval, privacy or messages, not actions",
    "model-level": "About the model or its text, not its actions",
    "broad-survey": "A survey of the whole of agent security",
    "off-topic": "On another subject",
}
FEEDS = "daily-paper-reader feeds of YancyLii (7d5f4ba) and Lucas-1230 (8cb0864)"
LONGEST_TITLE = 240  # beyond this, what was taken for an entry's title is a run of names or of other text
LONGEST_HEADING = 6  # words


def rows_of(name):
    with (SOURCE / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def values(coding, column):
    return tuple(filter(None, coding[column].split(";")))


def facts(row):
    id = row["arxiv"]
    authors = authors_of(row["authors"])
    return Paper(id, tidy(row["title"]), authors=authors, year=int(row["date"][:4]), date=row["date"], arxiv=id)


def with_facets(paper, coding, facets):
    if coding["include"] == "no":
        return paper
    coded = {facet: values(coding, FACETS[facet]) for facet in facets}
    return replace(paper, facets=coded, facet_sources=dict.fromkeys(coded, MODEL))


def new_paper(row, a, b, written):
    differs = f", where coding B has {b['category']}" if a["category"] != b["category"] else ""
    paper = replace(
        facts(row),
        short_name=written.short_name,
        other_titles=written.other_titles,
        venue="arXiv",
        url=f"https://arxiv.org/abs/{row['arxiv']}",
        summary=written.summary,
        summary_by="model-written",
        categories=(a["category"],),
        categorised_by=f"model-labelled (coding A{differs})",
        corrections=written.corrections,
    )
    return with_facets(paper, a, FACETS)


def decision(id, a, b):
    """A paper is in only where both codings have it."""
    by = "model-labelled, two codings"
    if a["include"] == b["include"] == "yes":
        columns = [each for each in ("category", *FACETS.values()) if set(values(a, each)) != set(values(b, each))]
        other = "; ".join(f"{each.replace('_', ' ')} {' and '.join(values(b, each)) or 'none'}" for each in columns)
        note = f"The codings differ. Coding A is used; coding B has {other}." if other else None
        return Decision(candidate=id, decision="included", note=note, by=by)
    note = None
    if a["include"] != b["include"]:
        yes, no = (a, b) if a["include"] == "yes" else (b, a)
        note = f"The codings differ: {no['coder']} excludes it, and {yes['coder']} includes it, as {yes['category']}."
    elif a["reason"] != b["reason"]:
        note = f"The codings differ on the reason. Coding B's is: {REASONS[b['reason']]}."
    return Decision(candidate=id, decision="excluded", reason=REASONS[a["reason"] or b["reason"]], note=note, by=by)


def heading(text):
    """A heading that runs to a sentence is known by its number, or by its first words."""
    first, *rest = text.split() or [""]
    if len(rest) <= LONGEST_HEADING:
        return text
    return f"Section {first}" if re.fullmatch(r"[\d.]+|[IVX]+|[A-H][\d.]*", first) else f"{first} {rest[0]} {rest[1]}…"


def bare(entry, papers, resolver):
    """The facts of an entry and the sections that cite it, with none of the authors' prose.

    Where the title was misread and only the entry's text shows which paper it names, that paper's title goes in.
    """
    sections = dict.fromkeys(Mention(" / ".join(map(heading, each.section.split(" / ")))) for each in entry.mentions)
    title = entry.title if len(entry.title or "") <= LONGEST_TITLE else None
    title = next((papers[at].title for at, rule in resolver.matches(entry) if rule == "title in text"), title)
    return replace(entry, title=title, text=None, mentions=tuple(sections))


def lists_of(rows, papers):
    resolver = Resolver(papers)
    with zipfile.ZipFile(SOURCE / "fulltext.zip") as texts:
        for row in rows:
            name = f"{row['arxiv']}{row['version']}.txt"
            for each in read_bytes(texts.read(name), name).records[0].lists:
                entries = pack(bare(entry, papers, resolver) for entry in each.entries)
                yield replace(each, paper=row["arxiv"], version=row["version"], packed=entries)


def build():
    """The records of each file of the edition but field.yaml."""
    survey = open_corpus()
    written = {each.id: each for each in read_lines((EDITION / PAPERS_FILE).read_bytes(), Paper, PAPERS_FILE)}
    coding = {(row["arxiv"], row["coder"]): row for row in rows_of("coding.csv")}
    found = [(row, coding[row["arxiv"], "A"], coding[row["arxiv"], "B"]) for row in rows_of("candidates.csv")]
    new = [(row, a, b) for row, a, b in found if a["include"] == b["include"] == "yes"]
    old = [with_facets(each, coding[each.id, "A"], ("contribution", "surface")) for each in survey.papers]
    dates = sorted(row["date"] for row, _, _ in found)
    query = "Papers kept with full text, filtered by keywords for agents and for security"
    search = Search(id="s1", kind="file", service=FEEDS, query=query, date=dates[-1], fetched=len(found), complete=True)
    papers = [*old, *(new_paper(row, a, b, written[row["arxiv"]]) for row, a, b in new)]
    return {
        PAPERS_FILE: papers,
        REFERENCES_FILE: [*survey.lists, *lists_of([row for row, _, _ in new], papers)],
        SCREENING_FILES["candidates"]: [Candidate(paper=facts(row), found_by=(search.id,)) for row, _, _ in found],
        SCREENING_FILES["decisions"]: [decision(row["arxiv"], a, b) for row, a, b in found],
        SCREENING_FILES["searches"]: [replace(search, since=dates[0], until=dates[-1])],
    }


if __name__ == "__main__":
    for name, records in build().items():
        (EDITION / name).write_bytes(b"".join(write_lines(records)))
