"""How one device likes its table. Each choice is a cookie, so a page arrives already right.

Safari drops a cookie that a script set after a week, so the server sets each one again.
"""

from functools import partial

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from frontend import backs
from games.players.sessions import owner_mark
from games.refusals import Reason, Refused

TAUGHT = "taught"

# The first of each is the default.
CHOICES = {
    "theme": ("auto", "light", "dark"),
    "table": ("dusk", "baize", "plain"),
    "back": tuple(back.name for back in backs.BACKS),
    "faces": ("auto", "full", "large"),
    "deck": ("two", "four"),
    "side": ("left", "right"),
    "sound": ("on", "off"),
    "clock": ("on", "off"),
    "pairs": ("on", "off"),
    TAUGHT: tuple("01234567"),  # One bit for each of the first game's prompts.
}


def chosen(request: HttpRequest) -> dict[str, str]:
    """Every preference's value. A card back that this player has not unlocked is ignored."""
    sent = _sent(request)
    if sent.get("back") not in [back.name for back in backs.unlocked(request)]:
        sent.pop("back", None)
    return {name: values[0] for name, values in CHOICES.items()} | sent


def has_prompts_left(request: HttpRequest) -> bool:
    return chosen(request)[TAUGHT] != CHOICES[TAUGHT][-1]


def context(request: HttpRequest) -> dict[str, object]:
    return {
        "preferences": chosen(request),
        "backs": backs.unlocked(request),
        "owner_mark": partial(owner_mark, request),
    }


def renew(request: HttpRequest, response: HttpResponse) -> None:
    for name, value in _sent(request).items():
        keep(response, name, value)


def keep(response: HttpResponse, name: str, value: str) -> None:
    if value not in CHOICES.get(name, ()):
        raise Refused(Reason.BAD_OPTION, "There is no such setting.")
    response.set_cookie(name, value, max_age=settings.SESSION_COOKIE_AGE, samesite="Lax")


def _sent(request: HttpRequest) -> dict[str, str]:
    """Another program on the same host may have a cookie of the same name, which is not ours."""
    cookies = request.COOKIES
    return {name: cookies[name] for name, values in CHOICES.items() if cookies.get(name) in values}
