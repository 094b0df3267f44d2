"""The translations that one page's scripts need, and no others."""

import gettext
import json
import re

from django.conf import settings
from django.utils.translation import to_locale

from frontend.assets import reachable_from, source_of

_TEXT = r'\s*("(?:[^"\\]|\\.)*")'
_CALL = re.compile(rf"\b([np]?)gettext\({_TEXT}(?:,{_TEXT})?")
# A number in each of the plural categories that `Intl.PluralRules` names.
_CATEGORIES = {"zero": 0, "one": 1, "two": 2, "few": 3, "many": 11}
_OTHER = 100


def words_for(module: str, language: str) -> dict[str, object]:
    catalogue = gettext.translation("djangojs", settings.LOCALE_PATHS[0], [to_locale(language)])
    words: dict[str, object] = {}
    for name in sorted(reachable_from(module)):
        for kind, *literals in _CALL.findall(source_of(name)):
            first, second = (json.loads(literal or '""') for literal in literals)
            if kind == "p":
                words[f"{first}\x04{second}"] = catalogue.pgettext(first, second)
            elif kind == "n":
                words[first] = _forms(catalogue, first, second)
            else:
                words[first] = catalogue.gettext(first)
    return words


def _forms(catalogue: gettext.NullTranslations, key: str, plural_key: str) -> dict[str, str]:
    forms = {name: catalogue.ngettext(key, plural_key, n) for name, n in _CATEGORIES.items()}
    other = catalogue.ngettext(key, plural_key, _OTHER)
    return {name: form for name, form in forms.items() if form != other} | {"other": other}
