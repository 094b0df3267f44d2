"""Races through the public interface, where a test has no need to watch each move."""

from tests.support.decks import winning_line
from tests.support.processes import eventually


def running(visitor, code):
    return eventually(
        lambda: (race := visitor.get(f"/api/races/{code}"))["phase"] == "running" and race
    )


def play_race(visitor, code, moves=None):
    """Wins it, or plays so many moves of the win and finishes."""
    race, line = running(visitor, code), winning_line(visitor.server.race_deck(code))
    line = line if moves is None else [*line[:moves], "finish"]
    for version in range(0, len(line), 100):
        batch = line[version : version + 100]
        visitor.post(f"/api/games/{race['game']}/moves", version=version, moves=batch)
