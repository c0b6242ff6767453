"""Trying to knock a pair down, as a reviewer would."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ...corpus.progress import Progress
from ...corpus.text import title_key
from ..affinity.scores import affinity_of
from ..arrays import Floats, Integers, Membership
from ..stats.null_model import category_rates, null_model, pair_left_out, without_group
from ..stats.rates import Table
from ..stats.sample import halves
from ..stats.significance import LEVEL, at_most
from ..study import Study
from ..wording import checks as words
from ..wording.pairs import dispersion_of
from .chances import citations_between, membership_of, references_by_group
from .hidden_citations import hidden_chances
from .one_word import without_word
from .other_topics import redrawn
from .other_words import wider_sides
from .pairs import Pair

_GONE = 0.75  # of the expected citations. Part of the data strays over a half too easily for that to be the line.
_UNREAD = 0.1  # of the chances. Fewer unchecked ones would only tip over a pair that stood on the line.
_STEADY = 2 / 3  # of a topic's papers. One that no other seed keeps so far together is a ragbag of leftovers.
_BATCH = 100  # pairs


@dataclass(frozen=True)
class Check:
    name: str
    passed: bool | None  # None where there is too little data, which knocks nothing down
    detail: str


UNTRIED = tuple(Check(name, None, words.TOO_LITTLE) for name in words.NAMES)


def check_pairs(study: Study, pairs: Sequence[Pair], progress: Progress) -> list[tuple[Check, ...]]:
    """The checks of each of these pairs, which have at most half their expected citations."""
    if not pairs:
        return []
    shares, authors, results = _Shares.of(study), _Authors.of(study), list[tuple[Check, ...]]()
    for pair, other_words in zip(pairs, _other_words(study, pairs), strict=True):
        progress(words.CHECKING, len(results), len(pairs))
        by_paper = shares.within(study, pair)
        others = (_one_paper(study, pair, by_paper, authors), _halves(study, by_paper), _other_topics(study, pair))
        results.append((other_words, *others, _unread_lists(study, pair), _one_word(study, pair)))
    return results


def _scale(study: Study, pair: Pair) -> float:
    return float(null_model(study).scale[study.columns[pair.a], study.columns[pair.b]])


def _other_words(study: Study, pairs: Sequence[Pair]) -> Iterator[Check]:
    for start in range(0, len(pairs), _BATCH):
        batch = pairs[start : start + _BATCH]
        sides, added, synonyms = wider_sides(study, batch)
        if any(added):
            strata = category_rates(study, affinity_of(study).allows_for_likeness, every_pair=True)
            found, expected = citations_between(sides, study.citations).both, pair_left_out(strata, sides).expected
        for number, (papers, names) in enumerate(zip(added, synonyms, strict=True)):
            if not papers:
                yield Check(words.OTHER_WORDS, True, words.NO_OTHER_WORDS)
                continue
            count, due = int(found[2 * number, 2 * number + 1]), float(expected[2 * number, 2 * number + 1])
            due *= _scale(study, batch[number])
            yield Check(words.OTHER_WORDS, count <= due / 2, words.other_words(papers, names, count, due))


@dataclass(frozen=True, eq=False)
class _ByPaper:
    """A pair's citations, found and expected, by the paper that makes them (row 0) and that gets them (row 1)."""

    papers: Integers
    found: Floats
    expected: Floats


@dataclass(frozen=True, eq=False)
class _Shares:
    """Papers by categories: the citations found, made and got, and then those expected."""

    tables: "list[sparse.csc_array[np.float64]]"

    @classmethod
    def of(cls, study: Study) -> "_Shares":
        groups, ends = study.membership, (study.citations.citing, study.citations.cited)
        strata = category_rates(study, affinity_of(study).allows_for_likeness)
        tables: list[Table] = [references_by_group(*x, groups).astype(np.float64) for x in (ends, (ends[1], ends[0]))]
        for sides in (strata, [rates.turned for rates in strata]):
            parts = [without_group(side, groups)[0] for side in sides]
            tables.append(sum(parts[1:], parts[0]))
        return cls([table.tocsc() for table in tables])

    def within(self, study: Study, pair: Pair) -> _ByPaper:
        papers = study.members(pair.a, pair.b)
        values = np.zeros((len(self.tables), len(papers)))
        for side, other in ((pair.a, pair.b), (pair.b, pair.a)):
            inside, column = np.isin(papers, study.members(side)), study.columns[other]
            values += [_column(table, column)[papers] * inside for table in self.tables]
        totals = np.array([pair.citations, pair.citations, pair.expected, pair.expected])
        values *= (totals / np.maximum(values.sum(axis=1), 1e-12))[:, None]
        return _ByPaper(papers, values[:2], values[2:])


