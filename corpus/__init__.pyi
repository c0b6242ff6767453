from .corpus import Corpus
from .edits.adding import add_readings
from .edits.screening import add_candidates, add_found, decide, drop_search
from .errors import LitgapError
from .model import Author, Paper
from .readers.recognise import read_file
from .sources.planning import plan_pair_test, plan_search, plan_snowball, plan_update
from .sources.searching import estimate, run_searches
from .storage.store import create_corpus, editing, open_corpus, undo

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
    "editing",
    "estimate",
    "open_corpus",
    "plan_pair_test",
    "plan_search",
    "plan_snowball",
    "plan_update",
    "read_file",
    "run_searches",
    "undo",
]
