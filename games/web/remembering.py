"""What the start screen offers a visitor next time: their last game, choices and race."""

from django.http import HttpRequest

from games.play.terms import Terms


def remember_practice(request: HttpRequest, terms: Terms) -> None:
    request.session.update({"game": terms.id, "rules": terms.rules})
    if terms.difficulty:
        request.session["difficulty"] = terms.difficulty


def remember_race(request: HttpRequest, code: str) -> None:
    request.session["race"] = code
