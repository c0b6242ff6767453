"""What became of an earlier edition's claims and gaps, in words."""

from collections import Counter
from collections.abc import Sequence

from ...corpus.field import Claim
from ...corpus.text import chances_checked, counted, listed
from ..gaps.pairs import Pair
from .labels import amount


def claims_summary(verdicts: Sequence[tuple[Claim, str, str]], papers_then: int, papers_now: int) -> str:
    """Each claim comes with its verdict then and now."""
    if not verdicts:
        return ""
    start = f"From {papers_then:,} papers to {papers_now:,}"
    if changed := [f"{claim.id} went from {then} to {now}" for claim, then, now in verdicts if then != now]:
        return f"{start}, {listed(changed)}.{' No other verdict changed.' * (len(changed) < len(verdicts))}"
    states = [f"{count} {_is(verdict, count)}" for verdict, count in Counter(now for _, _, now in verdicts).items()]
    return f"{start}, no verdict changed: of the {counted(len(verdicts), 'claim')}, {listed(states)}."


def _is(verdict: str, count: int) -> str:
    if verdict == "holds":
        return verdict if count == 1 else "hold"
    return f"{'is' if count == 1 else 'are'} {verdict}"


def pairs_summary(now: Sequence[Pair | None], papers_then: int, papers_now: int) -> str:
    """A citation does not close a gap, nor does silence prove one, so both are set against what is expected."""
    if not now:
        return f"Among the earlier {counted(papers_then, 'paper')}, no similar pair was without a citation."
    pairs = [pair for pair in now if pair]
    linked, uncited = [pair for pair in pairs if pair.citations], [pair for pair in pairs if not pair.citations]
    sentences = [
        f"Among the earlier {counted(papers_then, 'paper')}, {counted(len(now), 'similar pair')} had no citation.",
        f"Among these {papers_now:,}, {counted(len(linked), 'of them has', 'of them have')} some and "
        f"{counted(len(uncited), 'has', 'have')} none.",
    ]
    if pairs:
        found, expected = sum(pair.citations for pair in pairs), sum(pair.expected for pair in pairs)
        together = f"Together they have {counted(found, 'citation')}, where chance predicts {amount(expected)}"
        sentences.append(together + (", but they were picked for having none." if found < expected else "."))
        fewer, small = (
            sum(pair.verdict in kinds for pair in pairs) for kinds in (("fewer",), ("too-small", "untestable"))
        )
        who = counted(fewer, "pair has", "pairs have") if fewer else "No pair has"
        sentences.append(
            f"{who} significantly fewer than expected"
            + (f", and {counted(small, 'is', 'are')} still too small to tell." if small else ".")
        )
    if gone := len(now) - len(pairs):
        sentences.append(f"{counted(gone, 'pair has', 'pairs have')} lost a category.")
    return " ".join(sentences)


def pair_now(pair: Pair | None) -> str:
    if not pair:
        return "One of its categories is gone"
    found = counted(pair.citations, "citation") if pair.citations else "No citation"
    return f"{found}, {amount(pair.expected)} expected; {chances_checked(pair.checked, pair.possible)}"
