"""Times the solver on decks with known answers, by turns with the solver of an earlier commit."""

import csv
import json
import statistics
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks.figures import report
from games.engine.deals import Deal
from games.engine.game import Status, new_game, replay
from games.engine.moves import TimedMove, parse_move
from games.engine.rules import CLASSIC, RULE_SETS, RuleSet
from tests.support.processes import ROOT, export_commit

# It imports the `games` of the folder that it is run in.
_TIMER = """
import json, sys, time
from games.engine.deals import Deal
from games.engine.rules import RULE_SETS
from games.solver.solve import solve

for rules, deck, fewest_passes in map(json.loads, sys.stdin):
    deal = Deal.of(RULE_SETS[rules], tuple(deck.split()))
    began = time.process_time()
    winnable, line, passes = solve(deal, fewest_passes=fewest_passes)
    ms = 1000 * (time.process_time() - began)
    print(json.dumps([ms, winnable, [move.text for move in line], passes]), flush=True)
"""


def time_known(file: Path, beside: str | None) -> None:
    rows = list(csv.DictReader(file.read_text().splitlines()))
    with ExitStack() as stack:
        folders = {"": ROOT}
        if beside:
            folders[beside] = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            export_commit(beside, folders[beside])
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        timers = {
            name: stack.enter_context(
                subprocess.Popen([sys.executable, "-c", _TIMER], cwd=at, **pipes)
            )
            for name, at in folders.items()
        }
        for rules, fewest_passes in [
            *((each, False) for each in RULE_SETS.values()),
            (CLASSIC, True),
        ]:
            by_deck = [
                [_time(each, row, rules, fewest_passes) for each in timers.values()] for row in rows
            ]
            for name, runs in zip(timers, zip(*by_deck, strict=True), strict=True):
                times, are_right = zip(*runs, strict=True)
                report(
                    f"  at {name}" if name else rules.id + ", fewest passes" * fewest_passes,
                    f"mean {statistics.mean(times):.2f} ms, worst {max(times):.0f} ms, "
                    f"{are_right.count(False)} wrong",
                )


def _time(
    timer: subprocess.Popen[str], row: dict[str, str], rules: RuleSet, fewest_passes: bool
) -> tuple[float, bool]:
    """The CPU time, and whether the answer is right and its line wins in the engine."""
    print(json.dumps([rules.id, row["deck"], fewest_passes]), file=timer.stdin, flush=True)
    ms, winnable, line, passes = json.loads(timer.stdout.readline())
    expected = int(row.get(rules.id) or row["classic_passes"])
    game = new_game(Deal.of(rules, tuple(row["deck"].split())))
    end = replay(game, (TimedMove(0, parse_move(move)) for move in line))
    is_right = winnable == bool(expected) == (end.status is Status.WON)
    return ms, is_right and (not fewest_passes or (passes or 0) == expected)
