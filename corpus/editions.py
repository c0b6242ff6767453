"""How the bundled editions stand to one another."""

from functools import cache

from msgspec.structs import replace

from .corpus import BUNDLED, FIELD_FILE, Corpus
from .field import Claim
from .storage.store import open_corpus

_WIDER = "2026"  # it holds the default edition's papers, and more


def earlier_edition(corpus: Corpus) -> Corpus | None:
    """The bundled edition that this one grew from, if this is a wider edition or a copy of one."""
    return _default() if corpus.field.edition == _WIDER else None


def restated(claim: Claim) -> Claim:
    """A claim that was copied from the default edition, with the relation that the wider one gives it.

    The default edition never changes, and leaves out a relation that none of its own citations calls for. In a copy
    that has grown, a bare citation would otherwise contradict a claim about what papers do.
    """
    later = next((each for each in _wider_claims() if (each.id, each.says) == (claim.id, claim.says)), claim)
    return replace(claim, relation=claim.relation or later.relation)


@cache
def _default() -> Corpus:
    return open_corpus()


@cache
def _wider_claims() -> tuple[Claim, ...]:
    from .storage.field_reader import read_field

    return read_field((BUNDLED / _WIDER / FIELD_FILE).read_text(encoding="utf-8"), FIELD_FILE).field.claims
