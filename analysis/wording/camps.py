"""A camp in words."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...corpus.text import counted, listed

if TYPE_CHECKING:
    from ..gaps.camps import Camp


def camp_sentence(camp: "Camp", papers: int) -> str:
    return (
        f"Among these {papers:,} papers, the {len(camp.papers):,} on “{camp.name}” are a camp: in the half of the "
        f"reference lists that was held back, they have {counted(camp.citations, 'citation')} with the rest, where "
        f"dates, totals and the usual liking for one's own topic predict {camp.expected:,.0f}."
    )


def camps_summary(camps: "Sequence[Camp]", papers: int) -> str:
    named = listed([f"“{camp.name}” ({len(camp.papers):,})" for camp in camps])
    if len(camps) == 1:
        return f"Among these {papers:,} papers, one camp stands apart from the rest: {named}."
    return f"These {papers:,} papers fall into {len(camps)} camps: {named}." if camps else ""