def _column(table: "sparse.csc_array[np.float64]", column: int) -> Floats:
    """Slicing a sparse table is slow, and a field can have thousands of pairs to check."""
    cells, values = slice(*table.indptr[column : column + 2]), np.zeros(table.shape[0])
    values[table.indices[cells]] = table.data[cells]
    return values


@dataclass(frozen=True, eq=False)
class _Authors:
    wrote: Membership  # papers by authors
    names: list[str]

    @classmethod
    def of(cls, study: Study) -> "_Authors":
        names = [list(map(str, paper.authors)) for paper in study.corpus.papers]
        keys = {name: title_key(name) for name in sorted({name for own in names for name in own})}
        spellings = {key: name for name, key in keys.items()}
        numbers = {key: number for number, key in enumerate(spellings)}
        wrote = membership_of([[numbers[keys[name]] for name in own] for own in names], len(numbers))
        # A name on most of the corpus, such as "Anonymous", marks out no group within it.
        telling = np.flatnonzero(wrote.sum(axis=0) <= len(names) / 2)
        return cls(wrote[:, telling], np.array(list(spellings.values()), dtype=object)[telling].tolist())


def _one_paper(study: Study, pair: Pair, by_paper: _ByPaper, authors: _Authors) -> Check:
    found, expected = by_paper.found.sum(axis=0), by_paper.expected.sum(axis=0)
    top = int((expected - found).argmax())
    weightiest = (study.corpus.label_of(study.corpus.papers[by_paper.papers[top]]), False, found[top], expected[top])
    if authors.names:
        wrote = authors.wrote[by_paper.papers].T
        by_author = (wrote @ found, wrote @ expected)
        author = int((by_author[1] - by_author[0]).argmax())
        if by_author[1][author] - by_author[0][author] > expected[top] - found[top] + 1e-9:
            weightiest = (authors.names[author], True, by_author[0][author], by_author[1][author])
    count, due = max(0, round(pair.citations - weightiest[2])), max(0.0, float(pair.expected - weightiest[3]))
    # The more of the shortfall goes with it, the more is asked of the rest.
    left, dispersion = (due - count) / (pair.expected - pair.citations), dispersion_of(study, pair)
    by_itself = bool(at_most(np.array(count), np.array(due), dispersion) < LEVEL)
    stays = left >= 2 / 3 or (count <= due / 2 and (left >= 1 / 3 or by_itself))
    return Check(words.ONE_PAPER, stays, words.one_paper(weightiest[0], weightiest[1], count, due))


def _halves(study: Study, by_paper: _ByPaper) -> Check:
    first = halves(study)[by_paper.papers]
    parts = [(round(by_paper.found[0, x].sum()), float(by_paper.expected[0, x].sum())) for x in (first, ~first)]
    if min(due for _, due in parts) < study.scoring.min_expected:
        return Check(words.HALVES, None, words.halves(parts, too_small=True))
    return Check(words.HALVES, all(count <= _GONE * due for count, due in parts), words.halves(parts))


def _other_topics(study: Study, pair: Pair) -> Check:
    """One other draw must bear the pair out. A ragbag is like something by accident, so it must be alike in all."""
    if not (draws := redrawn(study, pair)):
        return Check(words.OTHER_TOPICS, None, words.NOT_TOPICS)
    unlike = sum(not each.alike for each in draws)
    for number, side in enumerate((pair.a, pair.b)):
        if unlike and (together := max(each.together[number] for each in draws)) < _STEADY:
            return Check(words.OTHER_TOPICS, False, words.ragbag(study.corpus.category(side).title, together))
    if unlike == len(draws):
        return Check(words.OTHER_TOPICS, False, words.UNLIKE_TOPICS)
    scale, least = _scale(study, pair), study.scoring.min_expected
    counts = [(each.citations, each.expected * scale) for each in draws if each.expected >= max(least, 1e-9)]
    passed = any(count <= _GONE * due for count, due in counts) if counts else None
    return Check(words.OTHER_TOPICS, passed, words.other_topics(counts))


def _unread_lists(study: Study, pair: Pair) -> Check:
    """Suppose that the unchecked chances hold all the citations that the checked ones should have, for their number."""
    checked = max(0, pair.checked - hidden_chances(study, pair.a, pair.b))
    unchecked = pair.possible - checked
    hidden = pair.expected * unchecked / checked if checked else None
    few = unchecked < _UNREAD * pair.possible
    stays = hidden is not None and (few or pair.citations + hidden <= (pair.expected + hidden) / 2)
    return Check(words.UNREAD_LISTS, stays, words.unread_lists(pair, checked, hidden))


def _one_word(study: Study, pair: Pair) -> Check:
    if not (left := without_word(study, pair)):
        return Check(words.ONE_WORD, None, words.NO_WORD)
    stays = left.alike and (left.expected is None or pair.citations <= left.expected / 2)
    return Check(words.ONE_WORD, stays, words.one_word(pair, left))
