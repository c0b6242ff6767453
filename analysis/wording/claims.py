"""The tests of claims, in words. The first sentence of the evidence is its summary."""

from collections.abc import Iterator

from ...corpus.field import Claim
from ...corpus.model import Paper
from ...corpus.text import chances_checked, counted, listed
from ...kg.citations import Citation
from ..evidence.claim_checks import Ranking, Silence
from ..study import Study
from .census import unknowns
from .labels import affinity_figure

UNTESTABLE = "Citations cannot test this claim, for it or against it."
_SHOWN, _READ_SHOWN = 5, 10


def silence_evidence(study: Study, claim: Claim, found: Silence) -> tuple[str, ...]:
    sentences = [" ".join((_contradiction if found.against else _no_citation)(study, claim, found))]
    sentences += [_citation(study, each) for each in found.against[:_SHOWN]]
    if marked := [each for each in found.others if each.relation]:
        count = counted(len(marked), "citation that crosses was", "citations that cross were")
        examples = "; ".join(f"{_link(each, each.relation)}{_place(each)}" for each in marked[:_READ_SHOWN])
        sentences.append(f"{count} read and marked as other than “{claim.relation}”: {examples}.")
    if unmarked := [each for each in found.others if not each.relation]:
        count = counted(len(unmarked), "other citation crosses", "other citations cross")
        examples = "; ".join(f"{_link(each)}{_place(each)}" for each in unmarked[:_SHOWN])
        sentences.append(f"{count} between the two sides without being marked “{claim.relation}”: {examples}.")
    for side in found.sides:
        citing, cited = (listed([study.corpus.category(id).label for id in ids]) for ids in (side.citing, side.cited))
        taken = f"{counted(len(side.citations), 'citation')}, with {chances_checked(side.checked, side.possible)}"
        start = f"From {citing} ({counted(len(side.papers), 'paper')}) to {cited}"
        sentences.append(f"{start}: {taken if side.possible else 'there was no chance to cite'}.")
    if found.reverse:
        count = counted(len(found.reverse), "citation runs", "citations run")
        examples = "; ".join(map(_link, found.reverse[:_SHOWN]))
        sentences.append(f"{count} the other way, which the claim is not about: {examples}.")
    return (*sentences, *unknowns(found.sides))


def _contradiction(study: Study, claim: Claim, found: Silence) -> Iterator[str]:
    first, *rest = found.against
    more = f" (and {counted(len(rest), 'more citation')})" if rest else ""
    yield f"{_link(first, claim.relation and first.relation)}{more}."
    if claim.weaker:
        papers = len({each.citing.id for each in found.against})
        stands = "stands" if found.rare else "is in doubt too"
        yield f"“Never” fails on {_number(papers)} paper{'s' * (papers > 1)}; “{claim.weaker}” {stands}."
    if all(_outsiders(study, each) for each in found.against):
        yield "Among the survey's own papers no such citation was found."


def _no_citation(study: Study, claim: Claim, found: Silence) -> Iterator[str]:
    possible, checked, early = found.possible, found.checked, found.too_early
    citing, cited = len(study.members(*claim.citing)), len(study.members(*claim.cited))
    what = f"No citation marked “{claim.relation}” was found" if claim.relation else "No such citation was found"
    if not citing or not cited:
        yield "One side has no paper here, so there was no chance to cite."
    elif not possible:
        yield f"{what}, but there was no chance of one: every paper was written too early."
    elif checked == possible:
        yield f"{what}, and {'the one chance was' if possible == 1 else f'all {possible:,} chances were'} checked."
    elif not checked:
        yield f"{what}, but {'the one chance is' if possible == 1 else f'all {possible:,} chances are'} unchecked."
    else:
        yield f"{what}, but only {checked:,} of {counted(possible, 'chance')} could be checked."
    if early:
        who = f"{_number(early).capitalize()} of the {_number(citing)} papers" if citing > 1 else "The paper"
        was, they = ("was", "it is") if early == 1 else ("were", "they are")
        target = {1: "the one", 2: "either of the two"}.get(cited, f"any of the {_number(cited)}")
        yield f"{who} {was} posted before {target} that {they} said not to cite."
    if marked := sum(bool(each.relation) for each in found.others):
        yield f"{counted(marked, 'citation that crosses was', 'citations that cross were')} read, and did not count."
    if unmarked := len(found.others) - marked:
        yield f"{counted(unmarked, 'citation')} not so marked may yet be of that kind."
    if unseen := {paper.id for side in found.sides for paper in side.out_of_reach}:
        lack = counted(len(unseen), "paper lacks", "papers lack")
        yield f"A citation may be hidden, as {lack} the title or identifier that the lists go by."


