"""Sorting papers into categories."""
