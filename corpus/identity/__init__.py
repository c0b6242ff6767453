"""Identifiers, the test for the same paper, and merging."""
