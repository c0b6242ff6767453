"""Whose words and categories a field holds, once its owner has changed some."""

from collections.abc import Collection
from typing import Literal, TypeVar

from msgspec.structs import replace

from .edits.category_sources import BY_PERSON, with_source
from .field import Category, Field, RootCause, Stage

Part = TypeVar("Part", Category, RootCause, Stage)


def description_author(
    field: Field, part: Category | RootCause | Stage | Literal["description", "scope"]
) -> str | None:
    """Who or what to name beside a description, or beside the field's own. None if its owner or litgap wrote it."""
    if isinstance(part, str):
        return None if part in field.rewritten else field.descriptions_by
    if part.description_by == BY_PERSON or (isinstance(part, Category) and with_source(part).source):
        return None
    return part.description_by or field.descriptions_by


def described(field: Field, part: Part, text: str) -> Part:
    """A part with the description that a person typed."""
    if text.split() == (part.description or "").split():
        return part
    by = BY_PERSON if field.descriptions_by and text.strip() else None
    return replace(part, description=text.strip() or None, description_by=by)


def credited_categories(field: Field) -> tuple[str, ...]:
    """The ids of the categories that are still those of the credited work."""
    if not field.credit:
        return ()
    if (listed := field.credit.categories) is not None:
        return tuple(each.id for each in field.categories if each.id in listed)
    return tuple(each.id for each in field.categories if not (with_source(each).source or each.terms or each.query))


def categories_credited(field: Field) -> Literal["all", "some", "none"]:
    """How many of the field's categories are the credited work's."""
    theirs = len(credited_categories(field))
    return "none" if not theirs else "all" if theirs == len(field.categories) else "some"


def credit_note(field: Field) -> str | None:
    """The credit's note, which cannot know of later changes, led by how many of the categories it still covers."""
    note = field.credit.note if field.credit else None
    if not (note and field.categories) or categories_credited(field) == "all":
        return note
    theirs = len(credited_categories(field))
    share = f"Only {theirs:,} of the {len(field.categories):,}" if theirs else "None of the"
    verb = "come" if theirs > 1 else "comes"
    return f"{share} categories here {verb} from the credited work. Of the corpus as it was first made: {note}"


def without_credit_for(field: Field, ids: Collection[str] = ()) -> Field:
    """Call this before categories are added or redrawn, so that neither those nor ``ids`` count as the work's."""
    theirs = tuple(id for id in credited_categories(field) if id not in ids)
    return replace(field, credit=replace(field.credit, categories=theirs)) if field.credit else field
