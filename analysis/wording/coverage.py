"""What the data leaves out, and what to do about it, in words."""

from ...corpus.errors import Remedy
from ...corpus.text import counted

LATER_DATE = "Choose a later date."
ADD_PAPERS = Remedy("Add some.", "add")
MAKE_CATEGORIES = Remedy("Make categories from the papers' text or keywords.", "categorise")
WIDEN = Remedy("Make fewer, larger categories, or place more papers.", "categorise", "suggest")
EXPORT_REFERENCES = Remedy(
    "Export the papers again with their whole reference lists (Web of Science: “Full Record and Cited References”; "
    "Scopus: tick “Include references”, and untick “Truncate to optimize for Excel”) and add that file, or look the "
    "lists up.",
    "fetch",
)
EXPORT_MORE = Remedy(
    "Export more of the same field, with references: all years and every page of the search, then the papers that "
    "cite these. Fewer, larger categories help too, as does adding the much-cited works.",
    "missing",
)


def share(part: int, whole: int, noun: str) -> str:
    if part == whole:
        return f"{'all' if whole > 1 else 'the'} {counted(whole, noun)}"
    percent = min(99, max(1, round(100 * part / whole))) if part else 0
    return f"{part:,} of {counted(whole, noun)} ({percent}%)"


def covers(categorised: int, papers: int, covered: int, citations: int) -> str:
    links = f" and {share(covered, citations, 'citation')}" if citations else ""
    return f"The categories cover {share(categorised, papers, 'paper')}{links}."


def no_papers(as_of: str | None) -> str:
    return f"No paper was public by {as_of}." if as_of else "The corpus has no papers."


def no_categories(filled: int) -> str:
    return f"A gap lies between two categories, and the papers are in {'only one' if filled else 'none'}."


def no_lists(papers: int) -> str:
    cite = counted(papers, "paper cites", "papers cite")
    return f"No reference list has been read, so what the {cite} is unknown and no gap can be confirmed."


def no_affinity(name: str) -> str:
    return f"Fewer than two categories can be scored by {name}, so no pair is known to be alike."


def too_narrow(covered: int, citations: int) -> str:
    return f"The categories are too narrow to show a gap: they cover {share(covered, citations, 'citation')}."


def too_sparse(papers: int, citations: int) -> str:
    return (
        f"The citations are too sparse to show a gap: the {counted(papers, 'paper')} cite each other "
        f"{counted(citations, 'time')} ({citations / papers:.1f} a paper)."
    )


def too_little_expected(least: float, enough: int, pairs: int) -> str:
    how_many = f"does for {f'only {enough:,}' if enough else 'none'} of the {pairs:,} pairs"
    return (
        f" Silence means little unless chance predicts {least:g} citations or more, and it "
        f"{how_many if pairs > 1 else 'does not for the one pair'} that could be a gap."
    )


def lists_unread(unread: int) -> str:
    return f" Of the reference lists, {unread:,} are missing or may be cut short."


def list_at_stake(gaps: int, settles: int) -> str:
    alone = f"would settle {f'{settles:,}' if settles else 'none'} alone"
    return f"It bears on {counted(gaps, 'open gap')}, and {alone}." if gaps else "It bears on no open gap."


def on_recheck(added: int, shared: int, citations: int) -> str:
    if not added:
        return "No other paper has either term in its title or in a longer keyword, so nothing changes."
    found = [
        *([f"{counted(citations, 'citation joins', 'citations join')} the pair"] if citations else []),
        *([f"{counted(shared, 'paper is', 'papers are')} on both sides"] if shared else []),
    ]
    outcome = " and ".join(found) or "still no citation or paper joins the pair"
    further = counted(added, "paper that has", "papers that have")
    return f"With the {further} a term only in the title or in a longer keyword, {outcome}."
