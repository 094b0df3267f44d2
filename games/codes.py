"""Random and derived codes, in letters that can be read aloud and cannot spell words."""

import re
import secrets
import unicodedata

from django.utils.crypto import salted_hmac

ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"

_ID_LENGTH = 16
_SEPARATORS = re.compile(r"[\s._\-\u2010-\u2015]+")


def random_code(length: int) -> str:
    return _spell(secrets.randbits(256), length)


def derived_code(purpose: str, source: str, length: int, secret: str | None = None) -> str:
    """A code that only this site can work out from `source`."""
    digest = salted_hmac(purpose, source, secret, algorithm="sha256").digest()
    return _spell(int.from_bytes(digest), length)


def parse_code(typed: str, *lengths: int) -> str | None:
    """The code that was meant, whatever its case, spaces and dashes. None if it is no code."""
    code = _SEPARATORS.sub("", unicodedata.normalize("NFKC", typed[:200])).upper()
    return code if len(code) in lengths and set(code) <= set(ALPHABET) else None


def spaced(code: str, every: int) -> str:
    return "-".join(code[start : start + every] for start in range(0, len(code), every))


def random_id() -> str:
    """For a game, or a link that must not be guessed."""
    return random_code(_ID_LENGTH).lower()


def is_id(text: str) -> bool:
    return len(text) == _ID_LENGTH and set(text) <= set(ALPHABET.lower())


def _spell(number: int, length: int) -> str:
    base = len(ALPHABET)
    return "".join(ALPHABET[number // base**place % base] for place in range(length))
