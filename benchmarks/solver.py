"""The solver's speed and exactness, and how many deals can be won.

python -m benchmarks.solver known FILE   # a CSV of decks with their known answers
python -m benchmarks.solver shares [N]   # on N of our own shuffles
python -m benchmarks.solver levels [N]   # on N deals of each difficulty level
python -m benchmarks.solver reviews [N]  # on N games of each rule set in which a move is blamed
"""

import argparse
import math
import resource
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from benchmarks.figures import percentile, report
from benchmarks.known_decks import time_known
from games.coaching.analysis import BUDGET_POSITIONS
from games.engine.deals import Deal, shuffle
from games.engine.game import new_game
from games.engine.moves import parse_log
from games.engine.rules import CLASSIC, OPEN_STOCK, RULE_SETS, RuleSet
from games.solver.budget import Budget, BudgetSpent
from games.solver.dealer import prove_deal
from games.solver.difficulty import LEVELS, Difficulty
from games.solver.foresight import judge
from games.solver.review import Finding, Review, blamed_step, review, turning_point
from games.solver.solve import solve
from tests.support.losses import on_sight_game
from tests.support.on_sight import engine_win_rate


def count_winnable(rules: RuleSet, deals: int) -> None:
    decks = (shuffle(f"share {number}".encode()) for number in range(deals))
    verdicts = [solve(Deal.of(rules, deck)).winnable for deck in decks]
    share, spread = verdicts.count(True) / deals, 1.96**2 / deals
    # Wilson's 95% interval.
    middle = (share + spread / 2) / (1 + spread)
    half = math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    interval = f"{middle - half:.1%} to {middle + half:.1%}"
    report(rules.id, f"{share:.1%} ({interval}), {verdicts.count(None)} unknown")


def measure_level(rules: RuleSet, level: Difficulty, deals: int) -> None:
    times, rates = [], []
    for number in range(deals):
        began = time.process_time()
        deck = prove_deal(rules.id, level, f"level {number}".encode())
        times.append(1000 * (time.process_time() - began))
        rates.append(engine_win_rate(Deal.of(rules, deck), 100))
    low, *_, high = statistics.quantiles(rates, n=10)
    report(
        f"{rules.id}, {level}",
        f"mean {statistics.mean(times):.1f} ms, worst {max(times):.0f} ms, "
        f"won {statistics.mean(rates):.1f}% (deciles {low:.0f}% to {high:.0f}%)",
    )


def time_reviews(rules: RuleSet, games: int) -> None:
    times, times_with_odds, kinds, flips, bonuses = [], [], Counter[str](), 0, 0
    for deal, log in islice(_blamed_games(rules), games):
        began = time.process_time()
        found = review(rules.id, deal.deck, log, BUDGET_POSITIONS)
        times.append(time.process_time() - began)
        kinds[_kind_of(found)] += 1
        bonuses += found.finding is Finding.LOST_BONUS
        if found.odds:
            times_with_odds.append(times[-1])
            flips += _flips_with_another_seed(deal, log, found)
    report(f"{rules.id}, {games - bonuses} losses, {bonuses} lost bonuses", _spread(times))
    if times_with_odds:
        report(f"  the {len(times_with_odds)} that needed odds", _spread(times_with_odds))
        report("  verdicts that another seed flips", str(flips))
    report("  kinds", ", ".join(f"{kind} {n / games:.0%}" for kind, n in kinds.most_common()))


def _blamed_games(rules: RuleSet) -> Iterator[tuple[Deal, str]]:
    for number in count():
        deal, moves = on_sight_game(rules.id, number)
        log = " ".join(f"0:{move}" for move in moves)
        if turning_point(rules.id, deal.deck, log, BUDGET_POSITIONS).move:
            yield deal, log


def _kind_of(found: Review) -> str:
    if found.odds:
        return "poor bet" if found.foreseeable else "luck"
    return "certain" if found.foreseeable else "unsettled"


def _flips_with_another_seed(deal: Deal, log: str, found: Review) -> bool:
    step, seen = blamed_step(new_game(deal), parse_log(log), found)
    try:
        again = judge(deal, step, seen, found.passes, Budget(BUDGET_POSITIONS), salt="another")
    except BudgetSpent:
        return True
    return again.foreseeable != found.foreseeable


def _spread(seconds: list[float]) -> str:
    median, p90, worst = (percentile(seconds, percent) for percent in (50, 90, 100))
    return f"median {median:.2f} s, p90 {p90:.2f} s, worst {worst:.1f} s"


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    known = commands.add_parser("known")
    known.add_argument("file", type=Path)
    known.add_argument("--beside", metavar="COMMIT", help="also time the solver of that commit")
    commands.add_parser("shares").add_argument("deals", type=int, nargs="?", default=5000)
    commands.add_parser("levels").add_argument("deals", type=int, nargs="?", default=200)
    commands.add_parser("reviews").add_argument("games", type=int, nargs="?", default=50)
    options = parser.parse_args()
    if options.command == "known":
        time_known(options.file, options.beside)
    elif options.command == "levels":
        for rules in (CLASSIC, OPEN_STOCK):
            for level in LEVELS:
                measure_level(rules, level, options.deals)
    elif options.command == "reviews":
        for rules in RULE_SETS.values():
            time_reviews(rules, options.games)
    else:
        for rules in RULE_SETS.values():
            count_winnable(rules, options.deals)
    report("Peak memory", f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
