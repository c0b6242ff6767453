"""A remedy names actions as commands do. The app names its own controls instead."""

from ...corpus.errors import Remedy

_EDIT = "“Edit”, on the Papers page"
CONTROLS = {
    "add": "the Add page",
    "add --category-column": "“Column that holds the categories”",
    "add --apart": "“Add as a paper of its own”, in the preview",
    "add --encoding": "“Encoding”, in the preview",
    "add --facet-column": "“Columns that hold facets”, on the Add page",
    "add --overwrite": "“Merge, and take its values over mine”, in the preview",
    "add --to-screen": "“Screen them first”, on the Add page",
    "add --to": "Add › Reference lists",
    "categorise": "the Categories page",
    "categorise --from clusters": "“Clusters of similar text”",
    "categorise --index-terms": "“Use index terms too”",
    "categorise --max": "“Most categories”",
    "categorise --from query": "“Queries only”, under Categories › From text or keywords",
    "categorise --merges": "Categories › Proposed merges",
    "categorise --query": "Categories › Edit › Query",
    "categorise --min-papers": "“Fewest papers in one”",
    "categorise --replace": "“Start afresh”",
    "fetch": "“Look up online”, under Add › Reference lists",
    "gaps --affinity text": "“Alike by”, on the Findings page",
    "init my-field": "“Start your own field”",
    "matrix": "the Matrix page",
    "merge": "Papers › Edit › Merge",
    "missing": "Add › Much-cited works",
    "papers": "the Papers page",
    "screen": "the Screen page",
    "suggest": "Categories › Papers without one",
    "undo": "“Undo”",
    **dict.fromkeys(("edit", "edit --doi", "edit --facet", "edit --year", "link --wrong", "remove"), _EDIT),
    **dict.fromkeys(("facet", "facet --merge"), "Matrix › Facets and their values"),
    **dict.fromkeys(("references", "references --whole"), "Papers › Edit › Reference list"),
    **dict.fromkeys(("search --log", "update"), "Find › Saved searches"),
}


def reworded(text: str) -> str:
    if not isinstance(text, Remedy):
        return text
    return text.worded({each: CONTROLS[unnumbered(each)] for each in text.actions if unnumbered(each) in CONTROLS})


def unnumbered(action: str) -> str:
    """``add --apart 3`` names a record, and the control is the same for any."""
    return action.rstrip(" 0123456789")
