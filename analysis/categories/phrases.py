"""The phrases that set a group of papers apart, taken from their own titles and keywords."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from ...corpus.keywords import keyword_key, keyword_words
from ...corpus.model import Paper
from ..affinity.text_features import TextFeatures
from ..arrays import Floats, Integers

_PHRASES = 6
_CLAUSE_END = re.compile(r"[^\w\s'’-]| - ")
# Words of titles in any field, which name no topic.
_FILLER = ENGLISH_STOP_WORDS | {"using", "based", "new", "novel", "approach", "study", "effect", "effects", "use"}


def typical_phrases(papers: Sequence[Paper], groups: Sequence[Integers], features: TextFeatures) -> list[list[str]]:
    """For each group, a few phrases that share no word, the most typical first.

    A phrase scores by the group's papers that hold it, times the logarithm of how much commoner it is there than in
    the corpus. A longer phrase says more than a word, and scores double. The abstracts' words fill any room left.
    """
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    held = []
    for paper in papers:
        phrases = {keyword_key(phrase): phrase for phrase in _phrases_of(paper)}
        held.append(tuple(phrases))
        for key, phrase in phrases.items():
            spellings[key][phrase] += 1
    overall: Floats = np.asarray(features.matrix.mean(axis=0))

    def ranked(group: Integers) -> Iterator[str]:
        scores = {}
        for key, count in Counter(key for row in group for key in held[row]).items():
            lift = count / len(group) / (spellings[key].total() / len(papers))
            if count >= max(2, len(group) / 10) and lift > 1:
                phrase = min(spellings[key].items(), key=lambda item: (-item[1], item[0]))[0]
                scores[phrase] = count * math.log(lift) * (2 if " " in phrase else 1)
        yield from sorted(scores, key=lambda phrase: (-scores[phrase], -len(phrase), phrase))
        weights: Floats = np.asarray(features.matrix[group].mean(axis=0))
        yield from (features.terms[each] for each in np.argsort(overall - weights, kind="stable") if weights[each])

    return [_distinct(ranked(group)) for group in groups]


def _distinct(phrases: Iterator[str]) -> list[str]:
    chosen, used = [], set[str]()
    for phrase in phrases:
        if used.isdisjoint(keyword_words(phrase)):
            chosen.append(phrase)
            used.update(keyword_words(phrase))
        if len(chosen) == _PHRASES:
            break
    return chosen


def _phrases_of(paper: Paper) -> Iterator[str]:
    """Runs of up to three words that no punctuation, number or filler breaks."""
    for text in (paper.title, *(paper.keywords or paper.index_terms)):
        for clause in _CLAUSE_END.split(text):
            run: list[str] = []
            for word in clause.split():
                abbreviation = sum(map(str.isupper, word)) > word.count("-") + 1 and not text.isupper()
                word = word.strip("'’-_") if abbreviation else word.strip("'’-_").lower()
                usable = 1 < len(word) < 40 and not word.isdigit() and word.lower() not in _FILLER
                run = [*run[-2:], word] if usable else []
                yield from (" ".join(run[start:]) for start in range(len(run)))
