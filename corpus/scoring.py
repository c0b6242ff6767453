"""Which affinity and threshold apply: one rule for stored settings, the API, the command line and the app."""

from collections.abc import Iterable
from typing import Any, get_args

import msgspec

from .errors import BadValueError
from .field import AffinityKind, Field, Scoring

_ALLOWED = {
    "affinity": f"one of {', '.join(get_args(AffinityKind))}",
    "threshold": "a number from 0 to 1",
    "stage_bonus": "a number from 0 to 1",
    "weights": "factors from 0 to 1,000",
    "min_checked": "a whole number from 0 up",
    "min_expected": "a number from 0 up",
}


def affinity_in_force(field: Field, scoring: Scoring) -> AffinityKind:
    """The one that was set, else root causes if any category has one, else text."""
    return scoring.affinity or ("root-causes" if any(any(x.root_causes.values()) for x in field.categories) else "text")


def changed_scoring(field: Field, old: Scoring, **settings: Any) -> Scoring:
    """``old`` with these settings, checked. A threshold holds only for the affinity under which it was set.

    >>> field = Field("Glaciers", scoring=Scoring(affinity="references", threshold=0.5))
    >>> by_text = changed_scoring(field, field.scoring, affinity="text")
    >>> by_text.threshold, changed_scoring(field, by_text, affinity="references").threshold
    (None, 0.5)
    """
    new = old
    for name, value in settings.items():
        if name not in _ALLOWED:
            raise BadValueError("", f"There is no setting '{name}'", f"Use one of: {', '.join(_ALLOWED)}.")
        try:
            new = msgspec.convert(msgspec.structs.asdict(new) | {name: value}, Scoring)
        except msgspec.ValidationError:
            problem = f"A setting is out of range: the {name.replace('_', ' ')} must be {_ALLOWED[name]}"
            raise BadValueError("", problem, "Correct it.") from None
    was, now, stored = (affinity_in_force(field, each) for each in (old, new, field.scoring))
    if now == was or "threshold" in settings:
        return new
    return msgspec.structs.replace(new, threshold=field.scoring.threshold if now == stored else None)


def typed_weights(field: Field, texts: Iterable[str]) -> dict[str, float]:
    """The field's weights, with those typed as ``RC1:2`` in place of its own."""
    weights, causes = dict(field.scoring.weights), [cause.id for cause in field.root_causes]
    for text in texts:
        cause, _, factor = text.replace("=", ":").rpartition(":")
        if (cause := text[: len(cause)] or text) not in causes:
            remedy = f"Write one of {', '.join(causes)} with a factor, such as {causes[0]}:2." if causes else ""
            raise BadValueError("", f"This field has no root cause '{cause}'", remedy)
        weights[cause] = typed_number(factor)
    return weights


def typed_number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise BadValueError("", f"'{text}' is not a number", "Write it like 0.5.") from None
