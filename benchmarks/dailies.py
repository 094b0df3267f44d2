"""Whether the daily rewards thought, and what finding one costs.

python -m benchmarks.dailies [DAYS]       # on new dailies, 70 unless told
python -m benchmarks.dailies --players    # the simulated players, on 1,000 plain shuffles
"""

import argparse
import random
import time
from collections import Counter
from collections.abc import Sequence
from itertools import count
from statistics import mean
from typing import NamedTuple

from benchmarks.figures import report
from games.engine.deals import Deal, shuffle
from games.engine.game import Game, GameResult, Status, new_game, play, result_of
from games.engine.moves import RECYCLE, RESTART, Move
from games.engine.orderings import day_order
from games.engine.rules import CLASSIC
from games.solver.careful import play_carefully
from games.solver.dealer import DailyDeal, prove_daily
from games.solver.difficulty import Band, win_rate
from games.solver.layout import Layout
from games.solver.solve import solve
from tests.support.decks import game_of, hinted_line

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
BEST_PASS = {815: 1, 715: 2}
CONTROL_BAND_EDGES = (101, 80, 50, 30, 15, 5, 1, 0)
CONTESTS = 10
FRESH_TRIES = 1000
MOST_RESTARTS = 9


class Player(NamedTuple):
    care: float
    removal_ms: int
    other_ms: int
    """For a draw, a recycle or a restart."""
    wants_pass: int | None = None
    """They restart unless they clear by this pass. With None they never restart."""


CAREFUL = Player(care=1, removal_ms=4500, other_ms=1500)
FAST = Player(care=0, removal_ms=1500, other_ms=500)
MATCHES = {
    "nothing taken back": (CAREFUL, FAST),
    "the same, missing one trap in five": (CAREFUL._replace(care=0.8), FAST),
    "both restart until they clear": (CAREFUL._replace(wants_pass=3), FAST._replace(wants_pass=3)),
    "both restart to clear in two passes": (
        CAREFUL._replace(wants_pass=2),
        FAST._replace(wants_pass=2),
    ),
    "only the fast one restarts to clear": (CAREFUL, FAST._replace(wants_pass=3)),
}


def attempt(layout: Layout, player: Player, chance: random.Random) -> GameResult:
    def make(game: Game, move: Move) -> Game:
        usual_ms = player.removal_ms if move.cards else player.other_ms
        return play(game, move, game.time_ms + round(usual_ms * chance.uniform(0.5, 1.5)))

    game = new_game(layout.deal)
    while True:
        may_restart = player.wants_pass is not None and game.undos < MOST_RESTARTS
        for move in play_carefully(layout, chance, player.care).line:
            if may_restart and move is RECYCLE and game.position.recycles + 1 == player.wants_pass:
                break
            game = make(game, move)
        if game.status is Status.WON or not may_restart:
            return result_of(game)
        game = make(game, RESTART)


def hold_matches(layouts: Sequence[Layout], *, counts_taken_back: bool) -> None:
    chance = random.Random("matches")

    def careful_wins(layout: Layout, players: tuple[Player, Player]) -> bool:
        results = (attempt(layout, player, chance) for player in players)
        careful, fast = (day_order(each, counts_taken_back=counts_taken_back) for each in results)
        return careful < fast

    for name, players in MATCHES.items():
        won = [sum(careful_wins(layout, players) for layout in layouts) for _ in range(CONTESTS)]
        report(f"  {name}", f"{mean(won):.0f} of {len(layouts)} days ({min(won)} to {max(won)})")


def rates(layout: Layout, best_pass: int | None, care: float, tries: int) -> tuple[float, float]:
    """How often a player clears, and reaches the best score, on fresh tries."""
    chance = random.Random(f"afresh {layout.deal.deck}")
    passes = Counter(play_carefully(layout, chance, care).cleared_in for _ in range(tries))
    return 100 * (tries - passes[None]) / tries, 100 * passes[best_pass] / tries


def in_words(figures: Sequence[tuple[float, float]]) -> str:
    clears, best = map(mean, zip(*figures, strict=True))
    return f"clears {clears:.0f}%, best {best:.0f}%"


def find_dailies(days: int) -> list[DailyDeal]:
    dailies, seconds = [], []
    for day in range(days):
        began = time.process_time()
        dailies.append(prove_daily(day % 7, f"daily {day}".encode()))
        seconds.append(time.process_time() - began)
    report("CPU to find a daily", f"mean {mean(seconds):.2f} s, worst {max(seconds):.2f} s")
    return dailies


def find_control(day: int) -> Layout:
    """Any winnable deal in a band for its weekday, whether or not it rewards thought."""
    band = Band(CONTROL_BAND_EDGES[day % 7 + 1], CONTROL_BAND_EDGES[day % 7])
    deals = (Deal.of(CLASSIC, shuffle(f"control {day} {number}".encode())) for number in count())
    return Layout(next(d for d in deals if band.holds(win_rate(d, 200)) and solve(d).winnable))


def check_afresh(dailies: Sequence[DailyDeal], layouts: Sequence[Layout]) -> None:
    days = list(zip(dailies, layouts, strict=True))
    on_sight, careful = (
        [rates(layout, BEST_PASS[daily.best_score], care, FRESH_TRIES) for daily, layout in days]
        for care in (0, 1)
    )
    for weekday, name in enumerate(WEEKDAYS[: len(days)]):
        both = (in_words(each[weekday::7]) for each in (on_sight, careful))
        report(name, "on sight {}; careful {}".format(*both))
    fit = sum(
        hasty_best <= 15 and clears >= 50 and best > 0
        for (_, hasty_best), (clears, best) in zip(on_sight, careful, strict=True)
    )
    report("Meet every aim on fresh tries", f"{fit} of {len(days)}")
    errors = [abs(day.win_rate - fresh) for day, (fresh, _) in zip(dailies, on_sight, strict=True)]
    report("Stored rate against the fresh one", f"mean {mean(errors):.1f}, worst {max(errors):.1f}")
    hinted = [(game_of(day.deck, moves=hinted_line(day.deck)), day.best_score) for day in dailies]
    cleared = sum(game.status is Status.WON for game, _ in hinted)
    reached = sum(game.score == best_score for game, best_score in hinted)
    report("Following the hints", f"clears {cleared}, reaches the best score on {reached}")


def compare_players() -> None:
    deals = (Deal.of(CLASSIC, shuffle(f"players {number}".encode())) for number in range(1000))
    solved = ((Layout(deal), solve(deal, fewest_passes=True).passes) for deal in deals)
    cares = (0, 0.8, 1)
    rows = [[rates(layout, best, care, 20) for care in cares] for layout, best in solved if best]
    report("Winnable deals", str(len(rows)))
    for care, figures in zip(cares, zip(*rows, strict=True), strict=True):
        report(f"Notices {care:.0%} of traps", in_words(figures))


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("days", type=int, nargs="?", default=70)
    parser.add_argument("--players", action="store_true")
    options = parser.parse_args()
    if options.players:
        compare_players()
        return
    dailies = find_dailies(options.days)
    layouts = [Layout(Deal.of(CLASSIC, daily.deck)) for daily in dailies]
    check_afresh(dailies, layouts)
    print(f"The careful player outranks the fast one (mean and range of {CONTESTS} contests):")
    hold_matches(layouts, counts_taken_back=True)
    print("As a control, on any winnable deal, ranked by score and then time:")
    hold_matches([find_control(day) for day in range(options.days)], counts_taken_back=False)


if __name__ == "__main__":
    main()
