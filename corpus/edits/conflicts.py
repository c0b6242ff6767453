"""Which values of a record a known paper takes, and which would undo a person's work."""

from collections.abc import Container, Iterator
from typing import Any

from ..model import Paper
from ..readers.columns import FACET
from ..records import Record
from .facets import coding, is_persons
from .papers import is_same


def contested(known: Paper, offered: Paper) -> Iterator[str]:
    """The facts that a person set, and of which an imported record says something else."""
    for name in known.set_by_person:
        ours, theirs = getattr(known, name), getattr(offered, name)
        if name in ("categories", "keywords", "other_titles"):
            agrees = set(theirs) <= set(ours)
        else:
            agrees = is_same(name, theirs, ours) or (name == "notes" and (theirs or "") in (ours or ""))
        if theirs and not agrees:
            yield name


def changed_cells(known: Paper, record: Record, row: Paper) -> list[str]:
    """The cells that were changed in a coding sheet and differ from what is stored. A blank title is no change."""
    names = (name for name in record.edits if name != "title" or row.title)
    return [name for name in names if not _agree(name, row, known)]


def is_conflict(name: str, known: Paper, exported: Paper | None) -> bool:
    """Whether a person has also changed a fact in the corpus, or may have, since the sheet was written."""
    if exported and _agree(name, exported, known):  # unless it was set back, as after this very sheet's edit
        return name in known.set_by_person and name not in exported.set_by_person
    if name.startswith(FACET):
        return is_persons(known, name.removeprefix(FACET))
    # Notes that were typed before litgap recorded who set what are a person's too.
    return name in known.set_by_person or (name == "notes" and exported is not None)


def cell_values(known: Paper, row: Paper, exported: Paper | None, names: Container[str]) -> dict[str, Any]:
    """A cell of categories gives only what was put in or taken out, since litgap may have sorted the paper since."""
    values = {name: getattr(row, name) for name in Paper.__struct_fields__ if name in names}
    if "categories" in values and exported and not _agree("categories", exported, known):
        stay = [each for each in known.categories if each in row.categories or each not in exported.categories]
        values["categories"] = (*stay, *(each for each in row.categories if each not in (*exported.categories, *stay)))
    return values


def _agree(name: str, one: Paper, other: Paper) -> bool:
    if not name.startswith(FACET):
        return is_same(name, getattr(one, name), getattr(other, name))
    ours, theirs = (coding(paper, name.removeprefix(FACET)) for paper in (one, other))
    return ours == theirs or bool(ours and theirs and set(ours) == set(theirs))
