"""A first filter for offensive English names. The operator can hide what gets past it.

Refusing somebody's real name is worse than missing an insult, so the likelier a word is to turn up
by chance, the more plainly it must be written to count.
"""

import unicodedata
from collections.abc import Iterator
from itertools import combinations, groupby

import regex

# These count even inside another word, unless that word is one of the innocent few.
_STEMS = """
arsehole asshole bastard bitch blowjob bullshit cocksuck cunt dickhead faggot fuck handjob hitler
jizz molest nigga nigger paedophile pedophile phuck retard shithead siegheil vagina whitepower whore
""".split()
_INNOCENT = regex.compile("scunthorpe|cunt[ao]|whitler|bastardo")
# These occur inside names (Yoshitaka, Dildora, Siriporn), so they count whole or in a compound.
_WORDS = """
btch dildo fck fcking fuker fuking kkk milf penis piss pissed porn porno pussy rapist sexy shit
shitter shitting shitty slut slutty tranny twat wanker wanking
""".split()
# These differ from a real name by a space or a doubled letter (Ana L, Tiit), so those forms pass.
_NEAR_NAMES = """
anal anus arse ass boob boobies chink cum fag fuq nazi paki pedo prick rape sex spic tit titties
wank
""".split()
# These are names too (Van Dyke, Kike García), so they pass as part of a longer name.
_ALSO_NAMES = "cock coon dick dyke fuk gook kike".split()
# What the words are compounded with.
_COMPANIONS = """
bag bandit big boi boy brain breath bucket dirty dumb eat eater face fat fest girl hard hat head
hole holy horse hot hub huge jack kick kiss lick licker lord love lover master monster mother
muncher my neo off post slayer smelly star stain storm stupid suck sucker sucks super tiny ugly
wad wipe xx xxx you your
""".split()

_HATE_SIGN = regex.compile(r"[卐卍\u0fd5-\u0fd8🖕]|[ᛋϟ]{2}|(?<!\d)14[/.-]?88(?!\d)")
_STAND_INS = {
    "a": "[4@]",
    "b": "8",
    "e": "[3€]",
    "g": "[69]",
    "i": "[1!l]",
    "l": "1(?=.)",  # Ana1 is only the first Ana.
    "o": "0",
    "s": "[5$]",
    "t": "7",
    "u": "v",
}
# Cyrillic and Greek letters that look like Latin ones.
_LOOKALIKES = str.maketrans(
    "АВЕКМНОРСТУХІЅЈаеорсухкіѕјΑΒΕΖΗΙΚΜΝΟΡΤΥΧαικορυν",
    "ABEKMHOPCTYXISJaeopcyxkisjABEZHIKMNOPTYXaikopuv",
)
_UNSOUNDED = regex.compile(r"[\p{M}\p{Cf}]")
_LATIN_LETTER_NAME = regex.compile(
    r"(?:LATIN|REGIONAL INDICATOR) .*?(?:LETTER|CAPITAL|DOTLESS) ([A-Z])(?: WITH .*)?$"
)
_HUMP = regex.compile(r"(?<=[a-z])(?=[A-Z])")
_LETTER = r"\p{Latin}\p{Cyrillic}\p{Greek}"
# A digit or a sign may end a word (shit99) or stand for a letter (sh1t, sh*t), so both are tried.
_WORD_PATTERNS = (
    regex.compile(f"[{_LETTER}]+"),
    regex.compile(rf"(?:[{_LETTER}0-9@$€]+(?:[!*#?%]+(?=[\w@$])|\*{{2,}})?)+"),
)


def _spellings(words: list[str], repeat: str = "{0}+", *, masked: bool = True) -> str:
    """A pattern for any of the words, with letters repeated or replaced by stand-ins.

    With `masked`, any letter but the first may also be a sign such as `*`.
    """

    def spell(letter: str, can_be_masked: bool) -> str:
        ways = [repeat.format(letter), _STAND_INS.get(letter), "[*#?%]" if can_be_masked else None]
        return f"(?:{'|'.join(filter(None, ways))})"

    return "|".join(
        "".join(spell(letter, masked and at > 0) for at, letter in enumerate(word))
        for word in words
    )


