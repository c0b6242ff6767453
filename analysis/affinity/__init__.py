"""How alike two categories are."""
