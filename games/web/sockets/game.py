"""`/ws/games/<id>`: plays a game for its owner, who can then switch to their next."""

import asyncio
from contextlib import ExitStack
from typing import NamedTuple

from games import clock
from games.engine.game import Game
from games.live.broadcasts import broadcasts
from games.live.presence import presence
from games.play.live_game import LiveGame
from games.play.loading import StoredGame
from games.play.ownership import load_own_game
from games.play.terms import game_key
from games.refusals import Refused
from games.runtime.tasks import wait_for
from games.web.sockets.consumer import Consumer
from games.web.sockets.messages import MoveMessage, Pong, Switch

_POLL_SECONDS = 2.0


class _RoundTrip(NamedTuple):
    """Times the ping that is sent when a card is first turned, to credit the player's wait."""

    version: int
    sent_at: int
    ms: int | None = None
    """None until the pong has come."""


class GameConsumer(Consumer):
    kind = "game"
    _live: LiveGame | None = None
    _shown: Game | None = None
    _round_trip: _RoundTrip | None = None
    _turn: asyncio.Lock
    _race_exits: ExitStack | None = None
    """What a race's game has begun. Other games are spared its memory."""

    async def open(self) -> None:
        game_id, token = self.route_value("game_id"), self.query_value("token")
        self._turn = asyncio.Lock()
        self.exits.callback(self._put_down)
        await self._take_up(await load_own_game(game_id, self.player_id, token))

    async def handle_switch(self, message: Switch) -> None:
        stored = await load_own_game(message.game_id, self.player_id)
        async with self._turn:
            self._put_down()
            self._round_trip = None
            await self.send_json({"type": "switched", "game": stored.terms.id})
            await self._take_up(stored)

    async def handle_move(self, message: MoveMessage) -> None:
        live, trip = self._live, self._round_trip
        assert live is not None
        # A move that overtook the pong was made without waiting for the card.
        waited_ms = (trip.ms or 0) if trip and trip.version == message.version else 0
        async with self._turn:
            if await live.move(*message, waited_ms) and self.query_value("pongs") == "1":
                # Ahead of the state, so that the time taken to draw it is not measured.
                self._round_trip = _RoundTrip(live.version, clock.monotonic_ms())
                await self.send_json({"type": "ping", "id": live.version})
            await self._show(live)

    def handle_pong(self, message: Pong) -> None:
        trip = self._round_trip
        if trip is None:
            super().handle_pong(message)
        elif trip.version == message.id and trip.ms is None:
            self._round_trip = trip._replace(ms=clock.monotonic_ms() - trip.sent_at)

    async def handle_ping(self) -> dict[str, object]:
        live = self._live
        assert live is not None
        async with self._turn:
            await live.refresh()
            if live.game is not self._shown:
                await self._show(live)
        return {"version": live.version, "elapsed_ms": live.elapsed_ms()}

    def describe_refusal(self, refusal: Refused) -> dict[str, object]:
        self._shown = self._live.game if self._live else None
        state = self._live.snapshot() if self._live else None
        return super().describe_refusal(refusal) | {"state": state}

    async def _take_up(self, stored: StoredGame) -> None:
        live = self._live = LiveGame(stored)
        topic, owner = live.terms.topic, live.terms.owner
        await self._show(live)
        if topic and owner and not live.is_final:
            exits = self._race_exits = ExitStack()
            exits.enter_context(presence().attend(topic, owner))
            self.run_beside(self._show_start_and_close(live), exits)

    def _put_down(self) -> None:
        if self._race_exits:
            self._race_exits.close()
        if self._live:
            self._live.remember()

    async def _show(self, live: LiveGame) -> None:
        self._shown = live.game
        await self.send_json(live.snapshot())

    async def _show_start_and_close(self, live: LiveGame) -> None:
        """Sends the state when a race starts or closes this game, since no move would."""
        with broadcasts().listen(game_key(live.terms.id)) as changed:
            while not live.is_final:
                await wait_for(changed, _seconds_to_next_change(live))
                async with self._turn:
                    await live.refresh()
                    if live.game is not self._shown and (self._shown is None or live.is_final):
                        await self._show(live)


def _seconds_to_next_change(live: LiveGame) -> float:
    if not live.terms.deck:
        return _POLL_SECONDS
    change_at = live.terms.closes_at if live.game else live.terms.started_at
    return min(_POLL_SECONDS, (change_at - live.now) / 1000)
