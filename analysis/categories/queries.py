"""What a category's query would do, before it is stored."""

from dataclasses import dataclass, replace

from ...corpus.corpus import Corpus
from ...corpus.edits.category_queries import set_query
from ...corpus.query import matching, parse_query
from ..wording.categories import query_effect


@dataclass(frozen=True)
class QueryPreview:
    """``papers`` are the ids that it would hold, newcomers first. ``held`` match, but a person left them out."""

    corpus: Corpus
    category: str
    read_as: str
    papers: tuple[str, ...]
    joining: int
    leaving: int
    held: int
    sentence: str = ""


def preview_query(corpus: Corpus, category: str, query: str) -> QueryPreview:
    after = set_query(corpus, category, query)
    id = after.category(category).id
    old, new = ({paper.id: paper for paper in each.papers if id in paper.categories} for each in (corpus, after))
    parsed = parse_query(query) if query.strip() else None
    held = sum(corpus.papers[row].id not in new for row in matching(parsed, corpus.papers)) if parsed else 0
    papers = tuple(sorted(new, key=lambda paper: paper in old))
    preview = QueryPreview(after, id, str(parsed or ""), papers, len(new.keys() - old), len(old.keys() - new), held)
    return replace(preview, sentence=query_effect(preview))
