"""Pairs of categories that may be one topic under two names, and so no gap at all."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from ...corpus.field import Category
from ...corpus.keywords import VAGUE_WORDS, keyword_words
from ...corpus.text import SMALL_WORDS
from ..arrays import Flags, Floats

_NEAREST = 3
_VERY_ALIKE, _RELATED = 0.5, 0.15
_ENDING = re.compile(r"(?<=\w{4})(?:(?<=(\w))\1)?(?:ing|ation|ion|etic|ic|al|ed|e)$")


def near_synonyms(categories: Sequence[Category], affinity: Floats | None) -> Flags:
    """Two names say the same, or their categories were split from one.

    Given an affinity that needs no coding, a pair also counts when each is among the other's three nearest
    categories and half of the words of each name are in the other. A word that many names hold, such as the name of
    the field, counts only between very like categories.
    """
    names, marked = _names(categories), alike_names(categories, affinity) | split_kin(categories)
    if affinity is not None:
        uses = Counter(word for name in names for word in set(name))
        common = {word for word, number in uses.items() if number > max(3, len(names) / 20)}
        for a, b in np.argwhere(mutually_nearest(affinity)):
            first, second = set(names[a]), set(names[b])
            marked[a, b] |= _half_shared(first - common, second - common) or (
                affinity[a, b] >= _VERY_ALIKE and _half_shared(first, second)
            )
    return marked


def alike_names(categories: Sequence[Category], affinity: Floats | None) -> Flags:
    """The same words, or a name and its initials; or, between related texts, the same but for endings and vague words.

    >>> pair = [Category("Bayesian analysis"), Category("Bayesian inference")]
    >>> bool(alike_names(pair, np.full((2, 2), 0.3))[0, 1]), bool(alike_names(pair, np.zeros((2, 2)))[0, 1])
    (True, False)
    """
    names = _names(categories)
    marked = _same_names(names)
    if affinity is not None:
        stems = [[_ENDING.sub("", word) for word in name if word not in VAGUE_WORDS] for name in names]
        marked |= _same_names(stems) & (affinity >= _RELATED)
    either: Flags = (marked | marked.T) & ~np.eye(len(names), dtype=np.bool_)
    return either


def split_kin(categories: Sequence[Category]) -> Flags:
    """The pairs that a person split from one category, at once or in steps. Their being alike is no discovery."""
    parents = {each.id: each.split_from for each in categories if each.split_from}

    def root(id: str) -> str:
        line = [id]
        while (parent := parents.get(line[-1])) and parent not in line:
            line.append(parent)
        return line[-1]

    roots = np.unique([root(each.id) for each in categories], return_inverse=True)[1]
    kin: Flags = (roots[:, None] == roots) & ~np.eye(len(categories), dtype=np.bool_)
    return kin


def _names(categories: Sequence[Category]) -> list[list[str]]:
    return [[word for word in keyword_words(each.title) if word not in SMALL_WORDS] for each in categories]


def _same_names(names: list[list[str]]) -> Flags:
    marked = np.zeros((len(names), len(names)), dtype=np.bool_)
    spellings = defaultdict(list)
    for number, name in enumerate(names):
        spellings[" ".join(sorted(name))].append(number)
    for number, name in enumerate(names):
        if name:
            marked[number, spellings[" ".join(sorted(name))]] = True
        if len(name) > 1:
            marked[number, spellings.get("".join(word[0] for word in name), [])] = True
    return marked


def _half_shared(first: set[str], second: set[str]) -> bool:
    return 2 * len(first & second) >= max(len(first), len(second), 1)


def mutually_nearest(affinity: Floats) -> Flags:
    if len(affinity) <= _NEAREST + 1:
        return np.zeros(affinity.shape, dtype=np.bool_)
    others = np.where(np.eye(len(affinity), dtype=np.bool_), -np.inf, affinity)
    near: Flags = (others >= np.sort(others)[:, [-_NEAREST]]) & (others > 0)
    return near & near.T
