"""What the start screen offers a visitor next time: their open games, last choices and race."""

from django.http import HttpRequest

from games.play.terms import Terms

GAMES_REMEMBERED = 20


def remembered_games(request: HttpRequest) -> list[str]:
    """The ids of practice games that may be unfinished, the latest first."""
    session = request.session
    return list(session.get("games", [session["game"]] if "game" in session else []))  # Format 1.


def remember_games(request: HttpRequest, game_ids: list[str]) -> None:
    if game_ids != remembered_games(request):
        request.session["games"] = game_ids[:GAMES_REMEMBERED]


def remember_practice(request: HttpRequest, terms: Terms, replaces: str = "") -> None:
    others = (game_id for game_id in remembered_games(request) if game_id != replaces)
    remember_games(request, [terms.id, *others])
    request.session["rules"] = terms.rules
    if terms.difficulty:
        request.session["difficulty"] = terms.difficulty


def remember_race(request: HttpRequest, code: str) -> None:
    request.session["race"] = code