_STEM = regex.compile(_spellings(_STEMS, masked=False))
_UNMISTAKABLE = regex.compile(f"(?:{_spellings(_STEMS)})(?:e[dr]|ing?)?|{_spellings(_WORDS)}")
_COMPOUNDED = f"(?:{'|'.join(_COMPANIONS + _WORDS + _NEAR_NAMES + _ALSO_NAMES)}){{0,3}}"
_LIKE_A_NAME = _spellings(_NEAR_NAMES + _ALSO_NAMES, repeat="{0}|{0}{0}{0}+")
_RUDE_WORD = regex.compile(
    f"{_COMPOUNDED}(?:{_UNMISTAKABLE.pattern}|{_LIKE_A_NAME}){_COMPOUNDED}s?"
)


def is_offensive(name: str) -> bool:
    plain = "".join(map(_as_latin, _UNSOUNDED.sub("", unicodedata.normalize("NFKD", name))))
    if _HATE_SIGN.search(plain):
        return True
    chunks = [_HUMP.sub(" ", chunk) for chunk in plain.split()]
    return any(_offends([word.findall(chunk) for chunk in chunks]) for word in _WORD_PATTERNS)


def _as_latin(character: str) -> str:
    """The plain letter for a small capital, an enclosed or barred letter, or a look-alike."""
    named = _LATIN_LETTER_NAME.search(unicodedata.name(character, ""))
    if not named:
        return character.translate(_LOOKALIKES)
    return named[1] if character.isupper() else named[1].lower()


def _offends(chunks: list[list[str]]) -> bool:
    """Whether a name offends, given as chunks: the words between one space and the next.

    `Mary-Jo McKay` has two chunks of two words.
    """
    words = [word for chunk in chunks for word in chunk]
    return (
        any(_has_stem(word) or _is_rude(word) for word in _without_real_names(words))
        or any(_has_stem(word) or _is_rude(word) for word in _spelt_out(words))
        or any(_is_rude("".join(chunk)) for chunk in chunks if _may_be_one_word(chunk))
        or any(_UNMISTAKABLE.fullmatch(word.lower()) for word in _rejoined(words))
    )


def _has_stem(word: str) -> bool:
    return bool(_STEM.search(_INNOCENT.sub(" ", word.lower())))


def _is_rude(word: str) -> bool:
    return not word.isdigit() and bool(_RUDE_WORD.fullmatch(word.lower()))


def _without_real_names(words: list[str]) -> list[str]:
    """Leaves out the Dick of `Dick Smith`, but not of `Dick`, `Big Dick` or `Sam is a dick`."""
    others = [word for word in words if word.lower().removesuffix("s") not in _ALSO_NAMES]
    is_insult = any(word.lower() in (*_COMPANIONS, "is") for word in others)
    return others if any(map(str.isalpha, others)) and not is_insult else words


def _spelt_out(words: list[str]) -> Iterator[str]:
    """Each run of single letters, as a word."""
    return ("".join(run) for length, run in groupby(words, len) if length == 1)


def _may_be_one_word(chunk: list[str]) -> bool:
    """Whether a chunk may be one word broken up, like `pe.nis` but unlike the name `ana_l`."""
    return len(chunk) > 2 or (len(chunk) == 2 and len(chunk[1]) > 1)


def _rejoined(words: list[str]) -> Iterator[str]:
    """Neighbouring words as one, unless they are a name and an initial, such as `Shi T`."""
    for first, last in combinations(range(len(words)), 2):
        run = words[first : last + 1]
        is_initialled = len(run) == 2 and min(map(len, run)) == 1 and all(map(str.istitle, run))
        if not is_initialled:
            yield "".join(run)
