"""The words of each paper as a TF-IDF vector: the one description of text that every analysis uses."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import msgspec
import numpy as np
from scipy import sparse

from ...corpus.corpus import Corpus
from ...corpus.keywords import singular
from ...corpus.model import Paper
from ...corpus.storage.cache import read_cache, write_cache
from ...corpus.text import words

Vectors: TypeAlias = "sparse.csr_array[np.float32]"

_RECIPE = b"tf-idf 1"  # part of the cache's key: change it with the way that text is read
# Databases end an abstract with the publisher's notice, which would make papers alike by their publisher.
_NOTICE = re.compile(r"(?:©|\([Cc]\) (?:19|20)\d\d|Copyright (?:19|20)\d\d).{0,250}$")
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]{2,}")


@dataclass(frozen=True, eq=False)
class TextFeatures:
    """Papers by terms. A row has length 1, or 0 for a paper with no term that another paper uses."""

    matrix: Vectors
    terms: tuple[str, ...]


def text_features(corpus: Corpus) -> TextFeatures:
    """``tfidf`` of a corpus's papers, cached on disk until their text changes."""
    hasher = hashlib.sha256(_RECIPE)
    for paper in corpus.papers:
        hasher.update(_text_of(paper).encode(errors="replace") + b"\0")
    key = hasher.hexdigest()
    if stored := read_cache(corpus.origin, "text-features", key):
        return _unpacked(stored)
    features = tfidf(corpus.papers)
    write_cache(corpus.origin, "text-features", key, _packed(features))
    return features


def tfidf(papers: Sequence[Paper]) -> TextFeatures:
    """Weigh the words of each title, abstract (or else summary) and keywords by ``(1 + ln count) * idf``.

    English stop words, numbers and words of a single paper are left out. A plural counts as its singular where
    that occurs too. The vocabulary and the weights come from these papers alone.

    >>> tfidf([Paper(id="a", title="The reefs of Fiji"), Paper(id="b", title="A reef")]).terms
    ('reef',)
    """
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer, TfidfTransformer

    nothing = TextFeatures(sparse.csr_array(np.zeros((len(papers), 0), dtype=np.float32)), ())
    counter = CountVectorizer(analyzer=_words_of, dtype=np.float32)
    if not any(map(_words_of, papers)):
        return nothing
    counts = sparse.csr_array(counter.fit_transform(papers))
    counts, terms = _folded(counts, counter.get_feature_names_out().tolist(), ENGLISH_STOP_WORDS)
    common = np.flatnonzero(np.bincount(counts.indices, minlength=len(terms)) > 1)
    if not len(common):
        return nothing
    matrix = sparse.csr_array(TfidfTransformer(sublinear_tf=True).fit_transform(counts[:, common]))
    matrix.sort_indices()
    return TextFeatures(matrix, tuple(terms[column] for column in common))


def prose_of(paper: Paper) -> str:
    """The abstract without the publisher's notice, or else the summary."""
    prose = paper.abstract or paper.summary or ""
    notice = _NOTICE.search(prose, max(1, len(prose) - 270))
    return prose[: notice.start()] if notice else prose


def _text_of(paper: Paper) -> str:
    return " ".join((paper.title, prose_of(paper), *(paper.keywords or paper.index_terms)))


def _words_of(paper: Paper) -> list[str]:
    text = _text_of(paper)
    return words(text if text.isascii() else _UNSPACED.sub(_in_twos, text))


def _in_twos(match: re.Match[str]) -> str:
    """Chinese and Japanese have no spaces, so overlapping pairs of characters stand in for words."""
    run = match[0]
    return " ".join(["", *(run[start : start + 2] for start in range(len(run) - 1)), ""])


def _folded(counts: Vectors, found: list[str], stop_words: frozenset[str]) -> tuple[Vectors, list[str]]:
    usable = {word for word in found if len(word) > 1 and not word.isdigit()} - stop_words
    term_of = {column: singular(word, usable) for column, word in enumerate(found) if word in usable}
    terms = sorted(set(term_of.values()))
    numbers = {term: number for number, term in enumerate(terms)}
    cells = np.array([(column, numbers[term]) for column, term in term_of.items()], dtype=np.int32).reshape(-1, 2)
    ones = np.ones(len(cells), dtype=np.float32)
    return counts @ sparse.csr_array((ones, (cells[:, 0], cells[:, 1])), shape=(len(found), len(terms))), terms


def _packed(features: TextFeatures) -> bytes:
    matrix = features.matrix
    arrays = (matrix.data.astype(np.float32), matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32))
    return msgspec.msgpack.encode((features.terms, *(array.tobytes() for array in arrays)))


def _unpacked(stored: bytes) -> TextFeatures:
    terms, *parts = msgspec.msgpack.decode(stored, type=tuple[tuple[str, ...], bytearray, bytearray, bytearray])
    weights = np.frombuffer(parts[0], dtype=np.float32)
    columns, starts = (np.frombuffer(part, dtype=np.int32) for part in parts[1:])
    return TextFeatures(sparse.csr_array((weights, columns, starts), shape=(len(starts) - 1, len(terms))), terms)
