"""Searches by citation: the works that cite a corpus, that it cites, or that cite both sides of a pair."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Sized
from functools import cached_property
from itertools import product
from math import ceil

from ..corpus import Corpus
from ..model import Paper
from ..screening import Candidate
from ..text import counted
from . import openalex
from .answers import with_arxiv_id
from .client import BATCH
from .jobs import Cost, Job, OpenAlexJob
from .openalex import Work
from .semantic_scholar import Indexed, SemanticScholar, names_of

_PRIOR = 20  # links, added to a work's total so that one of one does not count as all
_SIDE_AT_OPENALEX, _SIDE_AT_SEMANTIC_SCHOLAR = 500, 50  # papers of each side of a pair, the most cited


def specificity(inside: int, in_all: int) -> float:
    """A work's links with the corpus, times their share of all its links: ``k * k / (n + 20)``.

    >>> round(specificity(8, 30), 2), round(specificity(40, 90_000), 2)
    (1.28, 0.02)
    """
    return inside * inside / (max(in_all, inside) + _PRIOR)


def is_preprint_only(paper: Paper) -> bool:
    """OpenAlex often lacks the references and the citers of such a paper."""
    paper = with_arxiv_id(paper)
    return bool(paper.arxiv and not paper.doi)


def sides_of(corpus: Corpus, pair: Sequence[str]) -> list[list[Paper]]:
    """The papers of each category that are not in the other."""
    return [[paper for paper in corpus.papers if set(pair) & set(paper.categories) == {name}] for name in pair]


def _cites(inside: int, in_all: int) -> tuple[str, float]:
    of = f", among {counted(in_all, 'reference')}" if in_all >= inside else ""
    return f"Cites {counted(inside, 'paper')} of the corpus{of}", round(specificity(inside, in_all), 4)


def _cited(inside: int, in_all: int) -> tuple[str, float]:
    of = f", and by {counted(in_all, 'work')} in all" if in_all >= inside else ""
    return f"Cited by {counted(inside, 'paper')} of the corpus{of}", round(specificity(inside, in_all), 4)


def _both(corpus: Corpus, pair: Sequence[str], counts: Sequence[int], in_all: int) -> tuple[str, float]:
    parts = (f"{counted(n, 'paper')} of {corpus.category(name).title}" for name, n in zip(pair, counts, strict=True))
    return f"Cites {' and '.join(parts)}", round(specificity(2 * min(counts), in_all), 4)


def _lack(service: str, has: int, papers: int, whose: str = "") -> str | None:
    """A search that could start from less than nine in ten of its papers says so."""
    if has >= 0.9 * papers:
        return None
    return f"{service} has {f'only {has:,}' if has else 'none'} of the {counted(papers, 'paper')}{whose}"


def _lack_of_sides(service: str, found: Sequence[Sized], sides: Sequence[Sized], most: int) -> str | None:
    if max(map(len, found)) > most:
        return f"Only the {most} most cited papers of a side were followed"
    lacks = (_lack(service, len(has), len(side), " of one side") for has, side in zip(found, sides, strict=True))
    return next(filter(None, lacks), None)


def _ranked(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda each: -(each.specificity or 0))


class _FromSeeds(OpenAlexJob):
    @cached_property
    def _seeds(self) -> dict[str, Work]:
        seeds = {work.paper.openalex or "": work for work in self.works_of(self.corpus.papers).values()}
        self.lack = _lack(self.search.service, len(seeds), len(self.corpus.papers))
        return seeds

    def _unseen(self, asked: Iterable[dict[str, str]]) -> Iterator[list[Work]]:
        """One work may answer several of the questions."""
        seen = set[str | None]()
        for page in (page for each in asked for page in self.client.pages(each)):
            yield [work for work in page.items if work.paper.openalex not in seen]
            seen.update(work.paper.openalex for work in page.items)


class OpenAlexCiting(_FromSeeds):
    @property
    def _asked(self) -> list[dict[str, str]]:
        return [self.filters(f"cites:{some}") for some in openalex.or_lists(self._seeds)]

    def count(self) -> Cost:
        self.total = sum(map(self.client.count, self._asked))
        return Cost(*[max(self._pages_of(BATCH), len(self._asked))] * 2)

    def pages(self) -> Iterator[list[Work]]:
        return self._unseen(self._asked)

    def candidates(self) -> list[Candidate]:
        return _ranked(
            self.candidate(work, *_cites(max(1, len(self._seeds.keys() & work.cited)), len(work.cited)))
            for work in self.found
        )


class OpenAlexCited(_FromSeeds):
    @cached_property
    def _citers(self) -> Counter[str]:
        return Counter(name for work in self._seeds.values() for name in work.cited if name not in self._seeds)

    def count(self) -> Cost:
        self.total = len(self._citers)
        return Cost(*[self._pages_of(BATCH)] * 2)

    def pages(self) -> Iterator[Iterable[Work]]:
        """The most cited first, so that a limit cuts off the least."""
        self.total = len(self._citers)
        for some in openalex.or_lists(name for name, _ in self._citers.most_common()):
            yield self.client.works("ids.openalex", some.split("|"), openalex.PAPER_FIELDS)

    def candidates(self) -> list[Candidate]:
        return _ranked(
            self.candidate(work, *_cited(max(1, self._citers[work.paper.openalex or ""]), work.citation_count))
            for work in self.found
        )


class OpenAlexCitesBoth(_FromSeeds):
    @cached_property
    def _sides(self) -> list[list[str]]:
        papers = sides_of(self.corpus, self.search.pair)
        sides = [self.works_of(side).values() for side in papers]
        self.lack = _lack_of_sides(self.search.service, sides, papers, _SIDE_AT_OPENALEX)
        ranked = (sorted(side, key=lambda work: -work.citation_count)[:_SIDE_AT_OPENALEX] for side in sides)
        return [[work.paper.openalex or "" for work in side] for side in ranked]

    @property
    def _asked(self) -> list[dict[str, str]]:
        return [self.filters(f"cites:{a}", f"cites:{b}") for a, b in product(*map(openalex.or_lists, self._sides))]

    def count(self) -> Cost:
        self.total = sum(map(self.client.count, self._asked))
        singles = sum(ceil(len(side) / BATCH) for side in self._sides)
        return self.cost(max(self._pages_of(BATCH), len(self._asked)) + singles)

    def pages(self) -> Iterator[list[Work]]:
        lists = map(openalex.or_lists, self._sides)
        self.citers = tuple(sum(self.client.count(self.filters(f"cites:{some}")) for some in side) for side in lists)
        for works in self._unseen(self._asked):
            yield [work for work in works if all(self._counts(work))]

    def _counts(self, work: Work) -> list[int]:
        return [len(set(work.cited).intersection(side)) for side in self._sides]

    def candidates(self) -> list[Candidate]:
        pair = self.search.pair
        return _ranked(
            self.candidate(work, *_both(self.corpus, pair, self._counts(work), len(work.cited))) for work in self.found
        )


class _PaperByPaper(Job[SemanticScholar, Indexed]):
    """Semantic Scholar gives one paper's links at a time."""

    client_type = SemanticScholar

    def _indexed(self, papers: Iterable[Paper]) -> list[Indexed]:
        names = [names[0] for paper in papers if (names := names_of(with_arxiv_id(paper)))]
        return list({found.paper_id: found for _, found in self.client.papers(names) if found}.values())

    def _links(self, seed: Indexed) -> dict[str, Indexed]:
        if self.search.kind == "cited":
            linked = self.client.linked(seed, "references")
        else:
            linked = self.client.linked(seed, "citations", since=self.search.since)
        if not linked.is_whole:
            self.lack = "Semantic Scholar withheld, or cut short, the links of some papers"
        return {each.paper_id: each for each in linked.papers if each.paper_id}


