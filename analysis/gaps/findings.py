"""What can be said of a field, strongest first: its camps, then the similar pairs that fall short, each graded."""

from dataclasses import asdict, dataclass
from typing import Any, Literal, get_args

import numpy as np

from ...corpus.progress import Progress, unwatched
from ..evidence.outside_check import outside_check
from ..stats.fragmentation import check_fragmentation
from ..stats.null_model import has_enough_categories
from ..stats.significance import LEVEL
from ..study import Study, per_settings
from ..wording import findings as words
from ..wording.checks import OUTSIDE
from ..wording.pairs import pair_records
from .camps import Camp, find_camps
from .checks import UNTRIED, Check, check_pairs
from .coverage import FEW_PAIRS
from .pair_table import dismissals, pair_table
from .pairs import Pair, pair_of, pairs_where

Grade = Literal["firm", "suggestive", "thin", "explained"]


@dataclass(frozen=True)
class PairFinding:
    """A similar pair, by ids with ``a < b``, that has fewer citations than expected. The figures are its ``Pair``'s."""

    a: str
    b: str
    grade: Grade
    citations: int
    expected: float
    p_value: float | None
    q_value: float | None
    affinity: float
    checks: tuple[Check, ...]
    sentence: str
    would_settle: str
    pair: Pair


@dataclass(frozen=True)
class Findings:
    camps: tuple[Camp, ...]
    pairs: tuple[PairFinding, ...]  # by grade, then by p-value; thin ones by affinity
    summary: str
    whole_field: str  # what the two tests of fragmentation say; empty where neither can tell
    caveats: tuple[str, ...]
    too_few: bool  # citations, to test more than a few pairs

    @property
    def leads_in_view(self) -> bool:
        """Whether the pairs too thin to tell are the most that can be said, and so are shown first."""
        return self.too_few or not self.graded("firm", "suggestive")

    def graded(self, *grades: Grade) -> tuple[PairFinding, ...]:
        return tuple(each for each in self.pairs if each.grade in grades)


@per_settings
def find_findings(study: Study, *, progress: Progress = unwatched) -> Findings:
    """The field's camps and its pairs that fall short. The slow parts are cached on disk."""
    pairs, table = graded_pairs(study, progress), pair_table(study)
    camps = study.cached(Camp, lambda: study.stored("camps", tuple[Camp, ...], lambda: _camps(study, progress)))
    tested = int((table.alike & np.isfinite(table.tests.q_value)).sum())
    too_few = tested <= min(FEW_PAIRS, int(table.alike.sum()) / 2) and all(each.grade != "firm" for each in pairs)
    summary = words.summary(study, len(camps), [each.grade for each in pairs], tested, too_few)
    whole_field = study.stored("whole-field", str, lambda: _whole_field(study), repr(study.scoring))
    return Findings(camps, pairs, summary, whole_field, words.caveats(study), too_few)


def graded_pairs(study: Study, progress: Progress = unwatched) -> tuple[PairFinding, ...]:
    progress(words.FITTING, 0, len(study.corpus.papers))
    table, testable = pair_table(study), has_enough_categories(study)
    citations = study.counts.citations.both[table.a, table.b]
    open_to_test = table.alike & ~dismissals(study)
    enough = (table.expected >= study.scoring.min_expected) & (table.expected > 0)
    short = pairs_where(study, open_to_test & enough & (citations <= table.expected / 2))
    checks = study.stored(
        "checks",
        list[tuple[Check, ...]],
        lambda: check_pairs(study, short, progress),
        repr((study.scoring, [(pair.a, pair.b) for pair in short])),
    )
    tried = [_finding(study, pair, own) for pair, own in zip(short, checks, strict=True)]
    thin = pairs_where(study, open_to_test & table.ranking.gap & ~(enough & testable))
    return tuple(sorted([*tried, *(_finding(study, pair, UNTRIED) for pair in thin)], key=_order))


def finding_of(study: Study, a: str, b: str) -> PairFinding | None:
    """The finding about two categories, given by id or name in either order, if there is one."""
    pair = pair_of(study, a, b)
    return next((each for each in find_findings(study).pairs if (each.a, each.b) == (pair.a, pair.b)), None)


def findings_record(study: Study) -> dict[str, Any]:
    """The JSON of ``litgap findings``."""
    found = find_findings(study)
    records = pair_records(study, [each.pair for each in found.pairs])
    pairs = [
        record
        | {name: getattr(each, name) for name in ("grade", "sentence", "would_settle")}
        | {"checks": [vars(check) for check in each.checks]}
        for record, each in zip(records, found.pairs, strict=True)
    ]
    return vars(found) | {"camps": list(map(asdict, found.camps)), "pairs": pairs}


def _camps(study: Study, progress: Progress) -> tuple[Camp, ...]:
    return find_camps(study, progress=progress)


def _whole_field(study: Study) -> str:
    result = check_fragmentation(study)
    return "" if all(test.answer == "cannot tell" for test in result.tests) else result.sentence


def _finding(study: Study, pair: Pair, checks: tuple[Check, ...]) -> PairFinding:
    is_thin = checks is UNTRIED
    if outside := outside_check(study.corpus, pair.a, pair.b):
        checks = (*checks, Check(OUTSIDE, outside.passed, outside.detail))
    fell = next((check for check in checks if check.passed is False), None)
    significant = pair.q_value is not None and pair.q_value < LEVEL
    grade: Grade = "explained" if fell else "thin" if is_thin else "firm" if significant else "suggestive"
    said = (words.pair_sentence(study, pair, grade, fell), words.would_settle(study, pair, grade, fell))
    figures = (pair.citations, pair.expected, pair.p_value, pair.q_value, pair.affinity)
    return PairFinding(pair.a, pair.b, grade, *figures, checks, *said, pair)


def _order(finding: PairFinding) -> tuple[int, float, float]:
    rank = get_args(Grade).index(finding.grade)
    if finding.grade == "thin" or finding.p_value is None:
        return rank, 1, -finding.affinity
    return rank, finding.p_value, finding.citations - finding.expected
