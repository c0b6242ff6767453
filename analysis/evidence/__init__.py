"""A pair's papers, bridges and counter-evidence; claims; what to read next."""
