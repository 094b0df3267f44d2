"""The words that one page's scripts need, in one language.

A collected script has a number in place of each English key, so no page carries two languages.
"""

import gettext
import json
import re
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import to_locale

from frontend.assets import SOURCE, reachable_from, source_of

_TEXT = r'\s*("(?:[^"\\]|\\.)*")'
_CALL = re.compile(rf"\b([np]?)gettext\({_TEXT}(?:,{_TEXT})?")
# A number in each of the plural categories that `Intl.PluralRules` names.
_CATEGORIES = {"zero": 0, "one": 1, "two": 2, "few": 3, "many": 11}
_OTHER = 100


class Call(NamedTuple):
    kind: str
    """`n` for `ngettext`, `p` for `pgettext`, or else empty."""
    first: str
    second: str

    @classmethod
    def of(cls, found: re.Match[str]) -> "Call":
        return cls(found[1], json.loads(found[2]), json.loads(found[3] or '""'))


@cache
def call_numbers() -> dict[Call, int]:
    names = sorted(path.relative_to(SOURCE).as_posix() for path in SOURCE.glob("js/**/*.js"))
    calls = dict.fromkeys(call for name in names for call in _calls_in(name))
    return {call: number for number, call in enumerate(calls)}


def with_numbered_keys(script: str) -> str:
    def numbered(found: re.Match[str]) -> str:
        call = Call.of(found)
        return f"{call.kind}gettext({call_numbers()[call]}{',0' if call.kind else ''}"

    return _CALL.sub(numbered, script)


def words_by_number(module: str, language: str) -> list[object]:
    """For collected scripts. Other pages' words are 0, which compresses better than a mapping."""
    words = _words_for(module, language)
    return [words.get(call, 0) for call in call_numbers()]


def words_by_key(module: str, language: str) -> dict[str, object]:
    """For the scripts as they are written, which still have their English keys."""
    return {call.first: words for call, words in _words_for(module, language).items()}


def _words_for(module: str, language: str) -> dict[Call, object]:
    # English has no catalogue, and falls back on its keys.
    catalogue = gettext.translation(
        "djangojs", settings.LOCALE_PATHS[0], [to_locale(language)], fallback=True
    )
    calls = (call for name in reachable_from(module) for call in _calls_in(name))
    return {call: _translate(catalogue, call) for call in calls}


def _calls_in(name: str) -> list[Call]:
    return list(map(Call.of, _CALL.finditer(source_of(name))))


def _translate(catalogue: gettext.NullTranslations, call: Call) -> str | dict[str, str]:
    kind, first, second = call
    if kind != "n":
        return catalogue.pgettext(first, second) if kind else catalogue.gettext(first)
    forms = {name: catalogue.ngettext(first, second, n) for name, n in _CATEGORIES.items()}
    other = catalogue.ngettext(first, second, _OTHER)
    return {name: form for name, form in forms.items() if form != other} | {"other": other}
