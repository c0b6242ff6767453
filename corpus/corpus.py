"""A whole corpus in memory. It never changes: an edit makes a new one."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import msgspec

from .errors import Notice, Remedy, UnknownNameError
from .field import Category, Field
from .identity.identifiers import normalise_arxiv, normalise_doi
from .model import Paper, ReferenceList, ReferenceStatus
from .screening import Candidate, Decision, Search
from .text import cut, did_you_mean, title_key

FIELD_FILE, PAPERS_FILE, REFERENCES_FILE = FILES = ("field.yaml", "papers.jsonl", "references.jsonl")
# Each attribute of a living review has a file of its own, which is absent until it holds something.
SCREENING_FILES = {"candidates": "candidates.jsonl", "decisions": "decisions.jsonl", "searches": "searches.jsonl"}
ALL_FILES = (*FILES, *SCREENING_FILES.values())
BUNDLED = Path(__file__).resolve().parent / "bundled"
EDITIONS = {"survey": BUNDLED, "2026": BUNDLED / "2026"}


@dataclass(frozen=True)
class Origin:
    """The files that a corpus was read from, with a digest of each, and what was odd but readable in them."""

    folder: Path
    digests: Mapping[str, str]
    warnings: tuple[Notice, ...] = ()

    @property
    def is_bundled(self) -> bool:
        return self.folder in EDITIONS.values()


@dataclass(frozen=True)
class Corpus:
    field: Field
    papers: tuple[Paper, ...] = ()
    lists: tuple[ReferenceList, ...] = ()
    origin: Origin | None = None
    candidates: tuple[Candidate, ...] = ()
    decisions: tuple[Decision, ...] = ()
    searches: tuple[Search, ...] = ()

    def __repr__(self) -> str:
        return f"<Corpus {self.field.name!r}: {len(self.papers)} papers, {len(self.lists)} reference lists>"

    def replace(
        self,
        *,
        field: Field | None = None,
        papers: Iterable[Paper] | None = None,
        lists: Iterable[ReferenceList] | None = None,
        candidates: Iterable[Candidate] | None = None,
        decisions: Iterable[Decision] | None = None,
        searches: Iterable[Search] | None = None,
    ) -> "Corpus":
        """A changed copy, which is not stored anywhere yet."""
        return Corpus(
            self.field if field is None else field,
            self.papers if papers is None else tuple(papers),
            self.lists if lists is None else tuple(lists),
            None,
            self.candidates if candidates is None else tuple(candidates),
            self.decisions if decisions is None else tuple(decisions),
            self.searches if searches is None else tuple(searches),
        )

    @property
    def is_bundled(self) -> bool:
        return self.origin is not None and self.origin.is_bundled

    @cached_property
    def fingerprint(self) -> str:
        """Twelve hex digits that change when the corpus does."""
        if self.origin:
            used = [name for key, name in SCREENING_FILES.items() if getattr(self, key)]
            content = " ".join(self.origin.digests[name] for name in (*FILES, *used)).encode()
        else:
            review = (*self.candidates, *self.decisions, *self.searches)
            content = msgspec.json.encode((self.field, self.papers, self.lists, *review))
        return hashlib.sha256(content).hexdigest()[:12]

    @cached_property
    def positions(self) -> Mapping[str, int]:
        """Each paper id's place in ``papers``."""
        return {paper.id: position for position, paper in enumerate(self.papers)}

    @cached_property
    def _lists_by_paper(self) -> Mapping[str, tuple[ReferenceList, ...]]:
        found: dict[str, tuple[ReferenceList, ...]] = {}
        for references in self.lists:
            if not references.is_empty:
                found[references.paper] = (*found.get(references.paper, ()), references)
        return found

    def lists_of(self, paper_id: str) -> tuple[ReferenceList, ...]:
        """A paper's reference lists. An empty one tells nothing, and is left out."""
        return self._lists_by_paper.get(paper_id, ())

    def reference_status(self, paper_id: str) -> ReferenceStatus:
        lists = self.lists_of(paper_id)
        if not lists:
            return "missing"
        return "complete" if any(references.status == "complete" for references in lists) else "partial"

    @cached_property
    def _shared_labels(self) -> frozenset[str]:
        return frozenset(label for label, papers in Counter(each.label for each in self.papers).items() if papers > 1)

    def label_of(self, paper: Paper) -> str:
        """A paper's label, with the start of its title where another paper here has the same one."""
        if paper.label not in self._shared_labels:
            return paper.label
        return (
            f"{paper.label} ({cut(paper.title.partition(': ')[0], 28) if paper.title and paper.authors else paper.id})"
        )

    def paper(self, name: str) -> Paper:
        """The paper with this id, or the only one with this former id, DOI, arXiv id, short name or title."""
        if name in self.positions:
            return self.papers[self.positions[name]]
        doi, arxiv, key = normalise_doi(name), normalise_arxiv(name), title_key(name)
        found = [paper for paper in self.papers if any(name == each.id for each in paper.earlier_records)] or [
            paper
            for paper in self.papers
            if (doi and (doi == paper.doi or f"doi:{doi}" in paper.other_ids))
            or (arxiv and arxiv == paper.arxiv)
            or (key and key in (title_key(paper.title), title_key(paper.short_name or "")))
        ]
        if len(found) == 1:
            return found[0]
        if found:
            ids = ", ".join(paper.id for paper in found[:8])
            raise UnknownNameError("", f"'{name}' fits {len(found)} papers", f"Give one of their ids: {ids}.")
        raise UnknownNameError("", f"There is no paper '{name}' in this corpus", Remedy("Look its id up.", "papers"))

    def category(self, name: str) -> Category:
        """The category with this id, or the only one with this name."""
        categories = self.field.categories
        found = [category for category in categories if category.id == name] or [
            category
            for category in categories
            if title_key(name) in {title_key(text) for text in (category.id, category.title, category.label)} - {""}
        ]
        if len(found) == 1:
            return found[0]
        ids = [category.id for category in found or categories]
        shown = ", ".join(ids[:20]) + (", …" if len(ids) > 20 else "")
        remedy = f"{did_you_mean(name, ids)}Use one of: {shown}." if ids else Remedy("Make some first.", "categorise")
        problem = f"'{name}' fits {len(found)} categories" if found else f"There is no category '{name}'"
        raise UnknownNameError("", problem, remedy)
