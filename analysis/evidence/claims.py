"""Published claims, tested against the citations."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal

import msgspec
import numpy as np

from ...corpus.dates import first_day, last_day
from ...corpus.field import Claim
from ...corpus.model import Paper
from ...corpus.text import chances_checked, counted, slug
from ...kg.citations import Citation
from ..affinity.scores import affinity_figure
from ..gaps.pairs import affinities, pair_of
from ..study import Study
from .directions import Direction, citation_rows, direction, listed, unknowns

ClaimVerdict = Literal["holds", "contradicted", "open", "untestable"]
_SHOWN = 5
_FEW = 0.1  # "almost never" stands while no more than this share of the chances, and of the papers, goes against it


@dataclass(frozen=True)
class ClaimResult:
    """``summary`` is the finding in a sentence; ``evidence`` is all that was checked, in sentences."""

    claim: Claim
    verdict: ClaimVerdict
    summary: str
    evidence: tuple[str, ...]
    citations: tuple[Citation, ...] = ()  # those that contradict it
    pairs: tuple[tuple[str, str], ...] = ()  # the pairs of categories that it is about
    possible: int = 0
    checked: int = 0
    settled_by: str | None = None

    @property
    def id(self) -> str:
        return self.claim.id


def check_claims(study: Study) -> tuple[ClaimResult, ...]:
    """A verdict on each of the field's claims."""
    checks = {"silence": _silence, "ranking": _ranking, "other": _untestable}
    field = study.corpus.field
    # A claim about scores is about the field's own, whatever settings a reader is trying out.
    own = study.rescored(**msgspec.structs.asdict(field.scoring))
    return study.cached("claims", lambda: tuple(checks[claim.kind](own, claim) for claim in field.claims))


def _untestable(study: Study, claim: Claim) -> ClaimResult:
    summary = "Citations cannot test this claim, for it or against it."
    return ClaimResult(claim, "untestable", summary, (summary,), settled_by=claim.settled_by)


def _silence(study: Study, claim: Claim) -> ClaimResult:
    sides = [direction(study, claim.citing, claim.cited)]
    if claim.direction == "both":
        sides.append(direction(study, claim.cited, claim.citing))
    crossing = list({(each.citing.id, each.cited.id): each for side in sides for each in side.citations}.values())
    against = [each for each in crossing if not claim.relation or slug(each.relation or "") == slug(claim.relation)]
    possible, checked = _chances(study, claim, sides)
    outcome: ClaimVerdict = "contradicted" if against else "holds" if 0 < possible == checked else "open"
    if against:
        summary = _contradiction(study, claim, against, sides, checked)
    else:
        summary = " ".join([_no_citation(study, claim, possible, checked), *_reservations(crossing, sides)])
    evidence = [
        summary,
        *(_citation_in_words(study, each) for each in against[:_SHOWN]),
        *_other_citations(study, claim, [each for each in crossing if each not in against]),
        *(_direction_in_words(study, side) for side in sides),
        *(_one_way_context(study, claim) if claim.direction == "one-way" else ()),
        *unknowns(sides),
    ]
    pairs = sorted({(min(a, b), max(a, b)) for a, b in product(claim.citing, claim.cited) if a != b})
    settled_by = _settled_by(claim, sides) if outcome == "open" else claim.settled_by
    return ClaimResult(
        claim, outcome, summary, tuple(evidence), tuple(against), tuple(pairs), possible, checked, settled_by
    )


def _chances(study: Study, claim: Claim, sides: Sequence[Direction]) -> tuple[int, int]:
    """Both directions, with two papers that stand on both sides counted once."""
    possible, checked = sum(side.possible for side in sides), sum(side.checked for side in sides)
    shared = np.intersect1d(study.members(*claim.citing), study.members(*claim.cited))
    if len(sides) == 1 or len(shared) < 2:
        return possible, checked
    twice = direction(study, claim.citing, claim.cited, among=shared)
    return possible - twice.possible, checked - twice.checked


