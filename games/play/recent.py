"""Remembers the games that are being played by POST, which have no socket to hold a position."""

from collections import OrderedDict

from games.play.live_game import LiveGame
from games.play.loading import load_game
from games.runtime.worker import Part

_GAMES_KEPT = 1000


class RecentGames:
    def __init__(self) -> None:
        self._games: OrderedDict[str, LiveGame] = OrderedDict()

    async def resume(self, game_id: str) -> LiveGame:
        """Perhaps behind the store. It is taken out, so that two requests never share one."""
        return self._games.pop(game_id, None) or LiveGame(await load_game(game_id))

    def keep(self, live: LiveGame) -> None:
        self._games[live.terms.id] = live
        if len(self._games) > _GAMES_KEPT:
            self._games.popitem(last=False)


recent_games = Part(RecentGames)
