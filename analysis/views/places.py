"""A map's arrangement, remembered beside the corpus so that a small change to the papers moves nothing."""

from collections.abc import Callable, Sequence

import msgspec
import numpy as np

from ...corpus.storage.cache import read_cache, write_cache
from ...kg.layout import extended
from ..arrays import Floats
from ..study import Study

_FEW = 20  # papers; a change of more, and of over half the corpus, makes another field, which is laid out afresh


class Arrangement(msgspec.Struct, frozen=True):
    papers: int
    places: dict[str, tuple[float, float]]


def arranged(
    study: Study,
    name: str,
    ids: Sequence[str],
    closeness: Floats,
    afresh: Callable[[], Floats],
    first: Callable[[], Arrangement | None] = lambda: None,
) -> Floats:
    """Each node where it last was, and a new one beside its like. ``first`` stands in until a map has been drawn."""
    origin, papers, file = study.corpus.origin, len(study.corpus.papers), f"places-{name}"
    stored = read_cache(origin, file, "")
    last = msgspec.json.decode(stored, type=Arrangement) if stored else first()
    if last and _still_fits(last, ids, papers):
        places = extended(np.array([last.places.get(each, (np.nan, np.nan)) for each in ids]), closeness)
    else:
        places = afresh()
    now = msgspec.json.encode(
        Arrangement(papers, {each: (x, y) for each, (x, y) in zip(ids, places.tolist(), strict=True)})
    )
    if now != stored:
        write_cache(origin, file, "", now)
    return places


def _still_fits(last: Arrangement, ids: Sequence[str], papers: int) -> bool:
    known = sum(each in last.places for each in ids)
    return abs(papers - last.papers) <= max(_FEW, last.papers / 2) and 3 * known >= 2 * max(
        len(ids), len(last.places), 1
    )
