from .corpus import Corpus
from .edits.adding import add_readings
from .edits.facets import add_facet, set_facet, set_value_query
from .edits.facets_values import group_values, merge_values, order_values, rename_value
from .edits.joining import merge_papers
from .edits.papers import edit_paper
from .edits.reference_lists import mark_lists, remove_lists
from .edits.screening import add_candidates, add_found, decide, drop_search
from .errors import LitgapError
from .model import Author, Paper
from .readers.recognise import read_file
from .sources.planning import plan_pair_test, plan_search, plan_snowball, plan_update
from .sources.searching import estimate, run_searches
from .storage.store import create_corpus, editing, open_corpus, redo, undo

__all__ = [
    "Author",
    "Corpus",
    "LitgapError",
    "Paper",
    "add_candidates",
    "add_facet",
    "add_found",
    "add_readings",
    "create_corpus",
    "decide",
    "drop_search",
    "edit_paper",
    "editing",
    "estimate",
    "group_values",
    "mark_lists",
    "merge_papers",
    "merge_values",
    "open_corpus",
    "order_values",
    "plan_pair_test",
    "plan_search",
    "plan_snowball",
    "plan_update",
    "read_file",
    "redo",
    "remove_lists",
    "rename_value",
    "run_searches",
    "set_facet",
    "set_value_query",
    "undo",
]
