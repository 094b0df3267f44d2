"""Decks for tests: drawn by hand as pyramids, or picked from seeded shuffles."""

from functools import cache
from itertools import count

from games.engine.cards import ORDERED_DECK
from games.engine.deals import Deal, shuffle
from games.engine.game import Status, new_game, play
from games.engine.moves import parse_move
from games.engine.rules import RULE_SETS
from games.solver.solve import solve


def drawn(pyramid, stock=""):
    """A deck from a picture of its pyramid and the start of its stock. A dot is any other card."""
    named = pyramid.split()
    assert len(named) == 28
    named += stock.split()
    spare = (card for card in ORDERED_DECK if card not in named)
    return (*(next(spare) if card == "." else card for card in named), *spare)


# Clears without a draw.
EASY = drawn("""
          Kc
         Ac Qc
       Kd 2c Jc
      3c Tc 4c 9c
    Kh 5c 8c 6c 7c
   Ad Qd 2d Jd 3d Td
 Ks 4d 9d 5d 8d 6d 7d
""")
EASY_LINE = (
    "Ks 4d+9d 5d+8d 6d+7d Ad+Qd 2d+Jd 3d+Td Kh 5c+8c 6c+7c 3c+Tc 4c+9c Kd 2c+Jc Ac+Qc Kc".split()
)

# After the King, every partner of the bottom row lies under it.
DEAD_END = drawn("""
          Qc
         Qd Qh
       Qs Jc Jd
      Jh Js 3c 3d
    3h 3s 4c 4d 4h
   4s 5c 5d 5h 2h 2s
 Ac Ad Ah As 2c 2d Kc
""")


def game_of(deck, rules="classic", moves=()):
    game = new_game(Deal.of(RULE_SETS[rules], deck))
    return after(game, moves)


def after(game, moves):
    for text in moves.split() if isinstance(moves, str) else moves:
        game = play(game, parse_move(text), game.time_ms + 1000)
    return game


@cache
def winning_line(deck, rules="classic", fewest_passes=False):
    verdict = solve(Deal.of(RULE_SETS[rules], deck), fewest_passes=fewest_passes)
    return [move.text for move in verdict.line]


def hinted_line(deck, rules="classic"):
    """The moves of a player who only follows hints."""
    game, line = game_of(deck, rules), []
    while game.status is Status.PLAYING:
        line.append(game.hint.text)
        game = after(game, line[-1:])
    return line


def seeded_decks():
    return (shuffle(f"test {number}".encode()) for number in count())


@cache
def trap(rules="classic"):
    """A deck that can be won, though following the hints loses it."""
    return next(
        deck
        for deck in seeded_decks()
        if game_of(deck, rules, hinted_line(deck, rules)).status is Status.STUCK
        and winning_line(deck, rules)
    )
