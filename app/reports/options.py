"""What a person can choose about a report."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ...corpus.corpus import Corpus

if TYPE_CHECKING:
    from ...analysis.backtest.forecast import Backtest

# Others' copyright, or one's own remarks: a page that is passed on holds these only if it is asked to.
WITHHELD = {"abstracts": "Abstracts", "sentences": "Citing sentences", "notes": "Your notes on papers"}


@dataclass(frozen=True)
class Options:
    """A report is on the chosen ``pairs``, else on the ``top`` gaps, else on the whole field."""

    pairs: Sequence[tuple[str, str]] = ()
    top: int | None = None
    backtest: "Backtest | None" = None
    since: Corpus | None = None  # to say what changed; a later bundled edition has the earlier one by default
    axes: tuple[str, str] | None = None  # the facets of the matrix's rows and columns
    include: Collection[str] = ()  # of WITHHELD
    keys: str = "id"  # the style of LaTeX's citation keys
    templates: Path | None = None  # a folder whose files replace the built-in ones
    name: str = "report"  # begins the names of the files beside it
