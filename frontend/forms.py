"""The pages' forms. Their fields are read by the same parsers as the API's."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any, Self

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from games import clock
from games.deals import dailies
from games.deals.deck_text import parse_deck
from games.engine.rules import CLASSIC, parse_rules
from games.players.names import parse_name
from games.refusals import Reason, Refused
from games.solver.difficulty import parse_difficulty
from games.web.requests import status_of
from games.web.wording import words


class ParsedField(forms.Field):
    """Its value is what a parser makes of the text, and its error the parser's refusal."""

    def __init__(self, parse: Callable[[str], object] = str) -> None:
        super().__init__(required=False)
        self._parse = parse

    def to_python(self, value: str | None) -> object:
        with _as_form_error():
            return self._parse(value or "")


class Form(forms.Form):
    @classmethod
    def posted(cls, request: HttpRequest, **options: Any) -> Self:
        """The form, bound to the request's data if it is a POST, and otherwise empty."""
        return cls(request.POST if request.method == "POST" else None, **options)

    @property
    def refusal(self) -> Refused | None:
        """The first thing wrong. A page shows one at a time."""
        errors = (error for listed in self.errors.as_data().values() for error in listed)
        return next((error.refusal for error in errors if isinstance(error, _FormRefusal)), None)

    @property
    def status(self) -> int:
        return status_of(self.refusal.reason) if self.refusal else 200

    def require_valid(self) -> dict[str, Any]:
        """Raises any refusal, which gives the error page. For a form with no typed text to lose."""
        if self.refusal:
            raise self.refusal
        return self.cleaned_data

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        """Makes a refusal within the block the form's error, so that nothing typed is lost."""
        try:
            yield
        except Refused as refusal:
            self.add_error(None, _FormRefusal(refusal))


class NameForm(Form):
    name = ParsedField(parse_name)


class IntroductionForm(Form):
    own_name = ParsedField(lambda text: text.strip() and parse_name(text))


class NewGroupForm(NameForm, IntroductionForm):
    pass


class DealForm(Form):
    rules = ParsedField(lambda text: parse_rules(text or CLASSIC.id))
    difficulty = ParsedField()
    replaces = ParsedField()

    def clean_difficulty(self) -> object:
        rules = self.cleaned_data.get("rules", CLASSIC)
        with _as_form_error():
            return parse_difficulty(rules, self.cleaned_data["difficulty"] or None)


class DeckForm(Form):
    deck = ParsedField(parse_deck)
    rules = ParsedField(lambda text: parse_rules(text or CLASSIC.id))


class MonthForm(Form):
    month = ParsedField(lambda text: _parse_month(text or f"{clock.today():%Y-%m}"))


class RestoreForm(Form):
    code = ParsedField()
    merge = forms.BooleanField(required=False)
    confirmed_for = ParsedField()


class RecoveryForm(Form):
    action = ParsedField()
    replaces = ParsedField(lambda text: int(text) if re.fullmatch("[0-9]{1,9}", text) else None)


class GroupForm(Form):
    """Whichever button on a group's page was pressed."""

    action = ParsedField()
    name = ParsedField()
    member = ParsedField()
    replaces_link = forms.BooleanField(required=False)


class _FormRefusal(ValidationError):
    def __init__(self, refusal: Refused) -> None:
        super().__init__(words(refusal.phrase), code=refusal.reason)
        self.refusal = refusal


@contextmanager
def _as_form_error() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise _FormRefusal(refusal) from None


def _parse_month(text: str) -> date:
    try:
        date.fromisoformat(f"{text}-01")
    except ValueError:
        raise Refused(
            Reason.BAD_DATE,
            "Write the month as year-month, such as %(month)s.",
            month=f"{clock.today():%Y-%m}",
        ) from None
    return dailies.parse_day(f"{text}-01")
