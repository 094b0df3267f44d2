"""Puts phrases into words, in the language of the request or socket at hand."""

from django.utils.formats import get_format, number_format
from django.utils.translation import get_language_bidi, gettext, ngettext

from games.clock import duration_text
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


def duration_words(ms: int) -> str:
    return duration_text(ms).replace(".", get_format("DECIMAL_SEPARATOR"))


def describe_refusal(refusal: Refused) -> dict[str, object]:
    return {"error": refusal.reason.value, "message": words(refusal.phrase)}


def _value_text(value: Value) -> str:
    if isinstance(value, int):
        return number_text(value)
    # Isolated, or a right-to-left sentence would turn `6♦ + 7♣` round.
    return f"\u2068{text_of(value)}\u2069" if get_language_bidi() else text_of(value)