def _reservations(unmarked: Sequence[Citation], sides: Sequence[Direction]) -> list[str]:
    """Why a claim may be wrong although no matching citation was found."""
    sentences = []
    if unmarked:
        sentences.append(f"{counted(len(unmarked), 'citation')} not so marked may yet be of that kind.")
    if unseen := {paper.id for side in sides for paper in side.out_of_reach}:
        lack = counted(len(unseen), "paper lacks", "papers lack")
        sentences.append(f"A citation may be hidden, as {lack} the title or identifier that the lists go by.")
    return sentences


def _contradiction(
    study: Study, claim: Claim, against: Sequence[Citation], sides: Sequence[Direction], checked: int
) -> str:
    first, authors = against[0], {each.citing.id for each in against}
    more = f" (and {counted(len(against) - 1, 'more citation')})" if len(against) > 1 else ""
    sentences = [f"{first.citing.label} {_verb(first, claim)} {first.cited.label}{more}."]
    if claim.weaker:
        read = {each.paper.id for side in sides for each in side.papers if each.checked}
        rare = len(against) <= _FEW * checked and len(authors) <= max(1, _FEW * len(read))
        stands = "stands" if rare else "is in doubt too"
        sentences.append(
            f"“Never” fails on {_number(len(authors))} {_papers(len(authors))}; “{claim.weaker}” {stands}."
        )
    if all(_outsiders(study, each) for each in against):
        sentences.append("Among the survey's own papers no such citation was found.")
    return " ".join(sentences)


def _verb(citation: Citation, claim: Claim) -> str:
    return citation.relation.replace("-", " ") if claim.relation and citation.relation else "cites"


def _no_citation(study: Study, claim: Claim, possible: int, checked: int) -> str:
    if not study.members(*claim.citing).size or not study.members(*claim.cited).size:
        return "One side has no paper here, so there was no chance to cite."
    what = f"No citation marked “{claim.relation}” was found" if claim.relation else "No such citation was found"
    if not possible:
        found = f"{what}, but there was no chance of one: every paper was written too early."
    elif checked == possible:
        found = f"{what}, and {'the one chance was' if possible == 1 else f'all {possible:,} chances were'} checked."
    elif not checked:
        found = f"{what}, but {'the one chance is' if possible == 1 else f'all {possible:,} chances are'} unchecked."
    else:
        found = f"{what}, but only {checked:,} of {counted(possible, 'chance')} could be checked."
    return " ".join([found, *(_posted_before(study, claim) if claim.direction == "one-way" else ())])


def _posted_before(study: Study, claim: Claim) -> list[str]:
    citing, cited = study.papers_in(*claim.citing), study.papers_in(*claim.cited)
    earliest = min((first_day(paper.first_date) for paper in cited), default=0)
    early = sum(last_day(paper.first_date) < earliest for paper in citing)
    if not early:
        return []
    who = f"{_number(early).capitalize()} of the {_number(len(citing))} papers" if len(citing) > 1 else "The paper"
    they = "it is" if early == 1 else "they are"
    target = {1: "the one", 2: "either of the two"}.get(len(cited), f"any of the {_number(len(cited))}")
    return [f"{who} {'was' if early == 1 else 'were'} posted before {target} that {they} said not to cite."]


def _one_way_context(study: Study, claim: Claim) -> list[str]:
    sentences = []
    rows = citation_rows(study, study.members(*claim.cited), study.members(*claim.citing))
    if len(rows):
        shown = [study.citations[row] for row in rows[:_SHOWN]]
        examples = "; ".join(f"{each.citing.label} cites {each.cited.label}" for each in shown)
        count = counted(len(rows), "citation runs", "citations run")
        sentences.append(f"{count} the other way, which the claim is not about: {examples}.")
    return sentences


def _direction_in_words(study: Study, side: Direction) -> str:
    citing, cited = (listed([study.corpus.category(name).label for name in ids]) for ids in (side.citing, side.cited))
    start = f"From {citing} ({counted(len(side.papers), 'paper')}) to {cited}"
    if not side.possible:
        return f"{start}: there was no chance to cite."
    chances = chances_checked(side.checked, side.possible)
    return f"{start}: {counted(len(side.citations), 'citation')}, with {chances}."


