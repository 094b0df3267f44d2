"""Reads the JSON of a request or a message, and its fields."""

from typing import Any, TypeVar

import orjson

from games import limits
from games.phrases import Phrase, phrase
from games.refusals import Reason, Refused

T = TypeVar("T", str, int, bool)

Fields = dict[str, Any]

_KIND_NAMES: dict[type, Phrase] = {
    str: phrase("text"),
    int: phrase("a whole number"),
    bool: phrase("true or false"),
    list: phrase("a list of moves"),
}


def parse_object(text: str | bytes) -> Fields:
    try:
        value = orjson.loads(text)
    except orjson.JSONDecodeError:
        raise Refused(Reason.MALFORMED, "That is not valid JSON.") from None
    if not isinstance(value, dict):
        raise Refused(Reason.MALFORMED, "Send a JSON object.")
    if _is_deeper(value, limits.JSON_DEPTH):
        raise Refused(
            Reason.TOO_LARGE, "JSON may nest %(most)s levels deep.", most=limits.JSON_DEPTH
        )
    return value


def required(fields: Fields, name: str, kind: type[T]) -> T:
    value = fields.get(name)
    if type(value) is not kind:  # Exactly, because True is an int.
        raise wrong_kind(name, kind)
    return value


def optional(fields: Fields, name: str, kind: type[T]) -> T | None:
    return None if fields.get(name) is None else required(fields, name, kind)


def wrong_kind(name: str, kind: type) -> Refused:
    return Refused(
        Reason.MALFORMED, '"%(name)s" must be %(kind)s.', name=name, kind=_KIND_NAMES[kind]
    )


def _is_deeper(value: Fields | list[object], levels: int) -> bool:
    for item in value.values() if isinstance(value, dict) else value:
        if isinstance(item, (dict, list)) and (levels == 1 or _is_deeper(item, levels - 1)):
            return True
    return False
