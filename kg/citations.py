"""The citations among a corpus's papers, as arrays of positions."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..corpus.corpus import Corpus
from ..corpus.model import Entry, Mention, Paper, ReferenceList

Positions: TypeAlias = NDArray[np.int32]
# After the first, from the surest to the least sure.
RULES = ("correction", "doi", "arxiv", "openalex", "pmid", "title", "title in text", "near title", "page", "source")


@dataclass(frozen=True)
class Citation:
    """One link, with the entry and the rule that made it. A link that a person added has no entry."""

    citing: Paper
    cited: Paper
    rule: str
    reference_list: ReferenceList | None = None
    entry: Entry | None = None
    entry_number: int | None = None  # counted from 1
    relation: str | None = None
    where: str | None = None
    mentions: tuple[Mention, ...] = ()  # where the citing paper's text cites it, if that text has been read
    by: str | None = None  # who or what gave the relation, if not the corpus's owner

    @property
    def sections(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(mention.section for mention in self.mentions))

    @property
    def how(self) -> str:
        """What made the link, in words."""
        added = f"added, {self.by}" if self.by else "added by a person"
        return f"entry {self.entry_number}, by {self.rule}" if self.entry_number else added


@dataclass(frozen=True, eq=False)
class Citations:
    """One row a citation, sorted by ``citing`` and then ``cited``, which are positions in ``corpus.papers``."""

    corpus: Corpus
    citing: Positions
    cited: Positions
    rule: Positions
    list_index: Positions  # -1 where a person added the link
    entry_index: Positions

    def __len__(self) -> int:
        return len(self.citing)

    def __getitem__(self, row: int) -> Citation:
        citing, cited = self.corpus.papers[self.citing[row]], self.corpus.papers[self.cited[row]]
        said = next((each for each in reversed(citing.corrections) if each.cited == cited.id), None)
        relation, where, by = (said.relation, said.where, said.by) if said else (None, None, None)
        if self.list_index[row] < 0:
            return Citation(citing, cited, RULES[self.rule[row]], relation=relation, where=where, by=by)
        references, index = self.corpus.lists[self.list_index[row]], int(self.entry_index[row])
        entry = references.entries[index]
        others = (each for each in self.corpus.lists_of(citing.id) if each is not references)
        mentions = entry.mentions or _mentions_of(cited, others)
        return Citation(
            citing, cited, RULES[self.rule[row]], references, entry, index + 1, relation, where, mentions, by
        )

    def cited_by(self, position: int) -> Positions:
        """The papers that this one cites."""
        start, end = np.searchsorted(self.citing, (position, position + 1))
        return self.cited[start:end]

    def citers_of(self, position: int) -> Positions:
        return self.citing[np.flatnonzero(self.cited == position)]


def _mentions_of(cited: Paper, lists: Iterable[ReferenceList]) -> tuple[Mention, ...]:
    """A database's list often gives the surest link, while the list from the full text has the mentions."""
    entries = [entry for each in lists if each.method == "extracted" for entry in each.entries if entry.mentions]
    if not entries:
        return ()
    from .matching import Resolver

    return next((entry.mentions for entry in filter(Resolver([cited]).matches, entries)), ())
