"""`/ws/races/<code>`: pushes a race as it changes, to racers and spectators alike."""

from games.live.feeds import Feed
from games.live.presence import presence
from games.races.attending import id_among, note_visit
from games.races.ranking import Phase
from games.races.room_codes import parse_race_code, room_key
from games.runtime.tasks import run_job, spawn
from games.web.sockets.consumer import Consumer
from games.web.sockets.race_feed import RaceUpdate, watch_race


class RaceConsumer(Consumer):
    kind = "race"
    _update: RaceUpdate

    async def open(self) -> None:
        code = parse_race_code(self.route_value("code"))
        feed = self.exits.enter_context(watch_race(code))
        self._update = await feed.fresh()
        if self.player_id:
            own_id = id_among(self._update.summary.room, self.player_id, self._update.listings)
            self.exits.enter_context(presence().attend(room_key(code), own_id))
            self.exits.callback(self._note_host_left, own_id)
        await self.send_text(self._update.race_text(self.player_id))
        self.run_beside(self._push(feed, is_compact=self.query_value("compact") == "1"))

    async def handle_ping(self) -> dict[str, object]:
        return {"now": self._update.now}

    def _note_host_left(self, own_id: int) -> None:
        room = self._update.summary.room
        if own_id == room.host:
            spawn(run_job("presence", note_visit(room, own_id)))

    async def _push(self, feed: Feed[RaceUpdate], is_compact: bool) -> None:
        while True:
            last, update = self._update, await feed.after(self._update)
            self._update = update
            await self.close_if_player_changed()
            if (
                is_compact
                and update.summary.phase is Phase.RUNNING
                and update.roster == last.roster
            ):
                await self.send_text(update.progress_text)
            else:
                await self.send_text(update.race_text(self.player_id))
