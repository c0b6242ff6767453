"""The data of maps, matrices and overviews."""
