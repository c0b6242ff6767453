"""What a file or a service says about papers, before it meets a corpus."""

from dataclasses import dataclass
from typing import Literal

import msgspec

from .errors import Notice
from .model import Paper, ReferenceList


class Record(msgspec.Struct, frozen=True, gc=False):
    """One paper as one source describes it.

    The paper's id, and each list's ``paper``, are empty unless the source is litgap's own export. Its categories
    are as the source wrote them: ids or names, known to the field or not.
    """

    paper: Paper
    lists: tuple[ReferenceList, ...] = ()
    place: str = ""  # such as "wos.txt, line 120"
    # A row of litgap's coding sheet is an edit of the paper that it names. These are the cells that were changed:
    # fields of Paper, or "facet:" and a key of its facets. Their values replace the stored ones, even when blank.
    edits: tuple[str, ...] = ()
    exported: Paper | None = None  # the paper when the sheet was written, unless its column of data has been deleted
    decision: Literal["included", "excluded"] | None = None  # a screening tool's label
    reason: str | None = None

    @property
    def is_sheet_row(self) -> bool:
        return bool(self.edits or self.exported)

    @property
    def only_codes(self) -> bool:
        """A row with facets and no title codes a paper that is known, and makes none."""
        return bool(self.paper.facets) and not (self.paper.title or self.paper.id)


@dataclass(frozen=True)
class Reading:
    """All that one file, pasted text or look-up gave."""

    source: str
    format: str
    records: tuple[Record, ...]
    findings: tuple[Notice, ...] = ()
    columns: tuple[str, ...] = ()  # a sheet's headings