class SemanticScholarLinks(_PaperByPaper):
    @cached_property
    def _seeds(self) -> list[Indexed]:
        """The preprints, or all the papers of a corpus that has none."""
        papers = list(filter(is_preprint_only, self.corpus.papers)) or self.corpus.papers
        seeds = self._indexed(papers)
        self.lack = _lack(self.search.service, len(seeds), len(papers))
        return seeds

    @cached_property
    def _inside(self) -> Counter[str]:
        return Counter()

    def count(self) -> Cost:
        is_back = self.search.kind == "cited"
        self.total = sum(seed.reference_count if is_back else seed.citation_count for seed in self._seeds)
        return Cost(len(self._seeds))

    def pages(self) -> Iterator[list[Indexed]]:
        for links in map(self._links, self._seeds):
            self._inside.update(links.keys())
            yield [each for name, each in links.items() if self._inside[name] == 1]

    def candidates(self) -> list[Candidate]:
        return _ranked(map(self._candidate, self.found))

    def _candidate(self, found: Indexed) -> Candidate:
        inside, is_back = self._inside[found.paper_id], self.search.kind == "cited"
        why, score = _cited(inside, found.citation_count) if is_back else _cites(inside, found.reference_count)
        return Candidate(paper=found.paper, why=why, specificity=score)


class SemanticScholarCitesBoth(_PaperByPaper):
    @cached_property
    def _sides(self) -> list[list[Indexed]]:
        papers = sides_of(self.corpus, self.search.pair)
        sides = [self._indexed(side) for side in papers]
        self.lack = _lack_of_sides(self.search.service, sides, papers, _SIDE_AT_SEMANTIC_SCHOLAR)
        return [sorted(side, key=lambda each: -each.citation_count)[:_SIDE_AT_SEMANTIC_SCHOLAR] for side in sides]

    @cached_property
    def _inside(self) -> tuple[Counter[str], Counter[str]]:
        return Counter(), Counter()

    def count(self) -> Cost:
        self.total = min(sum(seed.citation_count for seed in side) for side in self._sides)
        return Cost(sum(map(len, self._sides)))

    def pages(self) -> Iterator[list[Indexed]]:
        first, second = self._inside
        for side, inside in zip(self._sides, self._inside, strict=True):
            for links in map(self._links, side):
                inside.update(links.keys())
                yield [each for name, each in links.items() if inside is second and first[name] and second[name] == 1]
        self.citers = len(first), len(second)

    def candidates(self) -> list[Candidate]:
        def candidate(found: Indexed) -> Candidate:
            counts = [inside[found.paper_id] for inside in self._inside]
            why, score = _both(self.corpus, self.search.pair, counts, found.reference_count)
            return Candidate(paper=found.paper, why=why, specificity=score)

        return _ranked(map(candidate, self.found))
