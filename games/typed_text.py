"""Normalises text that a visitor typed, in a time that grows only with its length."""

import unicodedata

import regex

# Normalising sorts each run of marks, in quadratic time. Unicode's stream-safe format allows 30.
_LONG_RUN_OF_MARKS = regex.compile(r"([\p{M}\p{Grapheme_Extend}]{30})[\p{M}\p{Grapheme_Extend}]+")


def plain_forms(text: str) -> str:
    """With full-width letters, ligatures and the like as plain ones: NFKC."""
    return unicodedata.normalize("NFKC", _LONG_RUN_OF_MARKS.sub(r"\1", text))
