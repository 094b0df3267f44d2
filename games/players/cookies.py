"""Which cookie holds the player's session.

Cookies ignore the port, so `sessionid` may belong to another site on this host, or to this site
under another secret. It is then left alone, and the session goes in a cookie of this site's own.
"""

from collections.abc import Mapping

from django.conf import settings
from django.contrib.sessions.backends.signed_cookies import SessionStore

from games.codes import derived_code

_MOST_TRIED = 20


class _Session(SessionStore):
    is_readable = True

    def create(self) -> None:
        """Django calls this for a bad signature, and would go on to overwrite the cookie."""
        self.is_readable = False


def open_session(cookies: Mapping[str, str]) -> tuple[str, SessionStore]:
    """The session, and the name of the cookie that it is to be saved in."""
    usual = settings.SESSION_COOKIE_NAME
    signed_out = None
    for name in sorted(name for name in cookies if name.startswith(usual))[:_MOST_TRIED]:
        session = _Session(cookies[name])
        if "player" in session:
            return name, session
        if session.is_readable:
            signed_out = signed_out or (name, session)
    return signed_out or (own_cookie_name(usual) if cookies.get(usual) else usual, _Session())


def own_cookie_name(prefix: str) -> str:
    return f"{prefix}-{derived_code('cookie', prefix, 6).lower()}"
