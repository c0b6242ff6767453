"""How alike two categories are: by the field's own coding, by their text, or by the outside works that they cite."""

from dataclasses import dataclass

import numpy as np

from ...corpus.field import AffinityKind, Field, RootCause, Scoring, Stage
from ...corpus.storage.cache import read_cache, write_cache
from ..gaps.chances import Flags, Floats
from ..study import Study
from .profiles import centred_cosines, shared_features
from .reference_features import reference_features
from .text_features import Vectors, text_features

AFFINITY_NAMES: dict[AffinityKind, str] = {
    "root-causes": "root causes",
    "text": "text",
    "references": "shared references",
}
_ADJECTIVES = {"root-causes": "root-cause", "text": "text", "references": "shared-reference"}
ABOVE_ZERO = 1e-9  # the least positive affinity, since affinities have nine decimals


@dataclass(frozen=True)
class SharedCause:
    root_cause: RootCause
    a_weight: float
    b_weight: float


@dataclass(frozen=True)
class Likeness:
    """Why two categories have their affinity. ``unscored`` are those of the two that it has nothing to go on for.

    ``causes`` and ``stage`` explain a root-cause affinity; ``shared`` holds the terms or works behind the others.
    """

    affinity: float
    cosine: float
    causes: tuple[SharedCause, ...]
    stage: Stage | None
    stage_bonus: float
    unscored: tuple[str, ...]
    sentence: str
    kind: AffinityKind = "root-causes"
    shared: tuple[str, ...] = ()


def affinity_kind(study: Study) -> AffinityKind:
    """The affinity in force: the one that was set, else root causes if any category has one, else text."""
    return study.scoring.affinity or ("root-causes" if scored(study, "root-causes").any() else "text")


def threshold(study: Study, kind: AffinityKind | None = None) -> float:
    """The least affinity of a similar pair. A threshold that was set holds only for the affinity in force."""
    kind = kind or affinity_kind(study)
    if study.scoring.threshold is not None and kind == affinity_kind(study):
        return study.scoring.threshold
    return 0.4 if kind == "root-causes" else ABOVE_ZERO


def affinity_rule(study: Study) -> str:
    """What makes a pair similar, such as ``root-cause affinity of at least 0.4``."""
    least = threshold(study)
    return f"{_ADJECTIVES[affinity_kind(study)]} affinity " + (
        "above 0" if least == ABOVE_ZERO else f"of at least {least:g}"
    )


def affinity_figure(affinity: float) -> str:
    """Two decimals, or as many as it takes to show which side of 0 the affinity is on."""
    decimals = next((places for places in range(2, 10) if round(affinity, places)), 2)
    return f"{affinity:.{decimals}f}"


def affinities(study: Study, kind: AffinityKind | None = None) -> Floats:
    """Categories by categories: from 0 to 1 by root causes, and from -1 to 1 otherwise."""
    chosen = kind or affinity_kind(study)
    if chosen == "root-causes":
        return root_cause_affinity(study.corpus.field, study.scoring)
    return study.cached(("affinities", chosen), lambda: _profile_affinities(study, chosen))


def scored(study: Study, kind: AffinityKind) -> Flags:
    """Which categories have a root cause, usable text, or an outside reference that another paper shares."""
    if kind == "root-causes":
        return np.array([any(each.root_causes.values()) for each in study.categories], dtype=np.bool_)
    return affinities(study, kind).diagonal() > 0


def available_affinities(study: Study) -> tuple[AffinityKind, ...]:
    """Those that can score at least two categories."""
    return tuple(kind for kind in AFFINITY_NAMES if scored(study, kind).sum() > 1)


def paper_vectors(study: Study, kind: AffinityKind) -> Vectors:
    """Papers by terms, or by outside works."""
    if kind == "references":
        return reference_features(study).matrix
    return study.cached(text_features, lambda: text_features(study.corpus)).matrix


def _profile_affinities(study: Study, kind: AffinityKind) -> Floats:
    origin, size = study.corpus.origin, len(study.categories)
    if size < 2:
        return np.zeros((size, size))
    name, key = f"{kind}-affinity", f"1 {study.corpus.fingerprint if origin else ''}"
    if stored := read_cache(origin, name, key):
        return np.frombuffer(stored).reshape(size, size)
    cosines = centred_cosines(paper_vectors(study, kind), study.membership)
    write_cache(origin, name, key, cosines.tobytes())
    return cosines


def root_cause_weights(field: Field, scoring: Scoring) -> Floats:
    """Categories by root causes."""
    rows = [
        [category.root_causes.get(cause.id, 0) * scoring.weights.get(cause.id, 1) for cause in field.root_causes]
        for category in field.categories
    ]
    return np.array(rows, dtype=np.float64).reshape(len(field.categories), len(field.root_causes))


