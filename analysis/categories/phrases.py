"""The phrases that set a group of papers apart, as their authors write them."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

import numpy as np

from ...corpus.keywords import VAGUE_WORDS, keyword_key, keyword_words
from ...corpus.model import Paper
from ..affinity.text import text_of
from ..affinity.text_features import prose_of
from ..arrays import Floats, Integers
from ..study import Study
from .keywords import subject_terms

_PHRASES = 6
_READ = 200  # papers of each group
_ABSTRACTS = 40  # of each group: titles and keywords say enough about a large one
_IN_AN_ABSTRACT = 0.4  # the weight of a phrase that is not in the title or keywords
_WIDESPREAD = 0.25  # a word of so many of the papers outside a group is the field's own name, or the search term
_CLAUSE_END = re.compile(r"[^\w\s'’+-]| [-+] ")
_MID_SENTENCE = re.compile(r"[a-z,] |.\(")
# Beside the usual stop words: those of research in any field, which name no topic.
_FILLER = frozenset(
    """using used based new novel approach approaches study studies effect effects use paper results result propose
    proposed present presents presented show shows showed shown compared significant significantly conclusion
    conclusions background objective objectives aim aims findings however review role case towards toward high higher
    low lower different including included associated total ci versus vs et al elsevier wiley springer ltd rights
    reserved copyright published author authors article letter proceedings conference vol
    significance""".split()  # noqa: SIM905
)
_VAGUE = VAGUE_WORDS | {"time", "year", "month", "week", "day", "vitro", "vivo", "situ"}
# Stop words to scikit-learn, and parts of topics to anyone else.
_NOUNS = frozenset(["system", "fire", "interest", "bill", "side", "front", "top", "bottom", "thin", "thick", "mine"])


def typical_phrases(study: Study, groups: Sequence[Integers], *, broad: bool = False) -> list[list[str]]:
    """For each group, a few phrases that share no telling word, the most typical first.

    A phrase scores by the share of the group's papers that hold it, times the logarithm of how much commoner it is
    there than among all the groups. Two words say more than one, and score double; in ``broad`` groups, where single
    words are vague, a keyword of several scores more still. A phrase needs a word that is not widespread, and gives
    way to a longer one of which it is mostly a part. The abstracts' words fill any room left.
    """
    features, rank = text_of(study), np.argsort(study.by_id)
    holders = np.bincount(features.matrix.indices, minlength=len(features.terms))
    ordered = [group[np.argsort(rank[group])] for group in groups]
    read = [_Read([study.corpus.papers[row] for row in _spread(group, _READ)]) for group in ordered]
    overall: defaultdict[str, float] = defaultdict(float)
    for group, each in zip(groups, read, strict=True):
        for key, share in each.shares.items():
            overall[key] += share * len(group) / sum(map(len, groups))
    mean: Floats = np.asarray(features.matrix[study.by_id].mean(axis=0))

    def widespread_outside(group: Integers) -> set[str]:
        outside = holders - np.bincount(features.matrix[group].indices, minlength=len(holders))
        common = np.flatnonzero((outside > _WIDESPREAD * (len(rank) - len(group))) & (holders > 0.35 * len(rank)))
        return {word for each in common for word in keyword_words(features.terms[each])}

    def scores(read: _Read, widespread: set[str]) -> dict[str, float]:
        found = {}
        for key in read.whole():
            phrase, lift = read.spelling(key), read.shares[key] / overall[key]
            if lift > 1.1 and (telling := set(keyword_words(phrase)) - widespread - _VAGUE):
                length = 2 if " " in phrase and len(telling) > 1 else 1.5 if " " in phrase else 1
                found[key] = (
                    read.shares[key]
                    * math.log(lift)
                    * length
                    * read.standing(key, 2 if broad and " " in phrase else 0.5)
                )
        return found

    widespread = list(map(widespread_outside, groups))
    scored = list(map(scores, read, widespread))
    leaders = [
        (each.spelling(key), own[key], own)
        for each, own in zip(read, scored, strict=True)
        for key in _best(own)[:_PHRASES]
    ]

    def is_outdone(key: str, phrase: str, own: dict[str, float]) -> bool:
        rivals = (rival for rival, score, other in leaders if other is not own and score > own[key])
        return any(other.get(key, 0) > own[key] for other in scored) or any(say_the_same(x, phrase) for x in rivals)

    def ranked(group: Integers, read: _Read, own: dict[str, float]) -> Iterator[str]:
        keys = _best(own)
        # A map shows the first phrase alone, so it is one that is, in any form, more typical of no other group.
        first = islice((key for key in keys[:_PHRASES] if not is_outdone(key, read.spelling(key), own)), 1)
        yield from map(read.spelling, (*first, *keys))
        weights: Floats = np.asarray(features.matrix[group].mean(axis=0))
        terms = (features.terms[each] for each in np.argsort(mean - weights, kind="stable") if weights[each])
        yield from (term for term in terms if term not in _FILLER)

    chosen = (each or ["other"] for each in map(_distinct, map(ranked, ordered, read, scored), widespread))
    return [[_as_written(x, own, read) for x in phrases] for own, phrases in zip(read, chosen, strict=True)]


def _best(scores: dict[str, float]) -> list[str]:
    return sorted(scores, key=lambda key: (-scores[key], -len(key), key))


def group_names(phrases: Sequence[Sequence[str]], taken: Iterable[str] = ()) -> list[str]:
    """Two phrases for each group, such that no name is another's, even turned round.

    >>> group_names([["ice", "snow"], ["snow", "ice", "avalanches"], ["ice"]], taken=["Ice"])
    ['ice, snow', 'snow, avalanches', 'ice 2']
    """

    def key(name: str) -> frozenset[str]:
        return frozenset(map(keyword_key, name.split(", ")))

    used, names = set(map(key, taken)), []
    for first, *others in phrases:
        offers = [f"{first}, {other}" for other in others] or [first]
        offers += [f"{offers[0]} {number}" for number in range(2, len(used) + 3)]
        names.append(next(name for name in offers if key(name) not in used))
        used.add(key(names[-1]))
    return names


def say_the_same(a: str, b: str) -> bool:
    """Whether two phrases differ only in their words' endings.

    >>> say_the_same("camera traps", "camera trapping"), say_the_same("camera traps", "camera")
    (True, False)
    """
    first, second = keyword_words(a), keyword_words(b)
    return len(first) == len(second) and all(map(_same_stem, first, second))


class _Read:
    """The phrases of some papers' titles and keywords, by the key that their spellings share."""

    def __init__(self, papers: Sequence[Paper]) -> None:
        self._heads, self._keywords, in_prose = Counter[str](), Counter[str](), Counter[str]()
        self._spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        heads = []
        for paper in papers:
            keywords = paper.keywords or subject_terms(paper)
            # Databases fold and lower-case keywords, so titles and abstracts say best how a phrase is written.
            heads.append(self._noted(_phrases_of(paper.title), 3) | self._noted(_phrases_of("; ".join(keywords)), 1))
            self._heads.update(heads[-1])
            self._keywords.update({keyword_key(keyword) for keyword in keywords})
        for number in (sample := _spread(np.arange(len(papers)), _ABSTRACTS)):
            known = (each for each in _phrases_of(prose_of(papers[number])) if each[0] in self._heads)
            in_prose.update(self._noted(known, 5) - heads[number])
        self._holders = self._heads + in_prose
        self.shares = {
            key: count / len(papers) + _IN_AN_ABSTRACT * in_prose[key] / len(sample)
            for key, count in self._heads.items()
        }
        self._prose = "\n".join(prose for paper in papers if not (prose := prose_of(paper)).isupper())
        self._lowered = self._prose.replace("İ", "I").lower()  # the one letter whose lower case is longer

    def _noted(self, phrases: Iterable[tuple[str, str]], weight: int) -> set[str]:
        keys = set()
        for key, phrase in set(phrases):
            keys.add(key)
            self._spellings[key][phrase] += weight
        return keys

    def whole(self) -> set[str]:
        """The phrases of two papers or more that some title or keyword has, less those that are parts of others."""
        keys = {key for key in self._heads if self._holders[key] >= 2}
        parts = set()
        for key in keys:
            words = self.spelling(key).split()
            for part in ("".join(map(_word_key, each)) for each in (words[1:], words[:-1])):
                if self.shares[key] > 0.65 * self.shares.get(part, 0) and self._keywords[key] >= self._keywords[part]:
                    parts.add(part)
        return keys - parts

    def standing(self, key: str, bonus: float) -> float:
        """More for a phrase that authors give as a keyword of its own; less for one that only a few papers hold."""
        return (1 + bonus * min(1, 1.5 * self._keywords[key] / self._heads[key])) * (1 - 1.5 / self._holders[key])

    def uses(self, phrase: str) -> Counter[str]:
        """How the abstracts write it inside a sentence."""
        spans = (found.span() for found in re.finditer(rf"{re.escape(phrase.lower())}\b", self._lowered))
        return Counter(self._prose[start:end] for start, end in spans if _MID_SENTENCE.match(self._prose, start - 2))

    def spelling(self, key: str) -> str:
        return min(self._spellings[key].items(), key=lambda item: (-item[1], item[0]))[0]


