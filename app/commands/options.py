"""The options that the analyses share."""

from collections.abc import Callable
from functools import wraps
from typing import Any, get_args

import click

from ...analysis.study import Study
from ...corpus.field import AffinityKind
from ...corpus.scoring import typed_weights
from ..terminal import Session, pass_session

Command = Callable[..., None]

_AS_OF = click.option(
    "--as-of", metavar="DATE", help="The field as it stood on this date: 2025, 2025-06 or 2025-06-30."
)
_SCORING = {
    "affinity": click.option(
        "--affinity",
        type=click.Choice(get_args(AffinityKind)),
        help="What makes categories alike. Default: root causes where the field has them, else text.",
    ),
    "threshold": click.option("--threshold", type=click.FloatRange(0, 1), help="The least affinity of a gap."),
    "min_checked": click.option(
        "--min-checked", type=click.IntRange(0), help="A gap with fewer checked chances is thin."
    ),
    "weights": click.option(
        "--weight",
        "weights",
        multiple=True,
        metavar="CAUSE:FACTOR",
        help="Weigh a root cause, as in RC1:2. Repeatable.",
    ),
    "stage_bonus": click.option("--stage-bonus", type=click.FloatRange(0, 1), help="Added for a shared stage."),
}


def pass_dated_study(command: Command) -> Command:
    """Add ``--as-of``, and give the command a Study as its first argument."""

    @wraps(command)
    def run(session: Session, /, as_of: str | None, **arguments: Any) -> None:
        command(Study.of(session.open(), as_of=as_of), **arguments)

    return _AS_OF(pass_session(run))


def pass_study(command: Command) -> Command:
    """The same, with the scoring options too."""

    @wraps(command)
    def run(study: Study, /, **arguments: Any) -> None:
        given = {name: value for name in _SCORING if (value := arguments.pop(name)) is not None}
        given["weights"] = typed_weights(study.corpus.field, given["weights"])
        command(study.rescored(**given), **arguments)

    decorated = pass_dated_study(run)
    for option in reversed(_SCORING.values()):
        decorated = option(decorated)
    return decorated
