"""`/ws/games/<id>`: plays a game, for its owner."""

import asyncio

from games.live.presence import presence
from games.play.live_game import LiveGame
from games.play.loading import load_game
from games.play.ownership import require_owner
from games.races.ranking import Phase
from games.refusals import Refused
from games.web.sockets.consumer import Consumer
from games.web.sockets.messages import MoveMessage
from games.web.sockets.race_feed import watch_race


class GameConsumer(Consumer):
    kind = "game"
    _live: LiveGame | None = None
    _turn: asyncio.Lock

    async def open(self) -> None:
        stored = await load_game(self.route_value("game_id"))
        await require_owner(stored.terms, self.player_id, self.query_value("token"))
        live = self._live = LiveGame(stored)
        self._turn = asyncio.Lock()
        await self.send_json(live.snapshot())
        if stored.terms.race and stored.terms.owner and not stored.is_final:
            self.exits.enter_context(presence().attend(stored.terms.race, stored.terms.owner))
            self.run_beside(self._follow_race(live))

    async def handle_move(self, message: MoveMessage) -> None:
        assert self._live is not None
        async with self._turn:
            await self._live.move(*message)
            await self.send_json(self._live.snapshot())

    async def handle_ping(self) -> dict[str, object]:
        assert self._live is not None
        async with self._turn:
            await self._catch_up(self._live)
        return {"version": self._live.version, "elapsed_ms": self._live.elapsed_ms()}

    def describe_refusal(self, refusal: Refused) -> dict[str, object]:
        state = self._live.snapshot() if self._live else None
        return super().describe_refusal(refusal) | {"state": state}

    async def _catch_up(self, live: LiveGame) -> None:
        known = live.game
        await live.refresh()
        if live.game is not known:
            await self.send_json(live.snapshot())

    async def _follow_race(self, live: LiveGame) -> None:
        """Sends the cards when the race starts, and the end when it closes this game."""
        with watch_race(live.terms.race) as feed:
            update = None
            while not (live.game and live.game.is_final):
                update = await feed.after(update)
                phase = update.summary.phase
                if phase is Phase.OVER or (phase is Phase.RUNNING and live.game is None):
                    async with self._turn:
                        await self._catch_up(live)
