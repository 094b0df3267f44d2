"""How a lower layer tells higher ones of an event without importing them.

The lower layer keeps a `Listeners`, and each app adds to it in its `AppConfig.ready()`.
"""

from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

P = ParamSpec("P")
Answer = TypeVar("Answer")


class Listeners(Generic[P, Answer]):
    def __init__(self) -> None:
        self._listeners: list[Callable[P, Answer]] = []

    def add(self, listener: Callable[P, Answer]) -> None:
        if listener not in self._listeners:  # Django may call `ready()` twice.
            self._listeners.append(listener)

    def tell(self, *args: P.args, **kwargs: P.kwargs) -> list[Answer]:
        """Calls each in the order they were added, within the caller's transaction."""
        return [listener(*args, **kwargs) for listener in self._listeners]
