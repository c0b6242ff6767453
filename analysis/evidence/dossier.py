"""Everything about one pair, verdict first: what the command line, the app and the report all show."""

from dataclasses import dataclass
from functools import cached_property

from ...corpus.field import Category
from ..affinity.agreement import PairAgreement, pair_agreement
from ..affinity.interface import Likeness
from ..affinity.scores import likeness
from ..gaps.checks import UNTRIED, Check
from ..gaps.findings import PairFinding, finding_of
from ..gaps.pairs import Pair, pair_of
from ..gaps.recheck import Recheck, recheck
from ..stats.robustness import GapRobustness, check_robustness
from ..study import Study
from ..wording.dossier import beyond_the_corpus, pair_headline
from ..wording.labels import affinity_figure
from ..wording.pairs import chance_sentence, gap_sentence
from .bridges import Bridges, find_bridges
from .claims import ClaimResult, check_claims
from .directions import Evidence, pair_evidence


@dataclass(frozen=True)
class Answer:
    """One of a reviewer's questions, answered in plain words."""

    question: str
    text: str


@dataclass(frozen=True, eq=False)
class Dossier:
    """Each part is worked out when first asked for. ``scrutiny`` can take seconds on a large corpus."""

    study: Study
    pair: Pair

    @property
    def a(self) -> Category:
        return self.study.categories[self.study.columns[self.pair.a]]

    @property
    def b(self) -> Category:
        return self.study.categories[self.study.columns[self.pair.b]]

    @property
    def finding(self) -> PairFinding | None:
        """Its grade and checks, if it is a similar pair that falls short."""
        return finding_of(self.study, self.pair.a, self.pair.b)

    @property
    def checks(self) -> tuple[Check, ...]:
        """Those of its finding that were tried: none of those in ``UNTRIED`` can be on a thin pair."""
        return tuple(each for each in self.finding.checks if each not in UNTRIED) if self.finding else ()

    @property
    def verdict(self) -> str:
        """In a few words, whether this is a finding and how far to trust it."""
        return pair_headline(self.pair, self.finding)

    @property
    def sentence(self) -> str:
        """Fit to paste into a paper."""
        return found.sentence if (found := self.finding) else gap_sentence(self.study, self.pair)

    @cached_property
    def evidence(self) -> Evidence:
        return pair_evidence(self.study, self.pair.a, self.pair.b)

    @cached_property
    def likeness(self) -> Likeness:
        return likeness(self.study, self.pair.a, self.pair.b)

    @cached_property
    def recheck(self) -> Recheck | None:
        return None if self.pair.citations else recheck(self.study, self.pair.a, self.pair.b)

    @property
    def bridges(self) -> Bridges:
        return find_bridges(self.study, self.pair.a, self.pair.b)

    @property
    def robustness(self) -> GapRobustness | None:
        return check_robustness(self.study).of(self.pair.a, self.pair.b) if self.pair.rank else None

    @cached_property
    def agreement(self) -> PairAgreement:
        return pair_agreement(self.study, self.pair.a, self.pair.b)

    @property
    def claims(self) -> tuple[ClaimResult, ...]:
        """The published claims that are about this pair."""
        return tuple(each for each in check_claims(self.study) if (self.pair.a, self.pair.b) in each.pairs)

    @cached_property
    def answers(self) -> tuple[Answer, ...]:
        """The questions that are quick to answer."""
        pair = self.pair
        read = (
            "Every list that bears on this pair was read in full." if pair.possible else "No list bears on this pair."
        )
        unknown = " ".join(self.evidence.unknowns) or read
        answers = [
            Answer(
                "How alike are they?", f"Their affinity is {affinity_figure(pair.affinity)}. {self.likeness.sentence}"
            ),
            Answer("What is unknown?", unknown),
            Answer(
                "Is it more than chance?" if pair.citations else "Is the silence surprising?",
                chance_sentence(self.study, pair),
            ),
        ]
        if self.recheck:
            answers.append(Answer("Did authors just leave out the keyword?", self.recheck.sentence))
        return tuple(answers)

    @cached_property
    def scrutiny(self) -> tuple[Answer, ...]:
        """The questions that take longer."""
        answers = [Answer("Do the affinities agree?", self.agreement.sentence)]
        if self.robustness:
            answers.insert(0, Answer("Does it depend on one coding or one paper?", self.robustness.sentence))
        if not self.pair.citations:
            answers.append(Answer("Is it only this corpus?", beyond_the_corpus(self.bridges)))
        return tuple(answers)


def dossier(study: Study, a: str, b: str) -> Dossier:
    """All that litgap can say about two categories, given by id or name in either order."""
    pair = pair_of(study, a, b)
    return study.cached(("dossier", pair.a, pair.b, repr(study.scoring)), lambda: Dossier(study, pair))
