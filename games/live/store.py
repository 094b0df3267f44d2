"""The interface that both live stores implement. It knows nothing of the rules.

A record is a header and a log of entries, each stamped with the store's clock. Its version is the
log's length. Times are milliseconds since 1970.
"""

from collections.abc import Awaitable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol

from games.phrases import phrase
from games.refusals import Reason, Refused


class Agenda(StrEnum):
    """A list of records, each with a time at which some worker must attend to it."""

    DEADLINES = "deadlines"
    """Holds every record."""
    RESULTS = "results"
    """Holds those with an ending that SQL may not have yet."""


class Entry(NamedTuple):
    at: int
    text: str


class Tail(NamedTuple):
    """A record from some version on."""

    version: int
    header: str
    """Empty when the reader asked from a version above 0 and there is nothing new."""
    entries: list[Entry]


class Append(NamedTuple):
    key: str
    version: int
    text: str
    before: int = 0
    """Unless 0, the append fails from this time on."""
    is_ending: bool = False
    """Also puts the record on the results agenda, in the same atomic step."""
    header: str = ""
    """Unless empty, replaces the header."""
    due: int = 0
    """Unless 0, becomes the record's deadline."""
    not_before: int = 0
    """The earliest stamp that it may have, whatever the store's clock says."""


class StoreUnavailable(Refused):
    """The store did not answer. A write may or may not have happened."""

    _for_players = phrase("The server cannot reach its games just now.")

    def __init__(self, cause: str) -> None:
        super().__init__(Reason.UNAVAILABLE, self._for_players)
        self.cause = cause
        """For the operator, and not for players."""


class StoreFull(StoreUnavailable):
    """The store takes no new record, but the games that it holds can still be played."""

    _for_players = phrase("The server has no room for more games. Try again in a while.")


class LiveStore(Protocol):
    async def now(self) -> int:
        """The store's time, which runs on if the machine's is set back. See `steady_clock.py`."""

    async def is_sound(self) -> bool:
        """False if the store is full or a shard is away. Raises if no move could be stored."""

    async def create(self, key: str, header: str, due: int, entries: Sequence[Entry] = ()) -> bool:
        """Makes a record with a deadline. False, with no change, if the key is taken."""

    async def header(self, key: str) -> str | None:
        """A record's header without its log, however long that is."""

    async def amend(self, key: str, old_header: str, header: str, due: int) -> bool:
        """Replaces the header and the deadline. False if the header is not `old_header`."""

    async def read(self, since: Mapping[str, int]) -> tuple[int, dict[str, Tail]]:
        """The time, and the tail of each record from the version given for it.

        Missing records are left out. Those in one shard are read in one atomic step.
        """

    def append(self, append: Append) -> Awaitable[int | None]:
        """The entry's stamp, once it is stored. None if the version or the time limit failed."""

    async def delete(self, key: str, version: int | None = None) -> None:
        """Removes a record, from the agendas too. If `version` is given, it must be at that one."""

    async def rename(self, key: str, new_key: str, due: int) -> bool:
        """Gives a record a new key in the same shard. False if there is no such record.

        It leaves the results agenda, and `due` becomes its deadline.
        """

    async def claim(self, agenda: Agenda, limit: int, lease_ms: int) -> list[str]:
        """Keys that are due. They fall due again after the lease, in case the claimer dies."""

    async def schedule(
        self, agenda: Agenda, key: str, due: int | None, version: int | None = None
    ) -> None:
        """Sets when a record is due, or with None takes it off the agenda.

        If `version` is given, nothing changes unless the record is at that version.
        """

    async def scheduled(self, agenda: Agenda) -> list[str]: ...

    async def count(self, agenda: Agenda) -> int: ...

    async def hold(self, key: str, members: Sequence[str], ms: int, limit: int = 0) -> bool:
        """Keeps members in a set for `ms`. False, with no change, if it already has `limit`.

        These sets carry presence, rate limits and marks, none of which may outlast a dead worker.
        """

    async def holders(self, key: str) -> set[str]: ...

    async def close(self) -> None: ...
