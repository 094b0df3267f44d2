"""Where decks come from: the shelf of proven deals, the dailies, and decks that people type."""
