"""What a visitor is offered next time: their open games, last choices, race, group and shares."""

from django.http import HttpRequest

from games.play.terms import Terms

GAMES_REMEMBERED = 20
_SHARES_REMEMBERED = 5


def remembered_games(request: HttpRequest) -> list[str]:
    """The ids of practice games that may be unfinished, the latest first."""
    session = request.session
    # A session in format 1 has a single "game" instead.
    return list(session.get("games", [session["game"]] if "game" in session else []))


def remember_games(request: HttpRequest, game_ids: list[str]) -> None:
    if game_ids != remembered_games(request):
        request.session["games"] = game_ids[:GAMES_REMEMBERED]


def remember_practice(request: HttpRequest, terms: Terms, replaces: str = "") -> None:
    others = (game_id for game_id in remembered_games(request) if game_id != replaces)
    remember_games(request, [terms.id, *others])
    if terms.stage:
        return  # Its rules were not the player's choice.
    request.session["rules"] = terms.rules
    if terms.difficulty:
        request.session["difficulty"] = terms.difficulty


def remember_race(request: HttpRequest, code: str) -> None:
    request.session["race"] = code


def remembered_group(request: HttpRequest) -> str:
    """The id of the group last looked at, even if the visitor has since opened everyone's board."""
    return str(request.session.get("group", ""))


def remembered_board(request: HttpRequest) -> str:
    """The id of the group whose board was the last looked at. Empty if it was everyone's."""
    return str(request.session.get("among", ""))


def remember_board(request: HttpRequest, group_id: str) -> None:
    if group_id != remembered_board(request):
        request.session.update({"among": group_id, "group": group_id or remembered_group(request)})


def remembered_shares(request: HttpRequest) -> list[str]:
    """The ids of friends' games whose links were opened, the latest first."""
    return list(request.session.get("shares", []))


def remember_share(request: HttpRequest, game_id: str) -> None:
    known = remembered_shares(request)
    if known[:1] != [game_id]:
        others = (each for each in known if each != game_id)
        request.session["shares"] = [game_id, *others][:_SHARES_REMEMBERED]