def _citation(study: Study, citation: Citation) -> str:
    relation = f", marked “{citation.relation}”" if citation.relation else ""
    place = _place(citation) or (f" (entry {citation.entry_number} of its reference list)" if citation.entry else "")
    outsiders = (f" {paper.label} is not one of the survey's papers." for paper in _outsiders(study, citation))
    return f"{citation.citing.label_and_id} cites {citation.cited.label_and_id}{relation}{place}.{''.join(outsiders)}"


def _link(citation: Citation, relation: str | None = None) -> str:
    return f"{citation.citing.label} {(relation or 'cites').replace('-', ' ')} {citation.cited.label}"


def _place(citation: Citation) -> str:
    """Where in the citing paper to look, and who marked the citation, in brackets."""
    sections = list(filter(None, citation.sections))
    parts = (citation.where or (f"in {listed(sections, 4)}" if sections else None), citation.by)
    return f" ({', '.join(filter(None, parts))})" if any(parts) else ""


def _outsiders(study: Study, citation: Citation) -> list[Paper]:
    """The papers of a citation that the author of the claims did not cover."""
    covered = credit.papers if (credit := study.corpus.field.credit) else ()
    return [paper for paper in (citation.citing, citation.cited) if covered and paper.id not in covered]


def settled_by(claim: Claim, found: Silence) -> str | None:
    unread = {each.paper.id: each.paper.label_and_id for side in found.sides for each in side.unread}
    if found.verdict != "open" or not unread:
        return claim.settled_by
    lists = f"the reference list{'s' if len(unread) > 1 else ''} of {listed(list(unread.values()))}"
    return f"{claim.settled_by} For the citations: add {lists}." if claim.settled_by else f"Add {lists}."


def ranking_evidence(study: Study, claim: Claim, found: Ranking) -> tuple[str, ...]:
    if found.verdict == "open":
        return ("No pair scores higher than another here, so there is no ranking to test.",)
    inside, named = found.inside, len(found.higher)
    top = f"the top {found.top:,} of {counted(found.pairs, 'pair')}" + ("" if claim.top else " (we take the top tenth)")
    who = "None" if not inside else "All" if inside == named else _number(inside).capitalize()
    start = f"{who} of the {_number(named)} pairs {'are' if inside > 1 else 'is'}"
    sentences = [f"{start if named > 1 else 'The pair is' if inside else 'The pair is not'} in {top}."]
    for pair, higher in found.higher:
        names = " with ".join(study.corpus.category(name).label for name in (pair.a, pair.b))
        state = f"linked by {counted(pair.citations, 'citation')}" if pair.citations else pair.status.replace("-", " ")
        sentences.append(
            f"{names} scores {affinity_figure(pair.affinity)}, "
            f"and {counted(higher, 'pair scores', 'pairs score') if higher else 'no pair scores'} higher. "
            f"It is {state}, with {chances_checked(pair.checked, pair.possible)}."
        )
    return tuple(sentences)


def _number(number: int) -> str:
    small = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
    return small[number] if number < len(small) else f"{number:,}"
