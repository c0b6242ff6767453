import numpy as np
import pytest
from scipy import stats

from litgap.analysis.stats.significance import at_most, benjamini_hochberg, least_testable, significance
from litgap.analysis.wording.labels import amount, probability


def test_tail_probabilities_agree_with_scipy():
    observed, expected = np.array([0, 0, 1, 7, 40, 900, 5000]), np.array([0.2, 30, 3.5, 7, 90, 1000, 20.0])
    assert at_most(observed, expected, 1) == pytest.approx(stats.poisson.cdf(observed, expected))
    assert at_most(observed, expected, 2.5) == pytest.approx(stats.nbinom.cdf(observed, expected / 1.5, 1 / 2.5))


def test_the_correction_agrees_with_scipy():
    p_values = np.random.default_rng(0).random(50).round(1) ** 3
    assert benjamini_hochberg(p_values) == pytest.approx(stats.false_discovery_control(p_values))


@pytest.mark.parametrize("clumping", [1, 1.7])
def test_silence_is_just_significant_at_the_least_testable_count(clumping):
    assert at_most(np.array([0]), np.array([least_testable(clumping)]), clumping) == pytest.approx(0.05)


def test_each_verdict():
    cases = [(0, 0, "untestable"), (0, 2.9, "too-small"), (0, 9, "fewer"), (8, 9, "as-chance"), (9, 0.5, "more")]
    observed, expected, verdicts = map(np.array, zip(*cases, strict=True))
    result = significance(observed, expected, 1, np.ones(5, dtype=bool))
    assert result.verdict.tolist() == verdicts.tolist()
    assert np.isnan(result.q_value).tolist() == [True, True, False, False, True]


def test_under_cited_unlike_pairs_do_not_carry_a_similar_one_along():
    observed, expected = np.array([0, 20, 20, *[0] * 50]), np.array([3.2, 20, 20, *[30] * 50])
    result = significance(observed, expected, 1, np.arange(53) < 3)
    assert result.q_value[0] == pytest.approx(3 * np.exp(-3.2))
    assert result.verdict[[0, 3]].tolist() == ["as-chance", "fewer"]


def test_numbers_in_words():
    assert [amount(each) for each in (0, 0.004, 0.034, 9.21, 1234.5)] == ["0", "<0.01", "0.03", "9.2", "1,234"]
    shown = [probability("p", each) for each in (0, 0.0003, 0.0314, 1)]
    assert shown == ["p < 0.0001", "p = 0.0003", "p = 0.031", "p > 0.99"]
