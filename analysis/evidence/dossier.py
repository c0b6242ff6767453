"""Everything about one pair, verdict first: what the command line, the app and the report all show."""

from dataclasses import dataclass
from functools import cached_property

from ...corpus.field import Category
from ...corpus.text import counted
from ..affinity.agreement import PairAgreement, pair_agreement
from ..affinity.scores import Likeness, affinity_figure, likeness
from ..gaps.pairs import Pair, find_gaps, pair_of
from ..gaps.recheck import Recheck, recheck
from ..stats.robustness import GapRobustness, check_robustness
from ..study import Study
from ..wording.pairs import chance_sentence, gap_sentence
from .bridges import Bridges, find_bridges
from .claims import ClaimResult, check_claims
from .directions import Evidence, listed, pair_evidence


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
    def verdict(self) -> str:
        """In a few words, whether this is a gap and how far to trust it."""
        pair = self.pair
        if pair.citations:
            return f"{'Under-cited' if pair.under_cited else 'No gap'}: linked by {counted(pair.citations, 'citation')}"
        if not pair.gap:
            return f"No gap: {_why_no_gap(pair)}"
        if pair.dismissed:
            return "A gap that was dismissed"
        if pair.thin:
            return "A possible gap, with too little evidence"
        rank = f"Gap {pair.rank:,} of {len(find_gaps(self.study)):,}"
        if pair.may_hide_citations:
            return f"{rank}: no citation was recognised"
        return f"{rank}: {'silent, with every chance checked' if pair.status == 'silent' else 'not fully checked'}"

    @property
    def sentence(self) -> str:
        """Fit to paste into a paper."""
        return gap_sentence(self.study, self.pair)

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
            Answer("Is it more than chance?" if pair.citations else "Is the silence surprising?", self._chance),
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
            answers.append(Answer("Is it only this corpus?", self._beyond_the_corpus))
        return tuple(answers)

    @property
    def _chance(self) -> str:
        return chance_sentence(self.study, self.pair)

    @property
    def _beyond_the_corpus(self) -> str:
        found = self.bridges
        if found.counter_evidence:
            works = counted(found.counter_evidence_count, "outside work")
            examples = listed([f"“{each.work.name}”" for each in found.counter_evidence[:2]])
            signs = f"It may be: one side cites {works} that may belong to the other's topic, such as {examples}."
        else:
            signs = "No outside work that one side cites was recognised as the other's, which does not rule one out."
        if not found.cite_both:
            return signs
        papers = counted(found.cite_both_count, "paper here cites", "papers here cite")
        lead = ", such as" if found.cite_both_count > 1 else ":"
        return f"{signs} {papers} both sides{lead} {found.cite_both[0].paper.label}."


def dossier(study: Study, a: str, b: str) -> Dossier:
    """All that litgap can say about two categories, given by id or name in either order."""
    pair = pair_of(study, a, b)
    return study.cached(("dossier", pair.a, pair.b, repr(study.scoring)), lambda: Dossier(study, pair))


def _why_no_gap(pair: Pair) -> str:
    if pair.shared_papers:
        return f"they share {counted(pair.shared_papers, 'paper')}"
    if pair.joined_on_recheck:
        return "papers with these terms in their titles or keywords join them"
    if not pair.possible:
        return "neither had a chance to cite the other"
    joins = "no citation joins them" if pair.status == "silent" else "no known citation joins them"
    return f"{joins}, but {'how alike they are is unknown' if pair.unscored else 'they are not alike enough'}"
