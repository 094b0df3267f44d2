"""Parses what a client sends, once, into a closed set of messages."""

from typing import NamedTuple

from games import limits
from games.engine.moves import Move, parse_move
from games.refusals import Reason, Refused
from games.web.json_input import optional, parse_object, required


class MoveMessage(NamedTuple):
    version: int
    move: Move


class Switch(NamedTuple):
    game_id: str


class Ping(NamedTuple):
    id: int | None


class Pong(NamedTuple):
    id: int


def parse_message(text: str | None) -> MoveMessage | Switch | Ping | Pong:
    """`text` is None for a binary frame."""
    if text is None:
        raise Refused(Reason.MALFORMED, "Send JSON as text, not as a binary frame.")
    if len(text) > limits.MESSAGE_BYTES or len(data := text.encode()) > limits.MESSAGE_BYTES:
        raise Refused(
            Reason.TOO_LARGE, "A message can have %(most)s bytes.", most=limits.MESSAGE_BYTES
        )
    fields = parse_object(data)
    kind = fields.get("type")
    if kind == "move":
        return MoveMessage(
            required(fields, "version", int), parse_move(required(fields, "move", str))
        )
    if kind == "switch":
        return Switch(required(fields, "game", str))
    if kind == "ping":
        return Ping(optional(fields, "id", int))
    if kind == "pong":
        return Pong(required(fields, "id", int))
    raise Refused(Reason.MALFORMED, '"type" must be "move", "switch", "ping" or "pong".')
