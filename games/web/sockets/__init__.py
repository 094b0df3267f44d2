"""The websockets: message parsing, limits, and one consumer for a game and one for a race."""
