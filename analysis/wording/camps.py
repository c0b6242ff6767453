"""A camp in words."""

from typing import TYPE_CHECKING

from ...corpus.text import counted

if TYPE_CHECKING:
    from ..gaps.camps import Camp


def camp_sentence(camp: "Camp", papers: int) -> str:
    return (
        f"Among these {papers:,} papers, the {len(camp.papers):,} on “{camp.name}” are a camp: in the half of the "
        f"reference lists that was held back, they have {counted(camp.citations, 'citation')} with the rest, where "
        f"dates, totals and the usual liking for one's own topic predict {camp.expected:,.0f}."
    )
