"""`pyramid solve`: says whether each deck in a file can be won, and how."""

import argparse
import json
import multiprocessing
import os
import signal
import sys
import textwrap
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from itertools import groupby
from pathlib import Path

from tqdm import tqdm

from games.deals.deck_text import parse_decks
from games.engine.cards import Deck
from games.engine.deals import Deal
from games.engine.rules import CLASSIC, RULE_SETS
from games.refusals import Refused
from games.solver.budget import DEFAULT_POSITIONS, Budget
from games.solver.solve import Verdict, solve

_MANY_DECKS = 10
_DECKS_FOR_A_PROCESS = 25
"""With fewer decks each, starting the processes would take longer than solving."""
_DECKS_AT_ONCE = 4


def solve_command(arguments: list[str]) -> int:
    options = _parser().parse_args(arguments)
    source = "standard input" if options.file == "-" else options.file
    try:
        data = sys.stdin.buffer.read() if options.file == "-" else Path(options.file).read_bytes()
        decks = parse_decks(data.decode(json.detect_encoding(data), "replace"))
    except (OSError, Refused) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        print(f"pyramid solve: {source}: {cause}", file=sys.stderr)
        return 2
    try:
        _solve_all(decks, options)
    except BrokenPipeError:  # The reader, such as `head`, has all it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0


def _solve_all(decks: list[Deck], options: argparse.Namespace) -> None:
    rules = RULE_SETS[options.rules]
    solve_deck = partial(_solve_deck, rules.id, options.any, options.budget)
    verdicts = []
    with closing(_on_every_core(solve_deck, decks)) as solved:
        is_quiet = len(decks) < _MANY_DECKS or None  # With None, the bar shows only on a terminal.
        progress = tqdm(solved, total=len(decks), unit="deck", leave=False, disable=is_quiet)
        for number, verdict in enumerate(progress, 1):
            verdicts.append(verdict.winnable)
            tqdm.write(_as_json(verdict) if options.json else f"Deck {number}: {_as_text(verdict)}")
            sys.stdout.flush()
    if len(decks) > 1 and not options.json:
        unknown = f", {verdicts.count(None)} unknown" if None in verdicts else ""
        print(f"{rules.name}: {verdicts.count(True)} of {len(decks)} decks winnable{unknown}.")


def _solve_deck(rules_id: str, any_line: bool, positions: int, deck: Deck) -> Verdict:
    rules = RULE_SETS[rules_id]
    fewest_passes = rules.passes is not None and not any_line
    return solve(Deal.of(rules, deck), fewest_passes=fewest_passes, budget=Budget(positions))


def _on_every_core(
    solve_deck: Callable[[Deck], Verdict], decks: list[Deck]
) -> Generator[Verdict, None, None]:
    """Yields the verdicts in the decks' order."""
    processes = min(os.cpu_count() or 1, len(decks) // _DECKS_FOR_A_PROCESS)
    if processes < 2:
        yield from map(solve_deck, decks)
        return
    # Ctrl-C reaches the pool's processes too. They inherit SIG_IGN, and leaving the pool ends them.
    on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
    with multiprocessing.Pool(processes) as pool:
        signal.signal(signal.SIGINT, on_interrupt)
        yield from pool.imap(solve_deck, decks, _DECKS_AT_ONCE)


def _as_json(verdict: Verdict) -> str:
    moves = [move.text for move in verdict.line]
    return json.dumps({"winnable": verdict.winnable, "passes": verdict.passes, "moves": moves})


def _as_text(verdict: Verdict) -> str:
    if verdict.winnable is None:
        return "unknown: the budget ran out. Raise it with --budget."
    if not verdict.winnable:
        return "not winnable."
    runs = ((move.text, len(list(run))) for move, run in groupby(verdict.line))
    moves = " ".join(text if count == 1 else f"{text}*{count}" for text, count in runs)
    passes = "1 pass" if verdict.passes == 1 else f"{verdict.passes} passes"
    lines = textwrap.fill(moves, 78, initial_indent="  ", subsequent_indent="  ")
    return f"winnable in {passes}, {len(verdict.line)} moves.\n{lines}"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pyramid solve",
        description="Says whether each deck can be won, and how. "
        "A deck is 52 cards (6d 5h Ah ...): the pyramid from its apex, row by row, then the stock. "
        "Labels (Stock: ... Pyramid: ...) or the lengths of the rows can give another order.",
    )
    parser.add_argument("file", metavar="FILE", help="the decks, or - for standard input")
    parser.add_argument("--rules", choices=RULE_SETS, default=CLASSIC.id, type=str.lower)
    parser.add_argument(
        "--any", action="store_true", help="any line, not the fewest passes; faster"
    )
    parser.add_argument("--json", action="store_true", help="one line of JSON for each deck")
    parser.add_argument(
        "--budget",
        type=int,
        default=DEFAULT_POSITIONS,
        metavar="N",
        help="positions to search for each deck (default %(default)s)",
    )
    return parser
