"""A corpus as CSL-JSON."""

import json
from typing import Any

from ..corpus import Corpus
from ..model import Paper
from ..readers.carried import NAME, carrying
from ..readers.csl import paper_of_item
from .keys import citation_keys


def csl_of(corpus: Corpus, *, keys: str = "id") -> str:
    """A list with one paper a line. Items have the same keys as in the BibTeX export."""
    key_of = citation_keys(corpus, keys)
    lines = []
    for paper in corpus.papers:
        item = _item_of(paper, key_of[paper.id])
        item["custom"] = {NAME: json.loads(carrying(paper, paper_of_item(item), corpus.lists_of(paper.id)))}
        lines.append(json.dumps(item, ensure_ascii=False))
    return "[\n" + ",\n".join(lines) + "\n]\n"


def _item_of(paper: Paper, key: str) -> dict[str, Any]:
    issued = paper.date if paper.date and paper.date[:4] == str(paper.year) else str(paper.year or "")
    item = {
        "id": key,
        "type": paper.kind or ("article-journal" if paper.volume else "article" if paper.arxiv else "document"),
        "title": paper.title,
        "author": [
            {"family": author.family, "given": author.given} if author.given else {"literal": author.family}
            for author in paper.authors
        ],
        "issued": issued and {"date-parts": [[int(part) for part in issued.split("-") if part]]},
        "container-title": paper.venue,
        "volume": paper.volume,
        "issue": paper.issue,
        "page": paper.pages,
        "DOI": paper.doi,
        "number": paper.arxiv and f"arXiv:{paper.arxiv}",
        "PMID": paper.pmid,
        "URL": paper.url,
        "abstract": paper.abstract,
        "keyword": "; ".join(paper.keywords),
        "categories": list(paper.categories),
        "annote": paper.notes,
    }
    return {name: value for name, value in item.items() if value}
