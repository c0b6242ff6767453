"""A field from a query: its papers with their references, and their topics."""

import dataclasses

from msgspec.structs import replace

from ..corpus.corpus import Corpus
from ..corpus.edits.screening import Intake, add_found
from ..corpus.errors import BadValueError, Notice
from ..corpus.screening import Found
from .wording.review import scope_of


def take_in(corpus: Corpus, found: Found) -> Intake:
    """``add_found``. Where that brings papers in unscreened, a field with no categories but topics is given topics."""
    intake = add_found(corpus, found)
    after, notices = intake.corpus, intake.notices
    is_new = after.papers and not corpus.papers and not corpus.field.scope
    # A first search that goes on must not be called incomplete for ever. A scope that somebody wrote stays.
    first = next((each for each in corpus.searches if each.unscreened and scope_of(each) == corpus.field.scope), None)
    if began := next((each for each in intake.searches if is_new or (first and each.id == first.id)), None):
        after = after.replace(field=replace(after.field, scope=scope_of(began)))
    if len(after.papers) == len(corpus.papers):
        return dataclasses.replace(intake, corpus=after)
    if all(category.source == "topics" for category in after.field.categories):
        from .categories.sources import categorise  # only now is scikit-learn needed

        try:
            after = categorise(after, "topics").corpus
        except BadValueError as error:
            notices += (Notice("no-topics", error.place, error.message, error.remedy),)
    return dataclasses.replace(intake, corpus=after, notices=notices)