def _as_written(phrase: str, own: _Read, every: Sequence[_Read]) -> str:
    """With the capitals that it nearly always has inside a sentence, as a name does.

    A database that folds plurals makes a keyword "immersive analytic", which no abstract may be there to correct.
    """

    def anywhere(words: str) -> Counter[str]:
        return sum((each.uses(words) for each in every), Counter[str]())

    if (uses := own.uses(phrase)).total() < 2:
        uses, last = anywhere(phrase), phrase.split()[-1]
        if not uses and last.endswith("ic") and anywhere(f"{last}s").total() > anywhere(last).total():
            return f"{phrase}s"
    return next((use for use, times in uses.items() if times >= max(2, 0.8 * uses.total())), phrase)


def _spread(rows: Integers, most: int) -> Integers:
    return rows[np.linspace(0, len(rows) - 1, min(most, len(rows))).astype(np.int64)]


@lru_cache(maxsize=100_000)
def _word_key(word: str) -> str:
    return "".join(keyword_words(word))


def _distinct(phrases: Iterator[str], widespread: set[str]) -> list[str]:
    """The field's own word may recur: "information visualization" is no repeat of "visual analytics"."""
    chosen, used = list[str](), set[str]()
    for phrase in phrases:
        words = set(keyword_words(phrase))
        words = words - widespread or words
        if short := next((each for each in chosen if _abbreviates(each, phrase)), None):
            chosen[chosen.index(short)] = phrase
        elif any(_abbreviates(phrase, each) for each in chosen) or any(_same_stem(a, b) for a in words for b in used):
            continue
        else:
            chosen.append(phrase)
        used.update(keyword_words(phrase))
        if len(chosen) == _PHRASES:
            break
    return chosen


