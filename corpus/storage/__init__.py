"""A corpus on disk: opening, locking, saving, history and caches."""
