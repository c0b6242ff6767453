"""Linking reference entries to the papers that they name."""

from array import array

import msgspec
import numpy as np

from ..corpus.corpus import PAPERS_FILE, REFERENCES_FILE, Corpus
from ..corpus.model import Entry
from ..corpus.storage.cache import read_cache, write_cache
from .citations import RULES, Citations, Positions

RESOLVER_VERSION = 6  # raise it whenever a rule changes, so that stored results are not used
_NO_PAPER = -1
_SPARE_MEMORY = 100_000  # entries remembered beyond a few for each paper


def resolve(corpus: Corpus) -> Citations:
    """The citations among the corpus's papers. The result is cached beside a stored corpus."""
    cached = read_cache(corpus.origin, "citations", cache_key(corpus))
    return Citations(corpus, *(_resolved(corpus)[0] if cached is None else _rows(cached, 5)))


def matched_entries(corpus: Corpus) -> tuple[Positions, Positions]:
    """The list and the place in it of every entry that names a paper of the corpus, be it a citation or not."""
    cached = read_cache(corpus.origin, "matched-entries", cache_key(corpus))
    if cached is None:
        places = _resolved(corpus)[1]
        return places[0], places[1]
    links, others = resolve(corpus), _rows(cached, 2)
    real = links.list_index >= 0
    return np.concatenate((links.list_index[real], others[0])), np.concatenate((links.entry_index[real], others[1]))


def cache_key(corpus: Corpus) -> str:
    digests = corpus.origin.digests if corpus.origin else {}
    return f"{RESOLVER_VERSION} {digests.get(PAPERS_FILE)} {digests.get(REFERENCES_FILE)}"


def _rows(stored: bytes, count: int) -> Positions:
    return np.frombuffer(stored, dtype="<i4").reshape(count, -1)


def _resolved(corpus: Corpus) -> tuple[Positions, Positions]:
    """The rows of the citations, and the places of all entries that matched."""
    list_index, entry_index, cited, rule = _links(corpus)
    owners = np.array([corpus.positions[each.paper] for each in corpus.lists], dtype=np.int32)
    rows = np.array([owners[list_index], cited, rule, list_index, entry_index], dtype=np.int32)
    said, wrong = _corrections(corpus)
    rows = np.concatenate((rows, said), axis=1) if said.size else rows
    pairs = rows[0].astype(np.int64) * len(corpus.papers) + rows[1]
    # Of several entries for one citation, the one with the surest rule stands; a person's word stands in for none.
    order = np.argsort(pairs * len(RULES) + (rows[2] - 1) % len(RULES), kind="stable")
    first = order[np.flatnonzero(np.diff(pairs[order], prepend=-1))]
    chosen = first[(rows[0, first] != rows[1, first]) & ~np.isin(pairs[first], wrong)]
    citations = np.ascontiguousarray(rows[:, chosen])
    if corpus.origin:
        others = np.delete(rows[3:], chosen, axis=1)
        write_cache(
            corpus.origin, "matched-entries", cache_key(corpus), others[:, others[0] >= 0].astype("<i4").tobytes()
        )
        write_cache(corpus.origin, "citations", cache_key(corpus), citations.astype("<i4", copy=False).tobytes())
    return citations, np.array([list_index, entry_index])


def _corrections(corpus: Corpus) -> tuple[Positions, list[int]]:
    """Rows for the citations that a person vouches for, and the pairs that a person denies."""
    last_word = {
        (citing, corpus.positions[each.cited]): each.cites
        for citing, paper in enumerate(corpus.papers)
        for each in paper.corrections
    }
    said = [(*pair, RULES.index("correction"), -1, -1) for pair, cites in last_word.items() if cites]
    wrong = [citing * len(corpus.papers) + cited for (citing, cited), cites in last_word.items() if not cites]
    return np.array(said, dtype=np.int32).reshape(-1, 5).T, wrong


def _links(corpus: Corpus) -> Positions:
    """Four rows: the list, the place in it, the paper and the rule of each entry that names a paper."""
    split, known = msgspec.json.Decoder(list[msgspec.Raw]).decode, _KnownEntries(corpus)
    flat, starts = array("i"), [0]
    for references in corpus.lists:
        flat.extend(map(known.__getitem__, map(bytes, split(references.packed))))
        starts.append(len(flat))
    codes = np.frombuffer(flat, dtype=np.int32)
    places = np.flatnonzero(codes >= 0)
    found = codes[places]
    several = [(at, code) for at in np.flatnonzero(codes < _NO_PAPER) for code in known.several[-2 - codes[at]]]
    if several:
        places, found = np.concatenate((np.array([places, found]), np.array(several).T), axis=1)
    list_index = np.searchsorted(starts, places, "right") - 1
    return np.array([list_index, places - np.array(starts)[list_index], *np.divmod(found, len(RULES))], dtype=np.int32)


class _KnownEntries(dict[bytes, int]):
    """What each packed entry names, as paper and rule in one number. Much-cited works recur letter for letter."""

    def __init__(self, corpus: Corpus) -> None:
        from .matching import Resolver

        self._matches = Resolver(corpus.papers).matches
        self._unpack = msgspec.json.Decoder(Entry).decode
        self._room = 3 * len(corpus.papers) + _SPARE_MEMORY
        self.several: list[list[int]] = []  # for the rare entry that names two papers, whose number points here

    def __missing__(self, packed: bytes) -> int:
        links = self._matches(self._unpack(packed))
        code = _NO_PAPER
        if links:
            codes = [position * len(RULES) + RULES.index(rule) for position, rule in links]
            code = codes[0]
            if len(codes) > 1:
                self.several.append(codes)
                code = _NO_PAPER - len(self.several)
        if len(self) < self._room or (links and len(self) < 2 * self._room):
            self[packed] = code
        return code
