"""Expected citations, and the tests that rest on them."""
