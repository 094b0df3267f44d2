"""What the API answers. docs/protocol.md says what the fields mean."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from games.engine.game import Status
from games.races.ranking import Phase
from games.races.room import Pace
from games.refusals import Reason
from games.solver.review import Finding


class State(TypedDict):
    type: Literal["state"]
    version: int
    status: Status
    score: int
    best_score: int
    passes_left: int | None
    pyramid: list[str | None]
    stock: int
    stock_seen: list[str]
    stock_top: NotRequired[str | None]
    waste: list[str]
    undoable: int
    taken_back: int
    hint: str | None
    paused: NotRequired[Literal[True]]
    time_ms: NotRequired[int]


class Refusal(TypedDict):
    error: Reason
    message: str
    state: NotRequired[State]


class Me(TypedDict):
    name: str | None
    tag: str | None
    rating: int | None


class Nothing(TypedDict):
    pass


class GameId(TypedDict):
    id: str


class GameState(TypedDict):
    state: State
    elapsed_ms: int


class EmbeddedGame(TypedDict):
    id: str
    token: str
    state: State


class Advice(TypedDict):
    version: int
    winnable: bool | None
    move: str | None
    undos: int | None


class Frame(TypedDict):
    move: str | None
    label: str
    time_ms: int
    state: State


class Replay(TypedDict):
    rules: str
    frames: list[Frame]


class Odds(TypedDict):
    orders: int
    played: int
    best: int


class Review(TypedDict):
    finding: Finding
    version: int | None
    move: str | None
    explanation: str
    line: list[Frame]
    foreseeable: bool | None
    cards: list[str]
    odds: Odds | None
    advice: str | None


class Stage(TypedDict):
    number: int
    stars: int
    chapter: int
    endgame: bool
    fewest_passes: int
    win_rate: float | None


class Climb(TypedDict):
    stages: list[Stage]
    next: int | None


class Link(TypedDict):
    url: str


class ChallengeLink(TypedDict):
    code: str
    url: str


class RaceCode(TypedDict):
    code: str


class Racer(TypedDict):
    name: str
    tag: str
    kind: Literal["person", "computer", "ghost"]
    pace: Pace | None


class Entrant(Racer):
    seat: int
    rank: int
    status: Status
    score: int
    time_ms: int
    shape: int
    credit_ms: int
    ready: bool
    connected: bool
    host: bool
    wins: int
    replay: str | None
    rating: int | None
    walked_out: bool


class RoundResult(TypedDict):
    points: int
    cleared: bool
    cards: int
    time_ms: int
    replay: str | None


class TableRow(Racer):
    points: int
    rank: int
    time_ms: int
    forfeited: bool
    rounds: list[RoundResult | None]


class Match(TypedDict):
    code: str
    round: int
    rounds: int
    rounds_planned: int
    over: bool
    held: bool
    next_round_at: int | None
    latecomers: int
    full: bool
    table: list[TableRow]


class RatingChange(TypedDict):
    seat: int
    rating: int
    change: int
    limited: bool


class Duel(TypedDict):
    rated: bool
    changes: list[RatingChange]


class SentReaction(TypedDict):
    seat: int
    reaction: str


class RemovedPlayer(TypedDict):
    name: str
    tag: str


class Race(TypedDict):
    code: str
    phase: Phase
    rules: str
    difficulty: str
    limit_ms: int
    auto_start: bool
    starts_at: int | None
    last_call_at: int | None
    stopped_at: int | None
    rematch: str | None
    challenge: str | None
    entrants: list[Entrant]
    game: str | None
    seat: int | None
    removed: bool
    waiting: bool
    hosting: bool
    standing_in: bool
    removable: list[int]
    removed_players: list[RemovedPlayer]
    actions: list[str]
    now: int
    match: Match
    table_row: int | None
    leaving: bool
    has_report: bool
    classroom: bool
    locked: bool
    alias: str | None
    duel: Duel | None
    reactions: list[SentReaction]


class OwnRace(TypedDict):
    code: str
    kind: Literal["friends", "classroom", "duel"]
    started_at: int
    rounds: int
    over: bool
    racers: int
    hosted: bool
    rank: int | None
    points: int | None
    rating_change: int | None


class Friend(TypedDict):
    name: str
    tag: str
    won: int
    lost: int
    tied: int


class OwnRaces(TypedDict):
    races: list[OwnRace]
    page: int
    pages: int
    total: int
    friends: list[Friend]


def or_refusal(answer: object) -> dict[Any, object]:
    """A route's responses: its answer, or a refusal.

    Only status 400 is declared, because ninja is slow to build each one. The OpenAPI description
    repeats it for the other statuses.
    """
    return {200: answer, 400: Refusal}
