"""Works out, for rows in format 1, what format 2 keeps beside them. No stored figure changes."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.db import migrations

_AT_A_TIME = 500


def _in_batches(rows: Any) -> Iterator[list[Any]]:
    remaining = rows.iterator(_AT_A_TIME)
    while batch := list(islice(remaining, _AT_A_TIME)):
        yield batch


def _taken_back(log: str, undos: int) -> int:
    """By the first `undos` undos and restarts, which are those before the result."""
    taken_back = depth = 0
    for move in (entry.split(":")[1] for entry in log.split()):
        if undos == 0:
            break
        if move in ("undo", "restart"):
            steps = 1 if move == "undo" else depth
            taken_back, depth, undos = taken_back + steps, depth - steps, undos - 1
        else:
            depth += 1
    return taken_back


def count_moves_taken_back(apps: Any, schema_editor: object) -> None:
    results = apps.get_model("games", "Result").objects
    for batch in _in_batches(results.filter(undos__gt=0).only("log", "undos")):
        for result in batch:
            result.taken_back = _taken_back(result.log, result.undos)
        results.bulk_update(batch, ["taken_back"])


def add_race_entries(apps: Any, schema_editor: object) -> None:
    RaceEntry, Result = apps.get_model("games", "RaceEntry"), apps.get_model("games", "Result")
    for batch in _in_batches(apps.get_model("games", "ArchivedRace").objects.all()):
        places = {}
        for race in batch:
            rank_of_seat = {standing["seat"]: standing["rank"] for standing in race.standings}
            for entrant in json.loads(race.room)["entrants"]:
                if entrant["game"]:
                    places[entrant["game"]] = race.code, rank_of_seat[entrant["seat"]]
        # A result names its player as they are now: merged, or gone with them.
        results = Result.objects.only("game_id", "player_id").in_bulk(places, field_name="game_id")
        RaceEntry.objects.bulk_create(
            RaceEntry(race_id=code, rank=rank, result=result, player_id=result.player_id)
            for game_id, (code, rank) in places.items()
            if (result := results.get(game_id))
        )


class Migration(migrations.Migration):
    dependencies = [("games", "0002_format_2")]

    operations = [
        migrations.RunPython(count_moves_taken_back, migrations.RunPython.noop),
        migrations.RunPython(add_race_entries, migrations.RunPython.noop),
    ]
