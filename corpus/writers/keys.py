"""The keys by which BibTeX and CSL-JSON exports name their papers."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from itertools import count

from ..corpus import Corpus
from ..errors import BadValueError
from ..model import Paper
from ..text import SMALL_WORDS, slug, title_key, words

KEY_STYLES = ("id", "author-year")


def citation_keys(corpus: Corpus, style: str = "id") -> dict[str, str]:
    """A key for each paper's id. Adding papers changes no key.

    ``id`` keys outlast edits too. ``author-year`` keys read ``xiao2025immune``, and a later paper that would get the
    same key has ``xiao2025immune2``.
    """
    if style not in KEY_STYLES:
        raise BadValueError("", f"There is no style of key '{style}'", f"Use one of: {', '.join(KEY_STYLES)}.")
    by_id = _from_ids(corpus.papers)
    if style == "id":
        return by_id
    keys: dict[str, str] = {}
    taken: set[str] = set()
    repeats: dict[str, count[int]] = {}
    for paper in corpus.papers:  # in the order in which they were added
        key = stem = _from_facts(paper) or by_id[paper.id]
        while key.lower() in taken:
            key = f"{stem}{next(repeats.setdefault(stem, count(2)))}"
        keys[paper.id] = key
        taken.add(key.lower())
    return keys


def _from_ids(papers: Sequence[Paper]) -> dict[str, str]:
    folded = Counter(paper.id.lower() for paper in papers)  # BibTeX ignores the case of keys

    def key_of(paper_id: str) -> str:
        is_distinct = paper_id == paper_id.lower() or folded[paper_id.lower()] == 1
        if is_distinct and re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9.:-]*", paper_id):
            return paper_id
        stem = re.sub("[^a-z0-9-]", "", slug(paper_id)).strip("-")[:40] or "paper"
        return f"{stem}-{hashlib.sha256(paper_id.encode()).hexdigest()[:8]}"

    return {paper.id: key_of(paper.id) for paper in papers}


def _from_facts(paper: Paper) -> str:
    """Empty where neither the first author nor the title has Latin letters."""
    family = re.sub("[^a-z]", "", title_key(paper.authors[0].family))[:24] if paper.authors else ""
    word = next((each for each in words(paper.title) if each.isascii() and each not in SMALL_WORDS), "")[:20]
    return f"{family}{paper.year or ''}{word}" if family or word else ""
