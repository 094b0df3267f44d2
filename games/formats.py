"""The version of all that the site stores, and the checks that every reader makes."""

from dataclasses import fields
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

import orjson

from games.refusals import Reason, Refused

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T", bound="DataclassInstance")

FORMAT = 5


def require_readable(version: int) -> None:
    """Refuses what a later release stored, which this one might misread and then overwrite."""
    if version > FORMAT:
        raise Refused(
            Reason.UNAVAILABLE, "A newer release of the site saved this. Try again once it is back."
        )


def write_json(content: dict[str, Any]) -> str:
    return orjson.dumps({"format": FORMAT, **content}).decode()


def read_json(text: str) -> dict[str, Any]:
    content: dict[str, Any] = orjson.loads(text)
    require_readable(content["format"])
    return content


def build(kind: type[T], content: dict[str, Any], /, **converted: object) -> T:
    """Makes a dataclass from stored JSON, with the `converted` fields in place of the stored.

    It ignores what `kind` has no field for, so that adding a field needs no new format.
    """
    known = {name: content[name] for name in _field_names(kind) if name in content}
    return kind(**known | converted)


def fields_of(record: "DataclassInstance") -> dict[str, Any]:
    """A dataclass as a dict. `asdict` takes ten times as long, because it copies every value."""
    return {name: getattr(record, name) for name in _field_names(type(record))}


@cache
def _field_names(kind: type[Any]) -> list[str]:
    return [field.name for field in fields(kind)]
