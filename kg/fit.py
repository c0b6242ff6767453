"""Whether what a reference entry says beside a title or an identifier fits a paper."""

from ..corpus.identity.resemblance import (
    any_author_named,
    initials_differ,
    is_one_page,
    is_one_source,
    name_words,
    names_author,
    overlap,
    volume_key,
    words_of_names,
)
from ..corpus.identity.versions import is_preprint_doi, publisher_dois, values_of, years_of
from ..corpus.model import Entry, Paper
from ..corpus.readers.names import author_of
from ..corpus.text import title_key


def year_fits(entry: Entry, paper: Paper, slack: int = 1) -> bool | None:
    """None where either has no year. A paper is cited under any year from its first date to its publication."""
    if entry.year is None:
        return None
    if entry.year == paper.year:
        return True
    years = years_of(paper)
    return years and years[0] - slack <= entry.year <= years[1] + slack


def is_misdated(entry: Entry, paper: Paper) -> bool:
    """The right volume and page excuse a wrong year: a paper can be online for years before it is in print."""
    return year_fits(entry, paper) is False and not (volume_fits(entry, paper) and page_fits(entry, paper))


def author_fits(entry: Entry, paper: Paper) -> bool | None:
    """Whether the entry names any of the paper's authors. None where either names nobody."""
    if not paper.authors:
        return None
    if entry.authors and names_author(name_words(entry.authors[0]), paper.authors[0]):
        return True
    if entry.authors and any_author_named(words_of_names(entry.authors[:60]), paper.authors):
        return True
    # Authors are easily misread, so the reference as it stood has the last word.
    if entry.text and any_author_named(name_words(_without_title(entry)), paper.authors[:3]):
        return True
    return False if entry.authors else None


def _without_title(entry: Entry) -> str:
    text = entry.text or ""
    return (text.replace(entry.title, " ") if entry.authors and entry.title else text)[:1000]


def first_author_fits(entry: Entry, paper: Paper) -> bool:
    if not entry.authors or not paper.authors or not names_author(name_words(entry.authors[0]), paper.authors[0]):
        return False
    written = author_of(entry.authors[0])
    return not written or not initials_differ(written, paper.authors[0])


def volume_fits(entry: Entry, paper: Paper) -> bool | None:
    return volume_key(entry.volume) == volume_key(paper.volume) if entry.volume and paper.volume else None


def page_fits(entry: Entry, paper: Paper) -> bool | None:
    return is_one_page(entry.page, paper.pages)


def source_fits(entry: Entry, paper: Paper) -> bool:
    return bool(entry.venue and paper.venue and is_one_source(entry.venue, paper.venue))


def title_overlap(entry: Entry, paper: Paper) -> float:
    """How much of one of the paper's titles the entry holds, from 0 to 1."""
    said = [text for text in (entry.title, entry.text) if text]
    return max((overlap(title, text) for title in (paper.title, *paper.other_titles) for text in said), default=0.0)


def is_another_work(entry: Entry, paper: Paper) -> bool:
    """Whether the entry's own identifier, or its place in print, shows it to be a namesake of the paper."""
    if entry.arxiv and paper.arxiv and entry.arxiv not in values_of(paper, "arxiv"):
        return True
    volume, page = volume_fits(entry, paper), page_fits(entry, paper)
    if volume and page:
        return False  # a paper may have two DOIs
    if entry.doi and not is_preprint_doi(entry.doi) and (own := publisher_dois(paper)):
        return not any(_is_damaged(entry.doi, doi) for doi in own)
    if volume is False or (page is False and not paper.volume):
        return (page is False or entry.year != paper.year) and bool(entry.venue) and not source_fits(entry, paper)
    return False


def _is_damaged(written: str, doi: str) -> bool:
    """A line break cuts a DOI short, drops its hyphen, or joins the next word to it."""
    ours, theirs = title_key(written), title_key(doi)
    if ours.startswith(theirs):
        return not ours[len(theirs) :][:1].isdigit()
    return theirs.startswith(ours) and not (doi.startswith(written) and doi[len(written) - 1 :][:2].isdigit())


def is_contradicted(entry: Entry, paper: Paper) -> bool:
    """Whether both the title and the authors beside an identifier are plainly those of another work."""
    if not entry.title or not paper.title or entry.title == paper.title or not entry.authors:
        return False
    return author_fits(entry, paper) is False and title_overlap(entry, paper) < 0.5


def closeness(entry: Entry, paper: Paper) -> int:
    """For choosing among papers that all fit. Each fact counts for or against."""
    facts = (
        (4, title_key(entry.title) == title_key(paper.title) if entry.title and paper.title else None),
        (3, page_fits(entry, paper)),
        (2, volume_fits(entry, paper)),
        (2, first_author_fits(entry, paper) if entry.authors and paper.authors else None),
        (2, entry.year == paper.year if entry.year and paper.year else None),
        (2, source_fits(entry, paper) or None),
    )
    return sum(weight if fits else -weight for weight, fits in facts if fits is not None)
