"""Ids for new papers, and categories for the names that a file gives."""

import re
from collections.abc import Container, Iterable, Sequence

from ..field import Category
from ..model import Paper
from ..text import SMALL_WORDS, tidy, title_key, words
from .categories import new_id


def paper_id(paper: Paper, taken: Container[str]) -> str:
    """The arXiv id, else the DOI, else something like ``quillon-2014-winter``; with a number if that is taken."""
    wanted = paper.id or paper.arxiv or paper.doi or _readable(paper)
    if wanted not in taken:
        return wanted
    if paper.id or paper.arxiv or paper.doi:  # held by another paper, so one of the two has it by mistake
        wanted = _readable(paper)
    # Doubling finds a free number among thousands of editorials in a few steps.
    low, high = 1, 2
    while f"{wanted}-{high}" in taken:
        low, high = high, 2 * high
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if f"{wanted}-{middle}" in taken else (low, middle)
    return f"{wanted}-{high}" if wanted in taken else wanted


def _readable(paper: Paper) -> str:
    if not paper.title:
        return paper.openalex or (f"pmid-{paper.pmid}" if paper.pmid else "paper")
    long_words = [word[:20] for word in words(paper.title) if word not in SMALL_WORDS]
    family = title_key(paper.authors[0].family)[:24] if paper.authors else ""
    parts = [family, str(paper.year or ""), *long_words[:1]] if family else [*long_words[:2], str(paper.year or "")]
    return "-".join(filter(None, parts)) or "paper"


class CategoryNames:
    """A field's categories by any of their present or former names. A name that is not known makes a new one."""

    def __init__(self, categories: Sequence[Category]) -> None:
        self._known = categories
        self.created: list[Category] = []
        self._exact = {each.id: each.id for each in categories}
        self._folded = {_folded(name): each.id for each in reversed(categories) for name in each.former_names}
        self._folded |= {_folded(name): each.id for each in reversed(categories) for name in (each.label, each.title)}
        self._folded |= {_folded(each.id): each.id for each in reversed(categories)}

    def ids_of(self, names: Iterable[str], *, are_ids: bool = False) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._id_of(tidy(name), are_ids) for name in names if name.strip()))

    def _id_of(self, name: str, is_id: bool) -> str:
        if name not in self._exact:
            self._exact[name] = self._folded.get(_folded(name)) or self._create(name, is_id)
        return self._exact[name]

    def _create(self, name: str, is_id: bool) -> str:
        id = name if is_id and " " not in name else new_id(name, (*self._known, *self.created))
        self.created.append(Category(id, "" if id == name else name))
        self._folded[_folded(name)] = id
        return id


def _folded(name: str) -> str:
    """Without case or punctuation, except where that is all that parts C, C++ and C#."""
    return title_key(name) + "".join(re.findall(r"(?<=[\w+])[+#]", name)) or name
