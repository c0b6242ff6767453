"""Edits to a field's root causes, stages, scoring and name. What is not given stays; an empty text clears."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from msgspec.structs import replace

from ..corpus import Corpus
from ..credit import described
from ..field import RootCause, Stage
from ..scoring import changed_scoring
from .categories import checked_weights, free_name, id_among, new_id

Kind = Literal["root_causes", "stages"]
KINDS = {"root_causes": ("root cause", RootCause), "stages": ("stage", Stage)}


def add_part(corpus: Corpus, kind: Kind, name: str, *, description: str = "") -> Corpus:
    """A new root cause or stage."""
    parts, (noun, make) = getattr(corpus.field, kind), KINDS[kind]
    name = free_name(name, parts, noun)
    id = new_id(name, parts)
    return edit_part(_changed(corpus, **{kind: (*parts, make(id, name))}), kind, id, description=description)


def edit_part(
    corpus: Corpus, kind: Kind, id: str, *, name: str | None = None, description: str | None = None
) -> Corpus:
    parts, noun = getattr(corpus.field, kind), KINDS[kind][0]
    id = id_among(id, parts, noun)
    edited = next(part for part in parts if part.id == id)
    if name is not None and name != edited.title:
        edited = replace(edited, name=free_name(name, (part for part in parts if part.id != id), noun))
    if description is not None:
        edited = described(corpus.field, edited, description)
    return _changed(corpus, **{kind: tuple(edited if part.id == id else part for part in parts)})


def remove_root_cause(corpus: Corpus, id: str) -> Corpus:
    """Its weights go too, from the categories and the scoring, and the advice no longer names it."""
    field = corpus.field
    gone = id_among(id, field.root_causes, "root cause")
    causes = tuple(each for each in field.root_causes if each.id != gone)

    def without(weights: Mapping[str, float]) -> dict[str, float]:
        return {cause: weight for cause, weight in weights.items() if cause != gone}

    scoring = replace(field.scoring, weights=without(field.scoring.weights))
    if not causes and scoring.affinity in (None, "root-causes"):  # a threshold for one affinity suits no other
        scoring = replace(scoring, affinity=None, threshold=None)
    return _changed(
        corpus,
        root_causes=causes,
        scoring=scoring,
        categories=tuple(replace(each, root_causes=without(each.root_causes)) for each in field.categories),
        advice=tuple(
            replace(each, root_causes=tuple(cause for cause in each.root_causes if cause != gone))
            for each in field.advice
        ),
    )


def remove_stage(corpus: Corpus, id: str) -> Corpus:
    """Its categories are left with no stage."""
    field = corpus.field
    gone = id_among(id, field.stages, "stage")
    return _changed(
        corpus,
        stages=tuple(each for each in field.stages if each.id != gone),
        categories=tuple(replace(each, stage=None) if each.stage == gone else each for each in field.categories),
    )


def order_stages(corpus: Corpus, ids: Iterable[str]) -> Corpus:
    """These stages first, in this order, and then the others."""
    stages = corpus.field.stages
    order = [id_among(id, stages, "stage") for id in ids] + [stage.id for stage in stages]
    return _changed(corpus, stages=tuple(sorted(stages, key=lambda stage: order.index(stage.id))))


def set_scoring(corpus: Corpus, **settings: Any) -> Corpus:
    """Store settings of ``Scoring``. Choosing another affinity, and no threshold, restores the default threshold."""
    if "weights" in settings:
        weights = checked_weights(corpus, settings["weights"])
        settings["weights"] = {cause: weight for cause, weight in weights.items() if weight != 1}
    return _changed(corpus, scoring=changed_scoring(corpus.field, corpus.field.scoring, **settings))


def describe_field(
    corpus: Corpus, *, name: str | None = None, description: str | None = None, scope: str | None = None
) -> Corpus:
    """``scope`` says how the papers were chosen."""
    texts = {"name": name if name is None else free_name(name, (), "field"), "description": description, "scope": scope}
    field = corpus.field
    new = {key: text.strip() or None for key, text in texts.items() if text is not None}
    new = {key: text for key, text in new.items() if (text or "").split() != (getattr(field, key) or "").split()}
    rewritten = {*field.rewritten, *new} - {"name"} if field.descriptions_by else ()
    return _changed(corpus, rewritten=tuple(sorted(rewritten)), **new)


def _changed(corpus: Corpus, **changes: Any) -> Corpus:
    return corpus.replace(field=replace(corpus.field, **changes))
