from .corpus import Corpus
from .edits.adding import add_readings
from .errors import LitgapError
from .model import Author, Paper
from .readers.recognise import read_file
from .storage.store import create_corpus, editing, open_corpus, undo

__all__ = [
    "Author",
    "Corpus",
    "LitgapError",
    "Paper",
    "add_readings",
    "create_corpus",
    "editing",
    "open_corpus",
    "read_file",
    "undo",
]