def _citation_in_words(study: Study, citation: Citation) -> str:
    relation = f", marked “{citation.relation}”" if citation.relation else ""
    where = citation.where or (citation.entry_number and f"entry {citation.entry_number} of its reference list")
    sentence = (
        f"{citation.citing.label_and_id} cites {citation.cited.label_and_id}{relation}{f' ({where})' if where else ''}."
    )
    for paper in _outsiders(study, citation):
        sentence += f" {paper.label} is not one of the survey's papers."
    return sentence


def _other_citations(study: Study, claim: Claim, others: Sequence[Citation]) -> list[str]:
    if not others:
        return []
    examples = "; ".join(f"{each.citing.label} cites {each.cited.label}" for each in others[:_SHOWN])
    count = counted(len(others), "other citation crosses", "other citations cross")
    return [f"{count} between the two sides without being marked “{claim.relation}”: {examples}."]


def _outsiders(study: Study, citation: Citation) -> list[Paper]:
    """The papers of a citation that the author of the claims did not cover."""
    credit = study.corpus.field.credit
    covered = credit.papers if credit else ()
    return [paper for paper in (citation.citing, citation.cited) if covered and paper.id not in covered]


def _settled_by(claim: Claim, sides: Sequence[Direction]) -> str | None:
    unread = {each.paper.id: each.paper.label_and_id for side in sides for each in side.unread}
    if not unread:
        return claim.settled_by
    lists = f"the reference list{'s' if len(unread) > 1 else ''} of {listed(list(unread.values()))}"
    return f"{claim.settled_by} For the citations: add {lists}." if claim.settled_by else f"Add {lists}."


def _ranking(study: Study, claim: Claim) -> ClaimResult:
    scores = affinities(study)[np.triu_indices(len(study.categories), 1)]
    top = claim.top or max(1, len(scores) // 10)
    pairs = [pair_of(study, *names) for names in claim.pairs]
    ids = tuple((pair.a, pair.b) for pair in pairs)
    if not np.ptp(scores):
        summary = "No pair scores higher than another here, so there is no ranking to test."
        return ClaimResult(claim, "open", summary, (summary,), pairs=ids, settled_by=claim.settled_by)
    higher = [int((scores > pair.affinity).sum()) for pair in pairs]
    # Pairs that have nothing in common all tie, and few may score higher.
    inside = sum(number < top and pair.affinity > 0 for pair, number in zip(pairs, higher, strict=True))
    meaning = f"the top {top:,} of {counted(len(scores), 'pair')}" + ("" if claim.top else " (we take the top tenth)")
    who = "None" if not inside else "All" if inside == len(pairs) else _number(inside).capitalize()
    start = f"{who} of the {_number(len(pairs))} pairs {'are' if inside > 1 else 'is'}"
    summary = f"{start if len(pairs) > 1 else 'The pair is' if inside else 'The pair is not'} in {meaning}."
    evidence = [summary]
    for pair, number in zip(pairs, higher, strict=True):
        names = " with ".join(study.corpus.category(name).label for name in (pair.a, pair.b))
        state = f"linked by {counted(pair.citations, 'citation')}" if pair.citations else pair.status.replace("-", " ")
        evidence.append(
            f"{names} scores {affinity_figure(pair.affinity)}, "
            f"and {counted(number, 'pair scores', 'pairs score') if number else 'no pair scores'} higher. "
            f"It is {state}, with {chances_checked(pair.checked, pair.possible)}."
        )
    outcome: ClaimVerdict = "holds" if inside == len(pairs) else "contradicted"
    return ClaimResult(claim, outcome, summary, tuple(evidence), pairs=ids, settled_by=claim.settled_by)


def _papers(number: int) -> str:
    return "paper" if number == 1 else "papers"


def _number(number: int) -> str:
    small = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
    return small[number] if number < len(small) else f"{number:,}"
