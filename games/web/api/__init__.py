"""The JSON API for playing: players, games and races."""
