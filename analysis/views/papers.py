"""Finding papers, and one paper's place among the others."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from urllib.parse import quote

import numpy as np

from ...corpus.field import Category
from ...corpus.model import Paper, ReferenceList, ReferenceStatus
from ...corpus.text import words
from ...kg.citations import Citation
from ..arrays import Integers
from ..study import Study, per_corpus
from ..wording.census import list_in_words


@dataclass(frozen=True)
class Name:
    family: str
    given: str | None


@dataclass(frozen=True)
class PaperRecord:
    """A row of ``litgap papers --json``."""

    id: str
    title: str
    authors: tuple[Name, ...]
    year: int | None
    doi: str | None
    arxiv: str | None
    categories: tuple[str, ...]
    reference_status: ReferenceStatus
    cites: tuple[str, ...]
    date: str | None
    venue: str | None
    keywords: tuple[str, ...]
    categorised_by: str | None
    notes: str | None
    retracted: bool
    times_cited: int


@dataclass(frozen=True)
class PaperProfile:
    paper: Paper
    categories: tuple[Category, ...]
    links: tuple[tuple[str, str], ...]  # a name, and an http or https address
    reference_status: ReferenceStatus
    lists: tuple[ReferenceList, ...]
    list_sentences: tuple[str, ...]
    cites: tuple[Citation, ...]
    cited_by: tuple[Citation, ...]


@per_corpus
def times_cited(study: Study) -> Integers:
    """For each paper, its citations from inside the corpus."""
    return np.bincount(study.citations.cited, minlength=len(study.corpus.papers))


def most_cited(study: Study, category: str, most: int) -> tuple[Paper, ...]:
    """A category's papers that the corpus cites most, the newest first among equals."""
    members = study.members(category)
    order = np.lexsort((-study.timeline.public[members], -times_cited(study)[members]))
    return tuple(study.corpus.papers[position] for position in members[order[:most]])


def paper_records(study: Study, papers: Iterable[Paper] | None = None) -> list[PaperRecord]:
    corpus, cited = study.corpus, times_cited(study).tolist()
    starts = np.searchsorted(study.citations.citing, np.arange(len(corpus.papers) + 1)).tolist()
    ids = np.array([paper.id for paper in corpus.papers], dtype=object)[study.citations.cited].tolist()
    records = []
    for paper in corpus.papers if papers is None else papers:
        position = corpus.positions[paper.id]
        names = tuple(Name(author.family, author.given) for author in paper.authors)
        cites = tuple(ids[starts[position] : starts[position + 1]])
        facts = (paper.id, paper.title, names, paper.year, paper.doi, paper.arxiv, paper.categories)
        more = (paper.date, paper.venue, paper.keywords, paper.categorised_by, paper.notes, paper.retracted)
        records.append(PaperRecord(*facts, corpus.reference_status(paper.id), cites, *more, cited[position]))
    return records


def find_papers(
    study: Study,
    text: str = "",
    categories: Collection[str] = (),
    statuses: Collection[str] = (),
    years: tuple[int, int] | None = None,
) -> tuple[Paper, ...]:
    """The papers in which each word of ``text`` begins a word, and that pass the filters."""
    corpus = study.corpus
    wanted = {corpus.category(name).id for name in categories}
    # Chinese and Japanese put no spaces between words.
    terms = [f" {word}" if word.isascii() else word for word in words(text)]
    if text.strip() and not terms:
        return tuple(paper for paper in corpus.papers if text.strip() in paper.title)
    searchable = _searchable(study) if terms else []
    return tuple(
        paper
        for position, paper in enumerate(corpus.papers)
        if (not terms or all(term in searchable[position] for term in terms))
        and (not wanted or not wanted.isdisjoint(paper.categories))
        and (not statuses or corpus.reference_status(paper.id) in statuses)
        and (not years or (paper.year is not None and years[0] <= paper.year <= years[1]))
    )


@per_corpus
def _searchable(study: Study) -> list[str]:
    texts = []
    for paper in study.corpus.papers:
        names = (paper.id, paper.doi, paper.arxiv, paper.title, paper.short_name, *paper.other_titles, *paper.authors)
        about = (paper.year, paper.venue, *paper.keywords, paper.summary, paper.abstract, paper.notes)
        texts.append(" " + " ".join(words(" ".join(str(part) for part in (*names, *about) if part))))
    return texts


def paper_profile(study: Study, name: str) -> PaperProfile:
    corpus, paper, links = study.corpus, study.corpus.paper(name), study.citations
    position, lists = corpus.positions[paper.id], corpus.lists_of(paper.id)
    return PaperProfile(
        paper=paper,
        categories=tuple(study.categories[study.columns[category]] for category in paper.categories),
        links=links_of(paper),
        reference_status=corpus.reference_status(paper.id),
        lists=lists,
        list_sentences=tuple(map(list_in_words, lists))
        or ("Its reference list is missing: what it cites is unknown.",),
        cites=tuple(links[row] for row in np.flatnonzero(links.citing == position).tolist()),
        cited_by=tuple(links[row] for row in np.flatnonzero(links.cited == position).tolist()),
    )


def links_of(paper: Paper) -> tuple[tuple[str, str], ...]:
    """Where to read a paper. Only http and https addresses are given."""
    links = [
        ("arXiv", paper.arxiv and f"https://arxiv.org/abs/{quote(paper.arxiv)}"),
        ("DOI", paper.doi and f"https://doi.org/{quote(paper.doi)}"),
        ("PubMed", paper.pmid and f"https://pubmed.ncbi.nlm.nih.gov/{quote(paper.pmid)}/"),
        ("OpenAlex", paper.openalex and f"https://openalex.org/{quote(paper.openalex)}"),
    ]
    if (own := web_address(paper.url)) and own not in dict(links).values():
        links.append(("Web page", own))
    return tuple((name, address) for name, address in links if address)


def web_address(url: str | None) -> str | None:
    """The address if it is an http or https one, with every character that markup could act on encoded."""
    if not url or not url.lower().startswith(("http://", "https://")):
        return None
    return quote(url, safe="%/:?#=&+,;@~")
