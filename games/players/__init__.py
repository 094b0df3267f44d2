"""Anonymous players: their names, their sessions and the codes that move them."""
