"""Puts phrases into words, in the language of the request or socket at hand."""

from django.utils.formats import number_format
from django.utils.translation import gettext, ngettext

from games.phrases import Phrase, Value
from games.refusals import Refused


def words(phrase: Phrase) -> str:
    count = phrase.values.get("count")
    if phrase.plural_key and isinstance(count, int):
        sentence = ngettext(phrase.key, phrase.plural_key, count)
    else:
        sentence = gettext(phrase.key)
    return sentence % {name: _value_text(value) for name, value in phrase.values.items()}


def text_of(value: str | Phrase) -> str:
    return value if isinstance(value, str) else words(value)


def number_text(number: int) -> str:
    return number_format(number, force_grouping=True)


def describe_refusal(refusal: Refused) -> dict[str, object]:
    return {"error": refusal.reason.value, "message": words(refusal.phrase)}


def _value_text(value: Value) -> str:
    return number_text(value) if isinstance(value, int) else text_of(value)
