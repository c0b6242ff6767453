"""Whether a ranking predicts later citations."""
