from .corpus import Corpus
from .edits.adding import add_readings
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
    "add_found",
    "add_readings",
    "create_corpus",
    "decide",
    "drop_search",
    "edit_paper",
    "editing",
    "estimate",
    "mark_lists",
    "merge_papers",
    "open_corpus",
    "plan_pair_test",
    "plan_search",
    "plan_snowball",
    "plan_update",
    "read_file",
    "redo",
    "remove_lists",
    "run_searches",
    "undo",
]
