"""Affinity by the outside works that the categories' papers cite."""

from typing import TYPE_CHECKING

import numpy as np
from scipy import sparse

from ..study import Study, per_corpus
from .profiles import ProfileAffinity
from .text_features import Vectors

if TYPE_CHECKING:
    from ...kg.outside import OutsideWorks


@per_corpus
def _weighted_works(study: Study) -> tuple[Vectors, "OutsideWorks"]:
    """Weigh each work that two or more papers cite by its rarity, as TF-IDF weighs a word.

    Works of the corpus are left out, so that the citations under test play no part in the affinity.
    """
    from ...kg.outside import outside_works

    works, papers = outside_works(study.corpus), len(study.corpus.papers)
    citers = np.bincount(works.work)[works.work]
    citing, cited = works.citing[citers > 1], works.work[citers > 1]
    weights = 1 + np.log((1 + papers) / (1 + citers[citers > 1]))
    weights /= np.sqrt(np.bincount(citing, weights**2, papers))[citing]
    return sparse.csr_array((weights.astype(np.float32), (citing, cited)), shape=(papers, len(works))), works


class References(ProfileAffinity):
    name, adjective, basis = "shared references", "shared-reference", "references"
    remedy = "Add whole reference lists, or use the text affinity."
    vectors_are = "vectors of the outside works that their papers cite, weighted by rarity"
    subject, verb, lacking = "The outside works that they cite", "cite", "no outside references"

    def vectors(self, study: Study) -> Vectors:
        return _weighted_works(study)[0]

    def feature_name(self, study: Study, column: int) -> str:
        entry = _weighted_works(study)[1].describe(column)
        untitled = " ".join(map(str, filter(None, (*entry.authors[:1], entry.year, entry.venue))))
        identifier = entry.doi or entry.arxiv or entry.openalex or entry.pmid or entry.url
        return entry.title or untitled or identifier or entry.text or "an unnamed work"

    def may_apply(self, study: Study) -> bool:
        return any(not each.is_empty for each in study.corpus.lists)


AFFINITY = References()
