"""The solver's help with a game, and when a deal's secrets must be withheld."""
