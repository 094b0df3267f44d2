"""Races and challenges, from the lobby to the stored standings."""
