"""One game, from its terms to its result."""
