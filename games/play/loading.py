"""Reads a game whole: from the live store, or once it has left there from its result."""

from dataclasses import dataclass

from games import clock
from games.codes import is_id
from games.engine.game import Game, new_game, play, replay
from games.engine.moves import FINISH, Move, TimedMove, parse_log
from games.live.current import live_store
from games.models import Kind, Result
from games.play.terms import Terms, game_key, parse_terms
from games.races.records import race_terms, read_room
from games.refusals import Reason, Refused
from games.runtime.lookup import find_row
from games.runtime.sql import sql

_ENDINGS_KEPT = 200

_endings: dict[tuple[str, int, TimedMove], Game] = {}


@dataclass(frozen=True, slots=True)
class StoredGame:
    terms: Terms
    log: list[TimedMove]
    game: Game | None
    """None until a race starts."""
    read_at: int

    @property
    def is_final(self) -> bool:
        return self.game is not None and self.game.is_final


async def load_game(game_id: str) -> StoredGame:
    if stored := await find_game(game_id):
        return stored
    message = "The server does not have this game. It expired or was lost, or the link is wrong."
    raise Refused(Reason.NOT_FOUND, message)


async def find_game(game_id: str) -> StoredGame | None:
    # In this order, because a game leaves the live store only after its result is in SQL.
    return await load_live_game(game_id) or await sql(_load_result)(game_id)


async def load_live_game(game_id: str) -> StoredGame | None:
    if not is_id(game_id):
        return None
    key = game_key(game_id)
    now, tails = await live_store().read({key: 0})
    if key not in tails:
        return None
    terms = parse_terms(tails[key].header)
    if terms.kind is Kind.RACE:
        stored = await read_room(terms.race)
        entrant = stored and stored.room.entrant_of(terms.owner)
        if not stored or not entrant or entrant.game != game_id:
            return None
        terms, now = race_terms(stored.room, entrant), stored.read_at
        if stored.room.starts_at is None or now < stored.room.starts_at:
            return StoredGame(terms, [], None, now)
    log = terms.timed(tails[key].entries)
    known = _endings.pop((game_id, len(log), log[-1]), None) if log else None
    return StoredGame(terms, log, known or replay(new_game(terms.deal), log), now)


def remember_ending(game_id: str, game: Game, last_move: Move) -> None:
    """Spares a replay when this worker goes on to record the result, as it usually does."""
    _endings[game_id, game.version, TimedMove(game.time_ms, last_move)] = game
    if len(_endings) > _ENDINGS_KEPT:
        del _endings[next(iter(_endings))]


def _load_result(game_id: str) -> StoredGame | None:
    result = find_row(Result, game_id=game_id) if is_id(game_id) else None
    if result is None:
        return None
    started_at, log = clock.to_ms(result.started_at), parse_log(result.log)
    terms = Terms(
        result.game_id,
        Kind(result.kind),
        result.player_id,
        result.rules,
        result.deck,
        started_at,
        started_at + log[-1].time_ms,
        result.difficulty,
        result.day,
        result.race,
        result.helped,
    )
    game = replay(new_game(terms.deal), log)
    if not game.is_final:  # The live store lost it after it was stuck, so it cannot go on.
        log.append(TimedMove(game.time_ms, FINISH))
        game = play(game, FINISH, game.time_ms)
    return StoredGame(terms, log, game, clock.now_ms())
