"""Whether a cell of a table of papers is emptier than its row and column predict."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Integers
from ..stats.significance import LEVEL, benjamini_hochberg


@dataclass(frozen=True, eq=False)
class Independence:
    """For each cell. Where even an empty cell would be no surprise, nothing is tested, and p and q are NaN."""

    expected: Floats
    empty: Floats  # the probability that it is empty
    p_value: Floats
    q_value: Floats


def independence(found: Integers, rows: Integers, columns: Integers, papers: int) -> Independence:
    """Fisher's exact test of each cell for a shortfall, corrected over the cells that are tested.

    With r papers in the row and c in the column, out of n, the expected count is ``r * c / n``, and
    ``p = P(X <= found)`` for a hypergeometric X. A paper may be in several rows, and in several columns.

    >>> test = independence(np.array([[0, 0]]), np.array([20]), np.array([8, 30]), 100)
    >>> test.expected.tolist(), test.p_value.round(4).tolist()
    ([[1.6, 6.0]], [[nan, 0.0003]])
    """
    row, column = np.meshgrid(rows, columns, indexing="ij")
    tested = _exactly(np.maximum(row + column - papers, 0), row, column, papers) < LEVEL
    p_value, q_value = np.full(found.shape, np.nan), np.full(found.shape, np.nan)
    cells = zip(found[tested], row[tested], column[tested], strict=True)
    p_value[tested] = [min(1, _exactly(np.arange(count + 1), r, c, papers).sum()) for count, r, c in cells]
    q_value[tested] = benjamini_hochberg(p_value[tested])
    return Independence(row * column / max(papers, 1), _exactly(row * 0, row, column, papers), p_value, q_value)


def _exactly(count: Integers, row: Integers, column: Integers, papers: int) -> Floats:
    """The hypergeometric probability. Importing it from scipy.stats would take longer than the whole matrix."""
    from scipy.special import gammaln

    def log_ways(total: Integers | int, chosen: Integers) -> Floats:
        return gammaln(np.add(total, 1)) - gammaln(chosen + 1) - gammaln(total - chosen + 1)

    return np.exp(log_ways(row, count) + log_ways(papers - row, column - count) - log_ways(papers, column))
