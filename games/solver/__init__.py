"""Decides whether a position can be won, in how few passes and by which line."""
