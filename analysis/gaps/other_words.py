"""The sides of a pair, widened with the papers that are about them under other words."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from ..affinity.scores import affinities
from ..affinity.text import text_of
from ..arrays import Flags, Integers, Membership
from ..categories.topics import stored_topics
from ..study import Study, per_corpus
from .near_synonyms import near_synonyms
from .pairs import Pair
from .recheck import has_terms, widened

_VAGUE = 0.15  # where a larger share of the other papers pass for a category's own, its text does not tell them apart


def wider_sides(study: Study, pairs: Sequence[Pair]) -> tuple[Membership, list[int], list[list[str]]]:
    """Two columns for each pair, how many papers they gained, and the near-synonyms that they took in.

    A side takes no paper of the other side, nor one that both would take.
    """
    columns, added, synonyms = [], [], []
    for pair in pairs:
        ids, own = (pair.a, pair.b), study.members(pair.a, pair.b)
        kin = [{study.categories[x].id for x in np.flatnonzero(_synonyms(study)[study.columns[name]])} for name in ids]
        kin = [kin[0] - kin[1] - {pair.b}, kin[1] - kin[0] - {pair.a}]
        a, b = (np.union1d(_about(study, name), study.members(*more)) for name, more in zip(ids, kin, strict=True))
        gains = [np.setdiff1d(one, np.append(other, own)) for one, other in ((a, b), (b, a))]
        columns += [np.union1d(study.members(name), gain) for name, gain in zip(ids, gains, strict=True)]
        added.append(sum(map(len, gains)))
        synonyms.append([study.categories[study.columns[name]].title for name in sorted(kin[0] | kin[1])])
    rows, starts = np.concatenate(columns), np.cumsum([0, *map(len, columns)])
    sides = sparse.csc_array((np.ones_like(rows), rows, starts), shape=(len(study.corpus.papers), len(columns)))
    return sides.tocsr(), added, synonyms


@per_corpus
def _synonyms(study: Study) -> Flags:
    """Topics were drawn apart by their text, so two of them are no synonyms, whatever words their names share."""
    marked = near_synonyms(study.categories, affinities(study, "text"))
    marked[np.ix_(*[stored_topics(study)] * 2)] = False
    return marked


def _about(study: Study, name: str) -> Integers:
    def work() -> Integers:
        termed: list[int] = widened(study)[:, [study.columns[name]]].tocoo().row.tolist() if has_terms(study) else []
        return np.union1d(_as_typical(study, name), termed).astype(np.int64)

    return study.cached((_about, name), work)


def _as_typical(study: Study, name: str) -> Integers:
    """The papers whose text is nearer to what sets the category apart than that of half its own papers is."""
    text, own = text_of(study).matrix, study.members(name)
    own = own[np.diff(text.indptr)[own] > 0]
    if len(own) < 2:
        return own
    usual = study.cached(_as_typical, lambda: text @ text.mean(axis=0))
    to_all = text @ text[own].sum(axis=0)
    median = np.median((to_all[own] - 1) / (len(own) - 1) - usual[own])  # each without its likeness to itself
    near = np.setdiff1d(np.flatnonzero(to_all / len(own) - usual > max(median, 0) + 1e-5), own)
    if len(near) > _VAGUE * (len(usual) - len(own)):
        return own
    if study.columns[name] in study.cached(stored_topics, lambda: stored_topics(study)):
        near = near[_nearest_topic(study)[near] == study.columns[name]]
    return near


@per_corpus
def _nearest_topic(study: Study) -> Integers:
    """Topics already sort the papers by their text, so a side takes only those whose words are nearest to its own."""
    text, columns = text_of(study).matrix, stored_topics(study)
    centres = sparse.csr_array(study.membership[:, columns].T @ text).toarray()
    centres /= np.linalg.norm(centres, axis=1, keepdims=True).clip(1e-9)
    nearest: Integers = np.array(columns)[(text @ centres.T).argmax(axis=1)]
    return nearest
