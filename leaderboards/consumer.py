"""`/ws/leaderboard/<board>`: pushes a page of a board as scores land."""

import asyncio
import random
from collections.abc import Iterable
from urllib.parse import parse_qsl

import orjson
from django.utils.translation import get_language, override

from games.live.feeds import Feed, watch
from games.play.results import RANKED_RESULTS_TOPIC, ranked_results_topic_of
from games.refusals import Reason, Refused
from games.runtime.sharing import Asker, Turns
from games.runtime.sql import sql
from games.runtime.worker import Part
from games.web.sockets.consumer import Consumer
from leaderboards.boards import Span
from leaderboards.groups import member_ids
from leaderboards.queries import BoardQuery, parse_query

# Pages are polled too, because a new score prompts only first pages, and a rename prompts none.
_POLL_SECONDS = 3.0
_CLOSED_POLL_SECONDS = 30.0
_SPREAD_SECONDS = 0.6
_SECONDS_BETWEEN_PAGES = 0.01
_SECONDS_BETWEEN_PLACES = 0.05

_page_turns = Part(Turns)
"""Pages are read one at a time, so whoever watches hundreds only sees those change more slowly."""
_place_turn = Part(asyncio.Lock)
"""Each viewer's own place needs its own queries. They take turns, so a crowd only waits longer."""

_Update = tuple[str, frozenset[int]]
"""The message, and for a group the players who may still read it."""


class _BoardSource:
    """Read once for each page being watched, however many watch it."""

    gap_seconds = 1.0

    def __init__(self, query: BoardQuery, members: Iterable[int], opener: Asker) -> None:
        self._query = query
        self._language = get_language()
        is_front_page = query.page == 1 and query.takes_scores
        # The public boards' first pages are few and much watched, so each is an asker of its own.
        # Any other page is read in the turn of whoever opened it first.
        self._asker = query.board.key if is_front_page and not query.group_id else opener
        self.topics: tuple[str, ...] = ()
        if is_front_page and query.group_id:
            self.topics = tuple(map(ranked_results_topic_of, members))
        elif is_front_page:
            self.topics = (RANKED_RESULTS_TOPIC,)

    async def read(self) -> tuple[_Update, float]:
        async with _page_turns().take(self._asker):
            update = await sql(self._load)()
            await asyncio.sleep(_SECONDS_BETWEEN_PAGES)
        query = self._query
        is_lively = query.takes_scores or query.group_id or query.board.span is Span.RATING
        return update, _POLL_SECONDS if is_lively else _CLOSED_POLL_SECONDS

    def _load(self) -> _Update:
        query = self._query
        with override(self._language):  # A feed runs apart from the sockets that watch it.
            message = {"type": "board", **query.describe(query.ranking().page(query.page))}
        members = member_ids(query.group_id) if query.group_id else ()
        return orjson.dumps(message).decode(), frozenset(members)


@sql
def _members(query: BoardQuery, viewer: int | None) -> list[int]:
    query.require_access(viewer)
    return list(member_ids(query.group_id))


class BoardConsumer(Consumer):
    kind = "leaderboard"

    async def open(self) -> None:
        parameters = dict(parse_qsl(self.scope["query_string"].decode("latin-1")))
        query = parse_query(self.route_value("span"), parameters)
        members = await _members(query, self.player_id) if query.group_id else []
        key = query.board.key, query.page, query.group_id, get_language()
        feed = self.exits.enter_context(
            watch(key, lambda: _BoardSource(query, members, self.asker))
        )
        self.run_beside(self._push(feed, is_private=bool(query.group_id)))
        if self.player_id and parameters.get("around") == "1":
            self.run_beside(self._push_place(query, self.player_id))

    async def _push(self, feed: Feed[_Update], is_private: bool) -> None:
        update = await feed.fresh()
        while True:
            await self.close_if_player_changed()
            if is_private and self.player_id not in update[1]:
                raise Refused(Reason.FORBIDDEN, "You are no longer in this group.")
            await self.send_text(update[0])
            update = await feed.after(update)
            # Hundreds of sends in one turn of the event loop would hold up players' moves.
            await asyncio.sleep(random.random() * _SPREAD_SECONDS)

    async def _push_place(self, query: BoardQuery, player_id: int) -> None:
        shown = None
        while True:
            async with _place_turn():
                place = await sql(lambda: query.describe_place(query.ranking(), player_id))()
                await asyncio.sleep(_SECONDS_BETWEEN_PLACES)
            if place != shown:
                await self.close_if_player_changed()
                await self.send_json({"type": "around", **place})
            shown = place
            await asyncio.sleep(_POLL_SECONDS)
