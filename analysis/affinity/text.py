"""Affinity by the words of the categories' papers."""

from ..study import Study, per_corpus
from .profiles import ProfileAffinity
from .text_features import TextFeatures, Vectors, text_features


@per_corpus
def text_of(study: Study) -> TextFeatures:
    return text_features(study.corpus)


class Text(ProfileAffinity):
    name = adjective = basis = "text"
    allows_for_likeness = True
    remedy = "Add abstracts or keywords, or give the categories root causes."
    vectors_are = "TF-IDF vectors of their papers' titles, abstracts (or summaries) and keywords"
    subject, verb, lacking, examples, separator = "Their words", "use", "no text", 8, ", "

    def vectors(self, study: Study) -> Vectors:
        return text_of(study).matrix

    def feature_name(self, study: Study, column: int) -> str:
        return text_of(study).terms[column]


AFFINITY = Text()
