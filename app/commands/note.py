"""``litgap note``."""

import click

from ...corpus.edits.gap_notes import annotate
from ..terminal import Session, pass_session, say


@click.command()
@click.argument("a")
@click.argument("b")
@click.argument("text", default="")
@click.option("--dismiss", is_flag=True, help="Take the gap off the list. TEXT is the reason, which reports show.")
@click.option("--clear", is_flag=True, help="Remove the note, and bring a dismissed gap back.")
@pass_session
def note(session: Session, a: str, b: str, text: str, dismiss: bool, clear: bool) -> None:
    """Annotate the gap between categories A and B, or dismiss it with a reason."""
    if clear == bool(text.strip()) or (clear and dismiss):
        raise click.UsageError("Give either TEXT or --clear.")
    done = "clear the note on" if clear else "dismiss" if dismiss else "annotate"
    with session.editing() as editor:
        before = editor.corpus
        after = editor.save(annotate(before, a, b, text, dismissed=dismiss), f"{done} {a} with {b}")
    say("That is so already: nothing was changed." if after is before else f"Saved: {done} {a} with {b}.")