def root_cause_affinity(field: Field, scoring: Scoring) -> Floats:
    """``min(1, cosine(root-cause weights) + stage bonus)`` for every two categories, to nine decimals.

    A category with no root cause has cosine 0, and two with no stage share none. The score is that of figure 18
    in Rashidi, arXiv:2607.05743.
    """
    return weighted_affinity(root_cause_weights(field, scoring), same_stage(field), scoring.stage_bonus)


def same_stage(field: Field) -> Flags:
    numbers = {stage.id: number for number, stage in enumerate(field.stages)}
    stages = np.array([numbers.get(category.stage or "", -1) for category in field.categories], dtype=np.int64)
    same: Flags = (stages[:, None] == stages) & (stages >= 0)
    return same


def weighted_affinity(weights: Floats, stages: Flags, stage_bonus: float) -> Floats:
    affinity: Floats = np.minimum(1, _cosines(weights) + stage_bonus * stages).round(9)
    return affinity


def likeness(study: Study, a: str, b: str, kind: AffinityKind | None = None) -> Likeness:
    """Explain the affinity in force, or another, for two category ids."""
    kind = kind or affinity_kind(study)
    return _by_root_causes(study, a, b) if kind == "root-causes" else _by_profiles(study, a, b, kind)


def _by_profiles(study: Study, a: str, b: str, kind: AffinityKind) -> Likeness:
    i, j = study.columns[a], study.columns[b]
    affinity = float(affinities(study, kind)[i, j])
    if unscored := [study.categories[column] for column in (i, j) if not scored(study, kind)[column]]:
        lacks = "no text" if kind == "text" else "no outside references"
        said = f"has {lacks} to set it apart from the corpus, so it is not scored by {AFFINITY_NAMES[kind]}."
        sentence = " ".join(f"{each.title} {said}" for each in unscored)
        return Likeness(affinity, affinity, (), None, 0.0, tuple(each.id for each in unscored), sentence, kind)
    columns = shared_features(paper_vectors(study, kind), study.membership, i, j, 8 if kind == "text" else 3)
    if kind == "text":
        terms = study.cached(text_features, lambda: text_features(study.corpus)).terms
        shared, subject = tuple(terms[column] for column in columns), "Their words"
        both = f" Both use these more than the corpus does: {', '.join(shared)}."
    else:
        shared, subject = tuple(map(reference_features(study).name, columns)), "The outside works that they cite"
        both = f" Both cite these more than the corpus does: {'; '.join(shared).rstrip('.')}."
    how = "set them apart from the corpus in " + ("a like way" if affinity > 0 else "different ways")
    sentence = f"{subject} {how} (mean-centred cosine {affinity_figure(affinity)}).{both if shared else ''}"
    return Likeness(affinity, affinity, (), None, 0.0, (), sentence, kind, shared)


def _by_root_causes(study: Study, a: str, b: str) -> Likeness:
    field, columns = study.corpus.field, [study.columns[a], study.columns[b]]
    two = [field.categories[column] for column in columns]
    weights = root_cause_weights(field, study.scoring)[columns]
    cosine = float(_cosines(weights)[0, 1])
    causes = tuple(
        SharedCause(cause, float(first), float(second))
        for cause, first, second in zip(field.root_causes, *weights, strict=True)
        if first and second
    )
    stage = next((each for each in field.stages if each.id == two[0].stage == two[1].stage), None)
    bonus = study.scoring.stage_bonus if stage else 0.0
    unscored = [category for category in two if not any(category.root_causes.values())]
    sentence = " ".join(
        [
            _causes_in_words(causes, cosine),
            *([f"Both are at the stage “{stage.title}”, which adds {bonus:g}."] if stage else []),
            *(["The score is capped at 1."] if cosine + bonus > 1 + 1e-9 else []),
            *(f"{each.title} has no root cause, so it is not scored by root cause." for each in unscored),
        ]
    )
    affinity = round(min(1, cosine + bonus), 9)
    return Likeness(affinity, cosine, causes, stage, bonus, tuple(each.id for each in unscored), sentence)


def _causes_in_words(causes: tuple[SharedCause, ...], cosine: float) -> str:
    if not causes:
        return "They share no root cause."
    named = [
        f"{each.root_cause.id} ({each.root_cause.name + '; ' if each.root_cause.name else ''}"
        f"weights {each.a_weight:g} and {each.b_weight:g})"
        for each in causes
    ]
    return f"They share {' and '.join(named)}, which gives a cosine of {cosine:.2f}."


def _cosines(weights: Floats) -> Floats:
    lengths = np.linalg.norm(weights, axis=1, keepdims=True)
    units = np.divide(weights, lengths, out=np.zeros_like(weights), where=lengths > 0)
    cosines: Floats = units @ units.T
    return cosines