def _same_stem(a: str, b: str) -> bool:
    a, b = a[:6], b[:6]
    return a == b or (min(len(a), len(b)) > 2 and (a.startswith(b) or b.startswith(a)))


def _abbreviates(short: str, phrase: str) -> bool:
    initials = "".join(word[0] for word in phrase.lower().replace("-", " ").split())
    return len(initials) > 1 and short.lower() in (initials, f"{initials}s")


def _phrases_of(text: str) -> Iterator[tuple[str, str]]:
    """Runs of up to four words that no punctuation, number or filler breaks, each after its key."""
    for clause in _CLAUSE_END.split(text):
        run: list[tuple[str, str]] = []
        for word in map(_usable, (clause.lower() if clause.isupper() and len(clause) > 7 else clause).split()):
            key = _word_key(word)
            run = [(key, word), *((keys + key, f"{words} {word}") for keys, words in run[:3])] if key else []
            yield from run


@lru_cache(maxsize=100_000)
def _usable(word: str) -> str:
    """In lower case, unless it is an abbreviation. Nothing, if it can be no part of a name."""
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    word = word.strip("'’-_")
    plain = word.lower()
    if (
        plain in _FILLER
        or (plain in ENGLISH_STOP_WORDS and plain not in _NOUNS)
        or word.isdigit()
        or not 1 < len(word) < 40
    ):
        return ""
    return word if any(part[1:] != part[1:].lower() for part in word.split("-")) else plain
