"""Changes to a corpus. Each takes a corpus and gives a new one."""
