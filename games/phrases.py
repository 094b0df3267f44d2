"""Something to tell a player, as a message key and its values.

The key is the English sentence, which gettext looks up. `games.web.wording` does that at the edge,
so the code below it needs neither Django nor the player's language.
"""

from collections.abc import Mapping
from typing import NamedTuple


class Phrase(NamedTuple):
    key: str
    values: Mapping[str, "str | int | Phrase"]
    plural_key: str = ""
    """If there is one, the value named `count` chooses between the two keys."""

    def __str__(self) -> str:
        """In English, for the command line and the logs."""
        is_plural = self.plural_key and self.values["count"] != 1
        return (self.plural_key if is_plural else self.key) % self.values


Value = str | int | Phrase


def phrase(key: str, /, **values: Value) -> Phrase:
    return Phrase(key, values)


def counted(key: str, plural_key: str, count: int, /, **values: Value) -> Phrase:
    return Phrase(key, {"count": count, **values}, plural_key)
