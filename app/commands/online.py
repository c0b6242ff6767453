"""``fetch`` and ``verify``: the corpus beside the online sources."""

from collections import Counter
from typing import TYPE_CHECKING

import click

from ..terminal import Session, emit_json, json_option, paragraph, pass_session, progress_bar, say, tell

if TYPE_CHECKING:
    from ...corpus.corpus import Corpus
    from ...corpus.model import Paper
    from ...corpus.sources.verify import Verified

papers_argument = click.argument("names", metavar="[PAPER]...", nargs=-1)


@click.command()
@papers_argument
@pass_session
def fetch(session: Session, names: tuple[str, ...]) -> None:
    """Fill in missing facts and reference lists from arXiv, Semantic Scholar, OpenAlex and Crossref.

    Asks about each PAPER (an id, DOI, arXiv id or title), or else about every paper that lacks something. Where no
    service has a whole list, it reads the arXiv PDF. It never overwrites a stored fact. After an interruption, run
    it again: it goes on where it stopped.
    """
    from ...corpus.sources.fetch import fetch
    from ...corpus.sources.filling import fill
    from ...corpus.storage.cache import cache_folder
    from ...corpus.storage.store import writable
    from .changing import show_changes

    writable(session.folder)
    corpus = session.open()
    with progress_bar() as progress:
        fetched = fetch(corpus, _named(corpus, names), cache=cache_folder(corpus.origin), progress=progress)
    if not fetched.asked:
        say("No paper lacks anything that the sources could give.")
        return
    tell(fetched.findings)
    with session.editing() as editor:
        before = editor.corpus
        filling = fill(before, fetched)
        after = editor.save(filling.corpus, "fetch from online sources")
    tell(filling.findings)
    for credit in fetched.credits:
        say(f"note: {credit}", err=True)
    say(filling.summary)
    if filling.wanting:
        shown = f"({len(filling.wanting):,}): {', '.join(filling.wanting[:10])}{', …' * (len(filling.wanting) > 10)}"
        paragraph(f"Still without a complete reference list {shown}. Fetch again later, or add the PDFs.")
    if filling.described or filling.listed:
        show_changes(before, after)
    if fetched.interrupted:
        say("note: What had come is saved. Run `litgap fetch` again for the rest.", err=True)
        raise click.Abort


@click.command()
@papers_argument
@json_option
@pass_session
def verify(session: Session, names: tuple[str, ...], as_json: bool) -> None:
    """Compare stored facts with the online sources, flag retractions, and check CVEs against NVD.

    Checks each PAPER (an id, DOI, arXiv id or title), or else every paper and CVE. It changes nothing.
    """
    from ...corpus.sources.verify import verify

    corpus = session.open()
    with progress_bar() as progress:
        verification = verify(corpus, _named(corpus, names), progress=progress)
    tell(verification.findings)
    if as_json:
        emit_json(verification.results)
    else:
        _show_results(verification.results)
    for credit in verification.credits:
        say(f"note: {credit}", err=True)


def _named(corpus: "Corpus", names: tuple[str, ...]) -> "list[Paper] | None":
    return list({paper.id: paper for paper in map(corpus.paper, names)}.values()) or None


def _show_results(results: "tuple[Verified, ...]") -> None:
    for result in results:
        if remarks := [check for check in result.checks if check.outcome != "agrees"]:
            say(f"{result.id}: {result.verdict}")
            for check in remarks:
                paragraph(str(check), 2, bullet=True)
    for kind, label in (("paper", "Papers"), ("incident", "Incidents")):
        if verdicts := Counter(result.verdict for result in results if result.kind == kind):
            tally = ", ".join(f"{verdict} {count:,}" for verdict, count in verdicts.most_common())
            say(f"{label} ({verdicts.total():,}): {tally}.")
    if not results:
        say("The corpus has nothing to verify.")
