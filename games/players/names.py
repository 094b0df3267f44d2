"""Checks the names that people choose."""

import unicodedata

import regex

from games.phrases import Phrase, phrase
from games.players.offensive import is_offensive
from games.refusals import Reason, Refused

MAX_CHARACTERS = 24
_MAX_CODE_POINTS = 120
_MAX_BEFORE_COMPOSING = 4 * _MAX_CODE_POINTS

_DIRECTION_CONTROL = regex.compile(r"\p{Bidi_Control}")
# Joiners, selectors and tags are how emoji and several scripts are spelt, so they may follow those.
_SPELLING_AID = regex.compile(
    r"(?<=[\p{Emoji}\p{Extended_Pictographic}\p{So}\p{Sm}])[\ufe0e\ufe0f]"
    r"|(?<=[\p{Han}\p{Myanmar}\p{Sm}])[\ufe00-\ufe0f\U000e0100-\U000e01ef]"
    r"|(?<=\p{Mongolian})(?<!\p{Default_Ignorable_Code_Point})[\u180b-\u180f]"
    r"|(?<=[^\p{ASCII}\p{Latin}\p{Cf}\s])[\u200c\u200d](?=[^\p{Cf}\s])"
    # In Indic and Arabic writing a joiner also chooses the form of a word's last letter.
    r"|(?<=[\p{InSC=Consonant}\p{InSC=Vowel_Independent}\p{Arabic}]\p{M}*)[\u200c\u200d]"
    r"|(?<=\U0001f3f4)[\U000e0061-\U000e007a]{4,6}\U000e007f"
)
_INVISIBLE = regex.compile(r"[\p{C}\p{Default_Ignorable_Code_Point}\u2800\ufffc\U0001d159]")
_VISIBLE = regex.compile(r"[\p{L}\p{N}\p{S}\p{P}]")
_STACKED_MARKS = regex.compile(r"\p{M}{5}")


def parse_name(typed: str) -> str:
    """The name without stray spaces, for a player or a group."""
    name = " ".join(typed.split())
    if len(name) <= _MAX_BEFORE_COMPOSING:  # A longer one is slow to compose, and refused anyway.
        name = unicodedata.normalize("NFC", name)
    if fault := _fault(name):
        raise Refused(Reason.BAD_NAME, fault)
    return name


def _fault(name: str) -> Phrase | None:
    if len(name) > _MAX_CODE_POINTS or len(regex.findall(r"\X", name)) > MAX_CHARACTERS:
        return phrase("A name can have at most %(most)s characters.", most=MAX_CHARACTERS)
    if _DIRECTION_CONTROL.search(name):
        return phrase("A name cannot contain characters that change the direction of text.")
    if _INVISIBLE.search(_SPELLING_AID.sub("", name)):
        return phrase("A name cannot contain invisible characters.")
    if not _VISIBLE.search(name):
        return phrase("A name cannot be blank.")
    if _STACKED_MARKS.search(name):
        return phrase("A name cannot stack that many accents.")
    if is_offensive(name):
        return phrase("That name could offend. Please choose another.")
    return None
