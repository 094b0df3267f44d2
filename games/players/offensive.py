"""A first filter for offensive English names. The operator can hide what gets past it."""

import re
import unicodedata

# Unmistakable even inside another word.
_STEMS = """
fuck nigger nigga faggot asshole arsehole bitch bastard bullshit shithead dickhead whore blowjob
handjob dildo vagina hitler retard molest pedophile paedophile cocksuck wanker jizz
""".split()
# These also occur inside innocent names (Scunthorpe, Yoshitaka, Cassandra), so count only whole.
_WORDS = """
anal anus arse ass boob chink cock coon cum cunt dick dyke fag fck fuk gook kike kkk milf nazi
paki pedo penis piss porn porno prick pussy rape rapist sex sexy shit shitty slut spic tit
tranny twat wank
""".split()

_LOOKALIKES = str.maketrans("013457@$!аеосрухкіѕ", "oieastasiaeocpyxkis")


def _stretched(words: list[str]) -> str:
    return "|".join("".join(f"{letter}+" for letter in word) for word in words)


_STEM = re.compile(_stretched(_STEMS))
_WORD = re.compile(f"(?:{_stretched(_WORDS)})s?")


def is_offensive(name: str) -> bool:
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    with_humps_split = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain).lower()
    for spelling in (with_humps_split, with_humps_split.translate(_LOOKALIKES)):
        words = re.findall(r"[a-z]+", spelling)
        joined = "".join(words)
        if _STEM.search(joined) or any(_WORD.fullmatch(word) for word in (*words, joined)):
            return True
    return False
