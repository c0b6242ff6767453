"""Pairs of categories that may be one topic under two names, and so no gap at all."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from ...corpus.field import Category
from ...corpus.keywords import keyword_words
from ...corpus.text import SMALL_WORDS
from ..arrays import Flags, Floats

_NEAREST = 3
_VERY_ALIKE = 0.5


def near_synonyms(categories: Sequence[Category], affinity: Floats | None) -> Flags:
    """Two names have the same words, or one is the initials of the other, or they were split from one.

    Given an affinity that needs no coding, a pair also counts when each is among the other's three nearest
    categories and half of the words of each name are in the other. A word that many names hold, such as the name of
    the field, counts only between very like categories.
    """
    names = [[word for word in keyword_words(each.title) if word not in SMALL_WORDS] for each in categories]
    marked = _same_names(names) | split_kin(categories)
    if affinity is not None:
        uses = Counter(word for name in names for word in set(name))
        common = {word for word, number in uses.items() if number > max(3, len(names) / 20)}
        for a, b in _mutually_nearest(affinity):
            first, second = set(names[a]), set(names[b])
            marked[a, b] |= _half_shared(first - common, second - common) or (
                affinity[a, b] >= _VERY_ALIKE and _half_shared(first, second)
            )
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


def _mutually_nearest(affinity: Floats) -> list[list[int]]:
    if len(affinity) <= _NEAREST + 1:
        return []
    others = np.where(np.eye(len(affinity), dtype=np.bool_), -np.inf, affinity)
    near = (others >= np.sort(others)[:, [-_NEAREST]]) & (others > 0)
    pairs: list[list[int]] = np.argwhere(near & near.T).tolist()
    return pairs
