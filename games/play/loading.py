"""Brings a game that has been found up to date, replaying only the moves that are new here."""

from dataclasses import dataclass

from games import clock
from games.engine.game import MAX_MOVES, Game, GameResult, result_of
from games.formats import read_json
from games.live.current import live_store
from games.live.damage import unless_damaged
from games.models import Result
from games.play.credit import credit_by
from games.play.finding import (
    FoundGame,
    find_live_game,
    find_saved_game,
    require_game,
    unknown_game,
)
from games.play.progress import Progress, carry_on, known_progress
from games.play.saved import replay_saved
from games.play.terms import Terms, game_key


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredGame:
    terms: Terms
    read_at: int
    progress: Progress | None = None
    """None until the game starts, as are `game` and `result`."""
    result: GameResult | None = None
    saved: Result | None = None
    """The game's row, if it has left the live store."""

    @property
    def game(self) -> Game | None:
        return self.progress.game if self.progress else None

    @property
    def log(self) -> str:
        return self.progress.log if self.progress else ""

    @property
    def version(self) -> int:
        return self.game.version if self.game else 0

    @property
    def is_final(self) -> bool:
        return self.game is not None and self.game.is_final

    @property
    def credit_ms(self) -> int:
        """The credit that has been taken off the result's time."""
        return credit_by(self.log, self.result.version) if self.result else 0

    @property
    def is_past_its_best(self) -> bool:
        """Whether the figures that count are from an earlier moment, and so need explaining."""
        game, result = self.game, self.result
        if game is None or result is None:
            return False
        never_scored = result.version == 0
        return never_scored or (result.score, result.undos) != (game.score, game.undos)


async def load_game(game_id: str) -> StoredGame:
    """Loads a game with no check of who asks. For a visitor, check before loading instead."""
    return await load(await require_game(game_id))


async def load_live_game(game_id: str) -> StoredGame | None:
    found = await find_live_game(game_id)
    return await read_live(found.terms, known_progress().get(game_id)) if found else None


async def load(found: FoundGame) -> StoredGame:
    terms, saved = found.terms, found.saved
    if saved is None:
        if stored := await read_live(terms, known_progress().get(terms.id)):
            return stored
        just_saved = await find_saved_game(terms.id)
        if just_saved is None:
            raise unknown_game()
        return await load(just_saved)
    progress, result = await replay_saved(saved)
    return StoredGame(
        terms=terms, read_at=clock.now_ms(), progress=progress, result=result, saved=saved
    )


async def is_final(found: FoundGame) -> bool:
    return (await load(found)).is_final if found.is_final is None else found.is_final


async def last_version(found: FoundGame) -> int:
    """The length of a game's log, found without reading its moves."""
    if found.saved:
        return found.saved.version
    key = game_key(found.terms.id)
    _, tails = await live_store().read({key: MAX_MOVES + 1})
    if key in tails:
        return tails[key].version
    return await last_version(await require_game(found.terms.id))  # It has just been saved.


async def read_live(terms: Terms, known: Progress | None) -> StoredGame | None:
    """The game in the live store, carried on from `known`. None if it is not there."""
    if not terms.deck:
        return StoredGame(terms=terms, read_at=await live_store().now())
    key = game_key(terms.id)
    now, tails = await live_store().read({key: known.resumes_at if known else 0})
    if key not in tails:
        return None
    # A game that nobody follows began when it was made, even if the clock has since gone back.
    if terms.topic and now < terms.started_at and not (known or tails[key].entries):
        return StoredGame(terms=terms, read_at=now)
    progress = None
    async with unless_damaged(key):
        if header := tails[key].header:
            read_json(header)  # Refuses a game that a newer release has taken over since it opened.
        progress = await carry_on(known or Progress(terms.new_game()), terms, tails[key].entries)
    if progress is None:  # The store has gone back in time, or has just set the game aside.
        return await read_live(terms, None)
    known_progress()[terms.id] = progress
    return StoredGame(terms=terms, read_at=now, progress=progress, result=result_of(progress.game))
