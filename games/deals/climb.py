"""The Climb's chapters and stages, which are the same on every site."""

import csv
from enum import Enum, auto
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from games.engine.cards import Deck
from games.engine.deals import Deal
from games.engine.position import Position
from games.engine.rules import CLASSIC
from games.phrases import Phrase, phrase
from games.refusals import Reason, Refused

STAGES_FILE = files("games.deals") / "climb.csv"
"""Written by `scripts.find_stages`. Stars are stored by number, so a stage never changes."""
STAGES_PER_CHAPTER = 15
ENDGAMES_PER_CHAPTER = 8


class Idea(Enum):
    """What a chapter teaches: the way to avoid the trap in each of its endgames."""

    COUNT_PARTNERS = auto()
    UNDER_ITS_PARTNER = auto()
    TWINS = auto()
    WASTE_FIRST = auto()
    KEEP_WASTE = auto()
    CROSSED_PAIRS = auto()
    SAVE_A_PASS = auto()


class Chapter(NamedTuple):
    number: int
    idea: Idea
    name: Phrase
    lesson: Phrase


CHAPTERS = (
    Chapter(
        1,
        Idea.COUNT_PARTNERS,
        phrase("Count the partners"),
        phrase("The top card needs a partner from the stock or waste. Do not spend the last one."),
    ),
    Chapter(
        2,
        Idea.UNDER_ITS_PARTNER,
        phrase("Under its own partner"),
        phrase("A card cannot pair with one that lies over it. Each of the two needs another."),
    ),
    Chapter(
        3,
        Idea.TWINS,
        phrase("Choose between twins"),
        phrase("When a waste card fits two cards, look at what each covers and what comes next."),
    ),
    Chapter(
        4,
        Idea.WASTE_FIRST,
        phrase("The waste comes first"),
        phrase("A pair in the pyramid can wait. Taking the waste's top frees the card below it."),
    ),
    Chapter(
        5,
        Idea.KEEP_WASTE,
        phrase("Keep a waste card"),
        phrase("A waste card that fits now may be needed later. You can draw over it."),
    ),
    Chapter(
        6,
        Idea.CROSSED_PAIRS,
        phrase("Crossed pairs"),
        phrase("Two pairs can each lie in the other's way. Keep a partner that breaks the lock."),
    ),
    Chapter(
        7,
        Idea.SAVE_A_PASS,
        phrase("Save a pass"),
        phrase("Free cards in the order that their partners come, or you will run out of passes."),
    ),
)


class Stage(NamedTuple):
    number: int
    deck: Deck
    endgame: tuple[int, ...]
    """The fields of the position that it begins in. Empty for a whole deal."""
    fewest_passes: int
    """The earliest pass in which it can be cleared."""
    win_rate: float | None
    """The percent of tries won by taking any pair on sight. None for an endgame."""

    @property
    def chapter(self) -> Chapter:
        return CHAPTERS[(self.number - 1) // STAGES_PER_CHAPTER]

    @property
    def deal(self) -> Deal:
        return Deal.of(CLASSIC, self.deck)

    @property
    def start(self) -> Position:
        return Position(*self.endgame)


@cache
def stages() -> tuple[Stage, ...]:
    return tuple(
        Stage(
            number=int(row["number"]),
            deck=tuple(row["deck"].split()),
            endgame=tuple(map(int, row["endgame"].split())),
            fewest_passes=int(row["fewest_passes"]),
            win_rate=float(row["win_rate"]) if row["win_rate"] else None,
        )
        for row in csv.DictReader(STAGES_FILE.read_text(encoding="utf-8").splitlines())
    )


def stage_numbered(number: int) -> Stage:
    if not 1 <= number <= len(stages()):
        raise Refused(Reason.NOT_FOUND, "The Climb has stages 1 to %(last)s.", last=len(stages()))
    return stages()[number - 1]
