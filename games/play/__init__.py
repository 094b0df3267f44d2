"""One game from its deal to its result: practice, the daily, help and review."""
