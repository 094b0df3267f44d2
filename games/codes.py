"""Random and derived codes, in letters that can be read aloud and cannot spell words."""

import hashlib
import re
import secrets
import unicodedata
from urllib.parse import unquote

from django.utils.crypto import salted_hmac

from games.refusals import Reason, Refused
from games.typed_text import plain_forms

ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"

_ID_LENGTH = 16
_LONGEST_PASTE = 2000
_CODE_IN_QUERY = re.compile(r"[?&]code=([0-9A-Za-z+-]+)")
# Cyrillic and Greek letters that look like those of a code.
_LOOKALIKES = str.maketrans("ВЗЅЈКМНРСТХΒΖΗΚΜΝΡΤΧ", "B3SJKMHPCTXBZHKMNPTX")


def random_code(length: int) -> str:
    return _spell(secrets.randbits(256), length)


def derived_code(purpose: str, source: str, length: int, secret: str | None = None) -> str:
    """A code that only this site can work out from `source`."""
    digest = salted_hmac(purpose, source, secret, algorithm="sha256").digest()
    return _spell(int.from_bytes(digest), length)


def parse_code(typed: str, *lengths: int) -> str | None:
    """The code that was meant, typed in any case and spacing or pasted as a link's `code`.

    None if it is no code, and refused if the keyboard's layout is why.
    """
    linked = find_in_link(_CODE_IN_QUERY, typed)
    text = plain_forms(linked or typed[:_LONGEST_PASTE])
    kept = "".join(str(unicodedata.decimal(each, each)) for each in text if each.isalnum())
    code = kept.upper().translate(_LOOKALIKES)
    if len(code) not in lengths:
        return None
    if not code.isascii():
        raise Refused(
            Reason.BAD_CODE,
            "A code has only English letters and digits. Switch your keyboard and type it again.",
        )
    return code if set(code) <= set(ALPHABET) else None


def find_in_link(pattern: re.Pattern[str], pasted: str) -> str | None:
    """The pattern's first group in a pasted link, or None.

    The link is unquoted first, because mail and chat apps wrap links inside their own.
    """
    found = pattern.search(unquote(pasted[:_LONGEST_PASTE]))
    return found[1] if found else None


def spaced(code: str, every: int) -> str:
    return "-".join(code[start : start + every] for start in range(0, len(code), every))


def random_id() -> str:
    """An id for a game, or for a link that must not be guessed."""
    return random_code(_ID_LENGTH).lower()


def id_for_key(key: str) -> str:
    """The game id for a device's key. It is a plain hash, so nobody can aim at a given id.

    It is the same on every site and under every secret.
    """
    return _spell(int.from_bytes(hashlib.sha256(key.encode()).digest()), _ID_LENGTH).lower()


def is_id(text: str) -> bool:
    return len(text) == _ID_LENGTH and set(text) <= set(ALPHABET.lower())


def _spell(number: int, length: int) -> str:
    base = len(ALPHABET)
    return "".join(ALPHABET[number // base**place % base] for place in range(length))
