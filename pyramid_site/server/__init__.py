"""`pyramid serve`: the checks before it starts, its workers and their supervisor."""
