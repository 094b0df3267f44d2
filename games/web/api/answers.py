"""What the API answers. docs/protocol.md says what the fields mean."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from games.engine.game import Status
from games.races.ranking import Phase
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


class Link(TypedDict):
    url: str


class ChallengeLink(TypedDict):
    code: str
    url: str


class RaceCode(TypedDict):
    code: str


class Entrant(TypedDict):
    seat: int
    rank: int
    status: Status
    score: int
    time_ms: int
    shape: int
    name: str
    tag: str
    kind: Literal["person", "computer", "ghost"]
    ready: bool
    connected: bool
    host: bool
    wins: int
    replay: str | None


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


def or_refusal(answer: object) -> dict[Any, object]:
    """The description repeats this refusal for each other status. ninja is slow to build them."""
    return {200: answer, 400: Refusal}
