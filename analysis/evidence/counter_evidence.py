"""Signs that a gap may be true of this corpus alone: one side cites outside works on the other side's topic."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise, zip_longest

import numpy as np

from ...corpus.field import Category
from ...corpus.keywords import TermFinder, keyword_words
from ...corpus.model import Paper
from ...corpus.text import SMALL_WORDS, counted, listed, words
from ..arrays import Integers
from ..study import Study, per_corpus
from .missing import Work, outside_of, work_of

_FAVOURED = 2  # a side owns a work that it cites at least this many times as often as the rest of the corpus does
_MANY, _COMMON = 10, 0.01  # a work that this many other papers cite, and this share of them, marks no topic
_PLAIN_WORDS = SMALL_WORDS | set(words("are as based into is or toward towards using via"))  # joints of titles


@dataclass(frozen=True)
class CounterEvidence:
    """An outside work that the ``citing`` category cites and that belongs to the ``topic`` category's subject."""

    work: Work
    citing: str
    topic: str
    cited_by: tuple[Paper, ...]  # of the citing category
    why: str


@dataclass(frozen=True)
class _Candidate:
    by_title: bool
    strength: float
    number: int
    citing: str
    topic: str
    phrase: str | None
    owners: int


def counter_evidence(study: Study, a: str, b: str, most: int) -> tuple[tuple[CounterEvidence, ...], int]:
    """The strongest few, and how many there are in all. Each work is given once, for the side that it fits best."""
    candidates = [*_candidates(study, a, b), *_candidates(study, b, a)]
    best: dict[int, _Candidate] = {}
    for each in sorted(candidates, key=lambda each: (not each.by_title, -each.owners, -each.strength, each.citing)):
        best.setdefault(each.number, each)
    ranked = sorted(best.values(), key=lambda each: (-each.strength, each.number))
    # Titles and citations take turns, so that neither kind of sign hides the other.
    kinds = [[each for each in ranked if each.by_title == kind] for kind in (True, False)]
    chosen = [each for turn in zip_longest(*kinds) for each in turn if each]
    return tuple(_explained(study, each) for each in chosen[:most]), len(best)


def citers_of_works(study: Study, papers: Integers) -> Integers:
    """For each outside work, how many of these papers cite it."""
    outside = outside_of(study)
    return np.bincount(outside.work[study.flags(papers)[outside.citing]], minlength=len(outside))


def _candidates(study: Study, citing: str, topic: str) -> Iterable[_Candidate]:
    outside, ours, theirs = outside_of(study), study.members(citing), study.members(topic)
    ours = np.setdiff1d(ours, theirs)
    by_us, by_them = citers_of_works(study, ours), citers_of_works(study, theirs)
    by_rest = np.bincount(outside.work, minlength=len(outside)) - by_us - by_them
    read = np.zeros(len(study.corpus.papers), dtype=np.bool_)
    read[study.timeline.covered >= 0] = read[outside.citing] = True
    their_lists = int(read[theirs].sum())
    other_lists = int(read.sum() - read[ours].sum()) - their_lists
    phrases = _titles_on_topic(study, ours, topic)
    for number in sorted({*np.flatnonzero(by_us * by_them).tolist(), *phrases}):
        owners = int(by_them[number])
        favour = (owners / max(their_lists, 1)) / ((by_rest[number] + 0.5) / (other_lists + 1))
        is_textbook = by_rest[number] >= max(_MANY, owners) and by_rest[number] >= _COMMON * other_lists
        if not is_textbook and (number in phrases or favour >= _FAVOURED or (owners and not by_rest[number])):
            specific = (owners + by_us[number]) / (owners + by_us[number] + by_rest[number])
            strength = specific * math.sqrt((owners + 1) * by_us[number])
            yield _Candidate(number in phrases, strength, number, citing, topic, phrases.get(number), owners)


def _titles_on_topic(study: Study, papers: Integers, topic: str) -> dict[int, str]:
    """The outside works, cited by these papers, whose titles hold one of the topic's phrases."""
    outside = outside_of(study)
    finder = TermFinder.of(Category(phrase, terms=(phrase,)) for phrase in topic_phrases(study, topic))
    rows = np.flatnonzero(np.isin(outside.citing, papers))
    rows = rows[np.argsort(outside.list_index[rows], kind="stable")]
    found: dict[int, str] = {}
    seen: set[str | None] = {None}
    current, entries = -1, study.corpus.lists[0].entries if len(rows) else ()
    columns = (outside.work[rows].tolist(), outside.list_index[rows].tolist(), outside.entry_index[rows].tolist())
    for number, list_index, entry_index in zip(*columns, strict=True):
        if list_index != current:
            current, entries = list_index, study.corpus.lists[list_index].entries
        if (title := entries[entry_index].title) not in seen:
            seen.add(title)
            if phrases := finder.find(title or ""):
                found.setdefault(number, max(sorted(phrases), key=len))
    return found


def topic_phrases(study: Study, name: str) -> tuple[str, ...]:
    """What a title on a category's topic would hold: its terms, or its name and phrases peculiar to its titles."""
    category, papers = study.corpus.category(name), study.papers_in(name)
    if category.terms:
        return category.terms
    everywhere = _title_phrases(study)
    spelled: dict[tuple[str, ...], str] = {}
    here = Counter[tuple[str, ...]]()
    for paper in papers:
        phrases = _phrases(paper.title)
        here.update(phrases.keys())
        spelled = phrases | spelled
    peculiar = [
        spelled[key]
        for key, titles in here.items()
        # One word says less than two, so it must be commoner here and absent elsewhere.
        if titles >= 2 and titles >= len(papers) / (5 if len(key) == 2 else 2)
        if titles >= everywhere[key] * (0.67 if len(key) == 2 else 1)
    ]
    return tuple(dict.fromkeys([category.title, category.label, *peculiar]))


@per_corpus
def _title_phrases(study: Study) -> Counter[tuple[str, ...]]:
    return Counter(key for paper in study.corpus.papers for key in _phrases(paper.title))


def _phrases(title: str) -> dict[tuple[str, ...], str]:
    """A title's words and pairs of words, folded, each with a spelling to show."""
    spelled = words(title)
    runs = [*((word,) for word in spelled if len(word) > 2), *pairwise(spelled)]
    return {keyword_words(" ".join(run)): " ".join(run) for run in runs if _PLAIN_WORDS.isdisjoint(run)}


def _explained(study: Study, candidate: _Candidate) -> CounterEvidence:
    work, topic = work_of(study, candidate.number), study.corpus.category(candidate.topic)
    cited_by = tuple(
        paper for paper in work.cited_by if candidate.citing in paper.categories and topic.id not in paper.categories
    )
    reasons = [f"its title holds “{candidate.phrase}”"] if candidate.phrase else []
    if candidate.owners:
        reasons.append(
            f"{counted(candidate.owners, 'paper')} there {'cites' if candidate.owners == 1 else 'cite'} it too"
        )
    who = f"{listed([paper.label for paper in cited_by], 3)} ({study.corpus.category(candidate.citing).label})"
    why = f"Cited by {who}. It may belong to {topic.label}: {', and '.join(reasons)}."
    return CounterEvidence(work, candidate.citing, candidate.topic, cited_by, why)
