"""Pairs of categories: their chances, status and rank."""
