"""Affinity by the field's own coding: the score of figure 18 in Rashidi, arXiv:2607.05743."""

from collections.abc import Iterator

import numpy as np

from ...corpus.field import Field, Scoring
from ..arrays import Flags, Floats, Membership
from ..study import Study
from .interface import Affinity, Likeness

_TRIALS = 200


def root_cause_affinity(weights: Floats, bonus: Floats | float = 0) -> Floats:
    """``min(1, cos(w_a, w_b) + bonus)`` for every two rows of weights, to nine decimals. A row of zeros has cosine 0.

    >>> root_cause_affinity(np.array([[1.0, 0], [3, 4]]), 0.15).tolist()
    [[1.0, 0.75], [0.75, 1.0]]
    """
    lengths = np.linalg.norm(weights, axis=1, keepdims=True)
    units = np.divide(weights, lengths, out=np.zeros_like(weights), where=lengths > 0)
    affinity: Floats = np.minimum(1, units @ units.T + bonus).round(9)
    return affinity


def root_cause_weights(field: Field, scoring: Scoring) -> Floats:
    """Categories by root causes."""
    rows = [
        [category.root_causes.get(cause.id, 0) * scoring.weights.get(cause.id, 1) for cause in field.root_causes]
        for category in field.categories
    ]
    return np.array(rows, dtype=np.float64).reshape(len(field.categories), len(field.root_causes))


def _stage_bonuses(study: Study) -> Floats:
    numbers = {stage.id: number for number, stage in enumerate(study.corpus.field.stages)}
    stages = np.array([numbers.get(category.stage or "", -1) for category in study.categories], dtype=np.int64)
    return np.where((stages[:, None] == stages) & (stages >= 0), float(study.scoring.stage_bonus), 0)


class RootCauses(Affinity):
    name, adjective, basis = "root causes", "root-cause", "root cause"
    remedy = "Give the categories root causes, or use the text affinity."
    threshold, coded = 0.4, True
    trials_method = (
        f"In {_TRIALS} trials, each root cause's weight was multiplied by a random factor from 0.5 to 2, each "
        "category's weight for it by another from 0.67 to 1.5, and the stage bonus by one from 0 to 2. "
    )

    def matrix(self, study: Study, membership: "Membership | None" = None) -> Floats:
        return root_cause_affinity(root_cause_weights(study.corpus.field, study.scoring), _stage_bonuses(study))

    def scored(self, study: Study) -> Flags:
        return np.array([any(each.root_causes.values()) for each in study.categories], dtype=np.bool_)

    def may_apply(self, study: Study) -> bool:
        return bool(self.scored(study).sum() > 1)

    def trials(self, study: Study) -> Iterator[Floats]:
        weights, bonuses = root_cause_weights(study.corpus.field, study.scoring), _stage_bonuses(study)
        random = np.random.default_rng(0)
        for _ in range(_TRIALS):
            factors = 2 ** random.uniform(-1, 1, weights.shape[1]) * 1.5 ** random.uniform(-1, 1, weights.shape)
            yield root_cause_affinity(weights * factors, bonuses * random.uniform(0, 2))

    def explain(self, study: Study, a: int, b: int) -> Likeness:
        field, two = study.corpus.field, (study.categories[a], study.categories[b])
        weights = root_cause_weights(field, study.scoring)[[a, b]]
        cosine = float(root_cause_affinity(weights)[0, 1])
        causes = {
            cause.id: f"{cause.id} ({cause.name + '; ' if cause.name else ''}weights {first:g} and {second:g})"
            for cause, first, second in zip(field.root_causes, *weights, strict=True)
            if first and second
        }
        stage = next((each for each in field.stages if each.id == two[0].stage == two[1].stage), None)
        bonus = study.scoring.stage_bonus if stage else 0.0
        shares = f"They share {' and '.join(causes.values())}, which gives a cosine of {cosine:.2f}."
        uncoded = [each.title for each in two if not any(each.root_causes.values())]
        sentences = [
            shares if causes else "They share no root cause.",
            f"Both are at the stage “{stage.title}”, which adds {bonus:g}." if stage else "",
            "The score is capped at 1." if cosine + bonus > 1 + 1e-9 else "",
            *(f"{title} has no root cause, so it is not scored by root cause." for title in uncoded),
        ]
        return Likeness(round(min(1, cosine + bonus), 9), tuple(causes), " ".join(filter(None, sentences)))

    def method(self, study: Study) -> str:
        bonus = study.scoring.stage_bonus
        return f"the cosine of their root-cause weights, plus {bonus:g} if they have the same stage, and at most 1"

    def settings(self, study: Study) -> tuple[tuple[str, str], ...]:
        weights = [f"{each.id} × {study.scoring.weights.get(each.id, 1):g}" for each in study.corpus.field.root_causes]
        return ("Root-cause weights", ", ".join(weights) or "none"), ("Stage bonus", f"{study.scoring.stage_bonus:g}")


AFFINITY = RootCauses()
