"""``litgap suggest``."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import TYPE_CHECKING

import click

from ...corpus.errors import BadValueError, Remedy
from ...corpus.text import counted
from ..terminal import Session, emit_json, heading, json_option, paragraph, pass_session, say, warn

if TYPE_CHECKING:
    from ...analysis.categories.suggest import Suggested
    from ...corpus.corpus import Corpus


@click.command()
@click.argument("papers", metavar="[PAPER]...", nargs=-1)
@click.option("--accept", "accepting", is_flag=True, help="Give each paper its first suggestion.")
@json_option
@pass_session
def suggest(session: Session, papers: tuple[str, ...], accepting: bool, as_json: bool) -> None:
    """Suggest categories for these papers, or for every paper without one."""
    from ...analysis.categories import suggest as suggesting
    from ...analysis.study import Study
    from ...analysis.wording.categories import CAUTION

    with session.editing() if accepting else nullcontext() as editor:
        corpus = editor.corpus if editor else session.open()
        if not corpus.field.categories:
            problem = BadValueError("", "There are no categories to suggest", Remedy("Make some.", "categorise"))
            if accepting:
                raise problem
            warn(str(problem))
        found = suggesting.suggest_categories(Study.of(corpus), papers or None)
        firsts = {each.id: [each.suggestions[0].category] for each in found if each.suggestions}
        if editor:
            editor.save(suggesting.accept(corpus, firsts), f"accept suggestions for {counted(len(firsts), 'paper')}")
    if as_json:
        emit_json(found)
    elif corpus.field.categories:
        _show(corpus, found, 1 if accepting else None)
        if not found:
            say("Every paper has a category." if corpus.papers else "The corpus has no papers.")
        elif accepting:
            say(f"\nAccepted the first suggestion for {counted(len(firsts), 'paper')}. `undo` takes this back.")
        elif firsts:
            say()
            paragraph(CAUTION)
            say(f"Next: `{session.command} suggest PAPER --accept`, or `{session.command} edit PAPER --category ID`.")


def _show(corpus: "Corpus", found: "Sequence[Suggested]", most: int | None) -> None:
    for each in found:
        paper = corpus.paper(each.id)
        heading(f"{paper.id}  {paper.title}")
        if paper.categories:
            paragraph(f"Now in: {', '.join(paper.categories)}.", 2)
        for suggestion in each.suggestions[:most]:
            paragraph(f"suggested: {suggestion.category} ({suggestion.score:.2f}). {suggestion.why}", 2, bullet=True)
        if not each.suggestions:
            paragraph("No suggestion: its text has nothing in common with a categorised paper.", 2)
