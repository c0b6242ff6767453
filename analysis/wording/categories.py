"""What is said about derived and suggested categories."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from ...corpus.corpus import Corpus
from ...corpus.errors import Remedy
from ...corpus.model import Paper
from ...corpus.text import counted, listed

if TYPE_CHECKING:
    from ..categories.merges import Merge
    from ..categories.queries import QueryPreview

CAUTION = (
    "These are suggestions, and count for nothing until you accept them. They follow the text. Citations only tip "
    "the balance, because sorting papers by what they cite would itself make categories look unconnected."
)


def keyword_description(name: str) -> str:
    return f"Papers with the keyword “{name}”."


def text_description(phrases: Sequence[str]) -> str:
    return f"Papers grouped by their text: {'; '.join(phrases)}."


def categorised(source: str, added: int, staying: int, removed: int) -> str:
    changes = f": {added} new, {staying} kept, {removed} removed" if staying or removed else ""
    name = "queries" if source == "query" else source
    return f"{counted(added + staying, 'category', 'categories')} after categorising from {name}{changes}."


def own_work(categories: int, papers: int, replaced: bool) -> list[str]:
    parts = _that_apply(
        (categories, counted(categories, "category", "categories")),
        (papers, f"the coding of {counted(papers, 'paper')}"),
    )
    if replaced:
        return _that_apply(
            (parts, f"Replacing drops the field's own work: {listed(parts)}. Undo brings everything back.")
        )
    note = f"Kept the field's own work: {listed(parts)}. To start afresh, replace the categories."
    return _that_apply((parts, Remedy(note, "categorise --replace")))


def text_notes(source: str, papers: int, usable: int, bare: int, stay: bool) -> list[str]:
    rough = f"{bare:,} of {papers:,} papers have no abstract, so the {source} are rough. Export abstracts too."
    return _that_apply(
        (usable < papers, f"Left out {counted(papers - usable, 'paper')} with no word that another paper uses."),
        (bare > papers / 2, rough),
        (stay, f"A person has worked on these {source}, so they stay, and new papers join the nearest."),
    )


def keyword_reach(papers: int, authors: int, either: int, *, asked: bool, used: bool) -> list[str]:
    """``authors`` of the papers have authors' keywords, and ``either`` have those or index terms."""
    if asked:
        return _that_apply((either < papers, f"{papers - either:,} of {papers:,} papers have no keyword or term."))
    if used:
        return [f"{authors:,} of {papers:,} papers have authors' keywords, so index terms were used too."]
    lacking = f"{papers - authors:,} of {papers:,} papers have no authors' keywords."
    if (more := either - authors) >= papers / 20:
        return [Remedy(f"{lacking} The database's index terms would reach {more:,} more.", "categorise --index-terms")]
    return _that_apply((authors < papers * 0.9, Remedy(f"{lacking} Suggestions can place them by text.", "suggest")))


def keywords_left_out(*, ignored: Sequence[str], searched: Mapping[str, int], taken: Sequence[str]) -> list[str]:
    common = listed([f"“{name}” ({papers:,} papers)" for name, papers in searched.items()])
    return _that_apply(
        (ignored, f"Left out {_quoted(ignored)}, as `ignored_keywords` in field.yaml asks."),
        (searched, f"Left out {common}: a keyword that nearly every paper carries tells none apart."),
        (taken, f"Left out {_quoted(taken)}: a person's category already has the name."),
    )


def keyword_limits(large: int, most: int, least: int, *, usual: int) -> list[str]:
    lowered = f"Few keywords have {usual} papers, so the minimum is {least}."
    cut = f"{large:,} keywords have {least} papers or more; the largest {most:,} were taken."
    return _that_apply(
        (least < usual, Remedy(lowered, "categorise --min-papers")), (large > most, Remedy(cut, "categorise --max"))
    )


def merges_proposed(corpus: Corpus, merges: "Sequence[Merge]") -> list[str]:
    pairs = listed([f"“{corpus.category(each.a).title}” with “{corpus.category(each.b).title}”" for each in merges], 3)
    note = f"Some may be one topic under two names: {pairs}. See the evidence, and merge those that are."
    return _that_apply((merges, Remedy(note, "categorise --merges")))


def why_merge(merge: "Merge") -> str:
    names = {
        "same": "Their names say the same",
        "overlapping": "Their names overlap",
        "different": "Their names differ",
    }
    both = (
        f"{merge.shared_papers:,} {'is' if merge.shared_papers == 1 else 'are'}" if merge.shared_papers else "none is"
    )
    return (
        f"{names[merge.names]}, and their text affinity is {merge.affinity:.2f}. "
        f"They hold {merge.a_papers:,} and {counted(merge.b_papers, 'paper')}, and {both} in both."
    )


def query_effect(preview: "QueryPreview") -> str:
    name, size = preview.corpus.category(preview.category).title, len(preview.papers)
    holds = f"“{name}” holds {size:,} of {counted(len(preview.corpus.papers), 'paper')}"
    parts = _that_apply(
        (not preview.read_as, f"{holds}, and has no query: no more join by themselves."),
        (preview.read_as, f"With the query {preview.read_as}, {holds}."),
        (preview.joining != size or preview.leaving, f"Joining: {preview.joining:,}. Leaving: {preview.leaving:,}."),
        (preview.held, f"A person's coding keeps out {counted(preview.held, 'paper')} that would match."),
    )
    return " ".join(parts)


def why_suggested(named: bool, terms: Sequence[str], nearest: Sequence[Paper], cites: int, cited_by: int) -> str:
    labels = [paper.label if paper.short_name or paper.authors else f"“{paper.label}”" for paper in nearest]
    links = _that_apply(
        (cites, f"cites {counted(cites, 'paper')}"), (cited_by, f"is cited by {counted(cited_by, 'paper')}")
    )
    reasons = _that_apply(
        (named, "its title or keywords name the category"),
        (terms, f"it shares the term{'s' * (len(terms) > 1)} {_quoted(terms)} with the category"),
        (labels, f"its nearest {'papers there are' if labels[1:] else 'paper there is'} {listed(labels)}"),
        (True, f"it {listed(links)} there" if links else "no known citation joins it to the category"),
    )
    sentence = "; ".join(reasons)
    return f"{sentence[0].upper()}{sentence[1:]}."


def _quoted(names: Sequence[str]) -> str:
    return listed([f"“{name}”" for name in names])


def _that_apply(*texts: tuple[object, str]) -> list[str]:
    return [text for applies, text in texts if applies]
