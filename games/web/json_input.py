"""Reads the JSON of a request or a message, and its fields."""

from typing import Any, TypeVar

import orjson

from games import limits
from games.refusals import Reason, Refused

T = TypeVar("T", str, int, bool)

Fields = dict[str, Any]

_KIND_NAMES = {str: "text", int: "a whole number", bool: "true or false"}


def parse_object(text: str | bytes) -> Fields:
    try:
        value = orjson.loads(text)
    except orjson.JSONDecodeError:
        raise Refused(Reason.MALFORMED, "That is not valid JSON.") from None
    if not isinstance(value, dict):
        raise Refused(Reason.MALFORMED, "Send a JSON object.")
    if _is_deeper(value, limits.JSON_DEPTH):
        raise Refused(Reason.TOO_LARGE, f"JSON may nest {limits.JSON_DEPTH} levels deep.")
    return value


def required(fields: Fields, name: str, kind: type[T]) -> T:
    value = fields.get(name)
    if type(value) is not kind:  # Exactly, because True is an int.
        raise Refused(Reason.MALFORMED, f'"{name}" must be {_KIND_NAMES[kind]}.')
    return value


def optional(fields: Fields, name: str, kind: type[T]) -> T | None:
    return None if fields.get(name) is None else required(fields, name, kind)


def _is_deeper(value: Fields | list[object], levels: int) -> bool:
    for item in value.values() if isinstance(value, dict) else value:
        if isinstance(item, (dict, list)) and (levels == 1 or _is_deeper(item, levels - 1)):
            return True
    return False
