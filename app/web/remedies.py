"""A remedy names actions as commands do. The app names its own controls instead."""

from ...corpus.errors import Remedy

CONTROLS = {
    "add": "the Add page",
    "add --category-column": "“Column that holds the categories”",
    "add --to": "Add › Reference lists",
    "categorise": "the Categories page",
    "categorise --from clusters": "“Clusters of similar text”",
    "categorise --index-terms": "“Use index terms too”",
    "categorise --max": "“Most categories”",
    "categorise --min-papers": "“Fewest papers in one”",
    "categorise --replace": "“Start afresh”",
    "fetch": "“Look up online”, under Add › Reference lists",
    "missing": "Add › Much-cited works",
    "papers": "the Papers page",
    "suggest": "Categories › Papers without one",
    "undo": "“Undo”",
    **dict.fromkeys(("edit", "edit --doi", "edit --year", "link --wrong", "remove"), "“Edit”, on the Papers page"),
}


def reworded(text: str) -> str:
    return text.worded(CONTROLS) if isinstance(text, Remedy) else text
