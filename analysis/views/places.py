"""A map's arrangement, remembered beside the corpus so that a small change to the papers moves nothing."""

from collections.abc import Callable, Iterable, Sequence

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

    @classmethod
    def of(cls, papers: int, ids: Sequence[str], places: Floats) -> "Arrangement":
        return cls(papers, {each: (x, y) for each, (x, y) in zip(ids, places.tolist(), strict=True)})


def arranged(
    study: Study,
    name: str,
    ids: Sequence[str],
    closeness: Floats,
    afresh: Callable[[], Floats],
    first: Iterable[Arrangement] = (),
) -> Floats:
    """Each node where it last was, and a new one beside its like. Until one is drawn, a fitting ``first`` stands in."""
    origin, papers, file = study.corpus.origin, len(study.corpus.papers), f"places-{name}"
    stored = read_cache(origin, file, "")
    known = [msgspec.json.decode(stored, type=Arrangement)] if stored else first
    if last := next((each for each in known if _still_fits(each, ids, papers)), None):
        places = extended(np.array([last.places.get(each, (np.nan, np.nan)) for each in ids]), closeness)
    else:
        places = afresh()
    now = msgspec.json.encode(Arrangement.of(papers, ids, places))
    if now != stored:
        write_cache(origin, file, "", now)
    return places


def _still_fits(last: Arrangement, ids: Sequence[str], papers: int) -> bool:
    known = sum(each in last.places for each in ids)
    is_small_change = abs(papers - last.papers) <= max(_FEW, last.papers / 2)
    return is_small_change and 3 * known >= 2 * max(len(ids), len(last.places), 1)
