"""python -m benchmarks.rivals

How often each computer rival clears a race's deal within the usual limit, and how it plays.
"""

import time
from statistics import median

from benchmarks.figures import milliseconds, report
from games.engine.deals import Deal
from games.engine.game import Status, new_game, replay
from games.engine.rules import CORE_RULE_SETS
from games.races.ghosts import ghost_log
from games.races.room import DEFAULT_LIMIT_MS, Entrant, Pace, Room
from games.solver.dealer import prove_deal
from games.solver.difficulty import LEVELS

_DEALS = 200


def main() -> None:
    costs = []
    for rules in CORE_RULE_SETS:
        for level in LEVELS:
            decks = [prove_deal(rules.id, level, b"rival %d" % n) for n in range(_DEALS)]
            for pace in Pace:
                games = []
                for number, deck in enumerate(decks):
                    room = Room(
                        code=str(number),
                        host=1,
                        created_at=0,
                        rules=rules.id,
                        difficulty=level,
                        deck=deck,
                    )
                    began = time.process_time()
                    log = ghost_log(room, Entrant(pace=pace))
                    costs.append(time.process_time() - began)
                    in_time = (each for each in log if each.time_ms < DEFAULT_LIMIT_MS)
                    games.append(replay(new_game(Deal.of(rules, deck)), in_time))
                clears = [game.time_ms / 1000 for game in games if game.status is Status.WON]
                backed_up = sum(game.undos > 0 for game in games)
                report(
                    f"{rules.id}, {level}, {pace}",
                    f"clears {len(clears) / _DEALS:.0%}, in a median {median(clears):.0f} s; "
                    f"takes moves back in {backed_up / _DEALS:.0%}",
                )
    report("CPU to work out one rival's game", milliseconds(costs, 50, 99, 100))


main()
