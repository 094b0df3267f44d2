"""Matches, duels and ratings, all built on races."""
