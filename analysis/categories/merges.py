"""Sibling categories that may be one topic under two names. Only a person can say, so nothing is merged here."""

from dataclasses import dataclass, replace

import numpy as np

from ..affinity.scores import affinities
from ..gaps.near_synonyms import alike_names, mutually_nearest, near_synonyms, split_kin
from ..study import Study, per_corpus
from ..wording.categories import why_merge

_ALIKE, _TWINS = 0.45, 0.75  # text affinities


@dataclass(frozen=True)
class Merge:
    """``b`` would join ``a``, the larger. ``affinity`` is that of their text, and ``names`` how their names compare."""

    a: str
    b: str
    a_papers: int
    b_papers: int
    shared_papers: int
    affinity: float
    names: str  # same, overlapping or different
    why: str = ""


@per_corpus
def propose_merges(study: Study) -> tuple[Merge, ...]:
    """The likeliest first. Citations play no part, since merging by them would shape the gaps.

    A pair is proposed if its names say the same; if they overlap and its texts are alike; or if its texts are nearly
    the same and half of the smaller one's papers are in both. A pair that a person split or wrote a note on is not.
    """
    categories, shared = study.categories, (study.membership.T @ study.membership).toarray()
    if len(categories) < 2:
        return ()
    affinity, sizes = affinities(study, "text"), shared.diagonal()
    same, overlapping = alike_names(categories, affinity), near_synonyms(categories, affinity)
    twins = mutually_nearest(affinity) & (affinity >= _TWINS) & (2 * shared >= np.minimum.outer(sizes, sizes))
    proposed = (same | (overlapping & (affinity >= _ALIKE)) | twins) & ~split_kin(categories)
    noted, merges = {frozenset((note.a, note.b)) for note in study.corpus.field.gap_notes}, []
    for pair in np.argwhere(np.triu(proposed, 1)).tolist():
        a, b = sorted(pair, key=lambda column: -sizes[column])
        names = "same" if same[a, b] else "overlapping" if overlapping[a, b] else "different"
        counts = int(sizes[a]), int(sizes[b]), int(shared[a, b])
        merge = Merge(categories[a].id, categories[b].id, *counts, round(float(affinity[a, b]), 2), names)
        if frozenset((merge.a, merge.b)) not in noted:
            merges.append(replace(merge, why=why_merge(merge)))
    return tuple(sorted(merges, key=lambda merge: (-merge.affinity - (merge.names == "same") / 2, merge.a, merge.b)))
