"""Whether a field is fragmented at all: two tests of the whole corpus."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ..affinity.scores import affinity_rule
from ..arrays import Flags, Integers, Membership
from ..gaps.pair_table import PairTable, pair_table
from ..study import Study, per_corpus, per_settings
from ..wording import fragmentation as words
from .null_model import category_rates, clumping_of, has_enough_categories, pair_left_in
from .rates import fit
from .significance import LEVEL, at_most, least_testable

Answer = Literal["yes", "no", "cannot tell"]

SEED = 0
_SAMPLE = 5_000  # citations; a test on a random sample of them is still exact, and bounds the time
_BATCH = 1_000_000  # cells
_SMALL = 500


@dataclass(frozen=True)
class FieldTest:
    question: str
    answer: Answer
    observed: int
    expected: float
    p_value: float | None
    sentence: str


@dataclass(frozen=True)
class Fragmentation:
    own_category: FieldTest
    similar_categories: FieldTest
    sentence: str

    @property
    def tests(self) -> tuple[FieldTest, FieldTest]:
        return self.own_category, self.similar_categories


@per_settings
def check_fragmentation(study: Study) -> Fragmentation:
    """Do papers favour their own category, and do similar categories cite each other less than chance predicts?"""
    own, similar = own_category_test(study), similar_categories_test(study)
    return Fragmentation(own, similar, words.both_answers(own.answer, similar.answer))


@per_corpus
def own_category_test(study: Study) -> FieldTest:
    """Citations between papers that share a category, against the same with the papers' labels shuffled.

    A paper's categories move together, and papers with none take no part. Shuffling ignores dates, so categories
    of different ages pass it with no liking for their own papers: the answer is yes only if the null model agrees.
    """
    question, links = words.OWN_QUESTION, study.citations
    labelled = np.diff(study.membership.indptr) > 0
    rows = _rows_by_id(study)
    rows = rows[(labelled[links.citing] & labelled[links.cited])[rows]]
    if not len(rows):
        return FieldTest(question, "cannot tell", 0, 0.0, None, words.NO_CITATIONS)
    papers, place = study.by_id[labelled[study.by_id]], np.zeros(len(labelled), dtype=np.int64)
    place[papers] = np.arange(len(papers))
    labels = _bits(study.membership[papers])
    citing, cited = place[links.citing[rows]], place[links.cited[rows]]
    inside, random = _share_a_category(labels, citing, cited), np.random.default_rng(SEED)
    sample = random.permutation(len(rows))[:_SAMPLE]
    shuffles = 9_999 if max(len(rows), len(papers)) <= _SMALL else 999
    shuffled = _shuffled_counts(labels, citing[sample], cited[sample], shuffles, random)
    p_value = float(1 + (shuffled >= inside[sample].sum()).sum()) / (1 + shuffles)
    share = _share_of_pairs(labels) if len(papers) <= _SMALL else float(shuffled.mean()) / len(sample)
    observed, expected = int(inside.sum()), share * len(rows)
    could_show = (shuffled == len(sample)).mean() < LEVEL and shuffled.any()
    dated_p_value, dated = _inside_by_null_model(study, observed)
    answer: Answer = "yes" if max(p_value, dated_p_value) < LEVEL else "no" if could_show else "cannot tell"
    sentence = words.against_shuffles(observed, len(rows), len(rows) == len(links), expected, p_value, shuffles)
    return FieldTest(question, answer, observed, expected, p_value, f"{sentence} {dated}")


def _inside_by_null_model(study: Study, distinct: int) -> tuple[float, str]:
    rates = fit(study, study.membership, "grouped")
    observed, expected = int(study.counts.citations.one_way.trace()), float(rates.between(study.membership)[1].trace())
    citing, cited = _sampled_ends(study)
    clumping = clumping_of(rates, study.membership) * _inflation(citing.multiply(cited).sum(axis=1))
    p_value = 1 - float(at_most(np.array(observed - 1), np.array(expected), clumping))
    return p_value, words.against_dates(distinct, observed, expected, p_value)


def _bits(membership: Membership) -> NDArray[np.uint64]:
    """Each paper's categories as a column of 64-bit words."""
    papers, groups = membership.tocoo().coords
    bits = np.zeros((-(-membership.shape[1] // 64), membership.shape[0]), dtype=np.uint64)
    np.bitwise_or.at(bits, (groups // 64, papers), np.uint64(1) << (groups % 64).astype(np.uint64))
    return bits


def _share_a_category(labels: NDArray[np.uint64], citing: Integers, cited: Integers) -> Flags:
    shared = np.zeros(citing.shape, dtype=np.bool_)
    for word in labels:
        shared |= (word[citing] & word[cited]) != 0
    return shared


def _share_of_pairs(labels: NDArray[np.uint64]) -> float:
    """How often two different papers share a category, which is what the shuffles' mean tends to."""
    return float(_share_a_category(labels, *np.triu_indices(labels.shape[1], 1)).mean())


def _shuffled_counts(
    labels: NDArray[np.uint64], citing: Integers, cited: Integers, shuffles: int, random: np.random.Generator
) -> Integers:
    papers, counts = labels.shape[1], []
    batch = max(1, _BATCH // max(papers, len(citing)))
    for done in range(0, shuffles, batch):
        orders = random.permuted(np.tile(np.arange(papers), (min(batch, shuffles - done), 1)), axis=1)
        counts.append(_share_a_category(labels, orders[:, citing], orders[:, cited]).sum(axis=1))
    return np.concatenate(counts)


def similar_categories_test(study: Study) -> FieldTest:
    """The citations of all similar pairs together, against the null model."""
    question, table = words.SIMILAR_QUESTION, pair_table(study)
    similar, citations = table.ranking.similar, study.counts.citations.both[table.a, table.b]
    observed, expected, repeats, clumping = int(citations[similar].sum()), 0.0, _repeats(study, table), 1.0
    # The papers' totals settle the sum over all pairs, so the similar ones need others to be set against.
    if has_enough_categories(study) and similar.any():
        strata = category_rates(study, likeness=False)
        by_pair = pair_left_in(strata, study.membership)[table.a, table.b]
        expected = float(by_pair[similar].sum()) if by_pair[~similar].any() else 0.0
        clumping = clumping_of(strata[0], study.membership) * repeats
    p_value = float(at_most(np.array(observed), np.array(expected), clumping)) if expected else None
    answer: Answer = "cannot tell"
    if p_value is not None and expected > least_testable(clumping):
        answer = "yes" if p_value < LEVEL else "no"
    sentence = words.similar_pairs(affinity_rule(study), similar, citations, expected, p_value, repeats > 1)
    return FieldTest(question, answer, observed, expected, p_value, sentence)


def _repeats(study: Study, table: PairTable) -> float:
    similar = np.zeros_like(study.counts.shared)
    similar[table.a, table.b] = similar[table.b, table.a] = table.ranking.similar
    citing, cited = _sampled_ends(study)
    both = citing.multiply(cited).tocsr()

    def joins(first: Membership, second: Membership) -> Integers:
        return np.asarray((np.asarray(first @ similar) * second.toarray()).sum(axis=1))

    return _inflation(joins(citing, cited) - joins(both, both) // 2)


def _inflation(times: Integers) -> float:
    """Where a citation counts w times in a total, the total's variance widens by E[w²] / E[w]."""
    return float((times**2).sum() / times.sum()) if times.any() else 1.0


@per_corpus
def _rows_by_id(study: Study) -> Integers:
    links, rank = study.citations, np.argsort(study.by_id)
    return np.argsort(rank[links.citing] * len(rank) + rank[links.cited])


@per_corpus
def _sampled_ends(study: Study) -> tuple[Membership, Membership]:
    """The categories of the citing and of the cited paper, for a sample of the citations."""
    links = study.citations
    rows = np.random.default_rng(SEED).permutation(_rows_by_id(study))[:_SAMPLE]
    return study.membership[links.citing[rows]], study.membership[links.cited[rows]]
