"""The outside works that each paper cites, as a weighted vector."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from scipy import sparse

from ..study import Study, per_corpus
from .text_features import Vectors

if TYPE_CHECKING:
    from ...kg.outside import OutsideWorks


@dataclass(frozen=True, eq=False)
class ReferenceFeatures:
    """Papers by outside works. A row has length 1, or 0 for a paper that cites nothing that another one does."""

    matrix: Vectors
    works: "OutsideWorks"

    def name(self, work: int) -> str:
        entry = self.works.describe(work)
        untitled = " ".join(map(str, filter(None, (*entry.authors[:1], entry.year, entry.venue))))
        identifier = entry.doi or entry.arxiv or entry.openalex or entry.pmid or entry.url
        return entry.title or untitled or identifier or entry.text or "an unnamed work"


@per_corpus
def reference_features(study: Study) -> ReferenceFeatures:
    """Weigh each work that two or more papers cite by its rarity, as TF-IDF weighs a word.

    Works of the corpus are left out, so that the citations under test play no part in the affinity.
    """
    from ...kg.outside import outside_works

    works, papers = outside_works(study.corpus), len(study.corpus.papers)
    citers = np.bincount(works.work)[works.work]
    citing, cited = works.citing[citers > 1], works.work[citers > 1]
    weights = 1 + np.log((1 + papers) / (1 + citers[citers > 1]))
    weights /= np.sqrt(np.bincount(citing, weights**2, papers))[citing]
    matrix = sparse.csr_array((weights.astype(np.float32), (citing, cited)), shape=(papers, len(works)))
    return ReferenceFeatures(matrix, works)
