"""Gives each request its session: the player's, or under /admin/ the admin's own."""

from asgiref.sync import sync_to_async
from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import patch_vary_headers

from games.players.cookies import open_session, own_cookie_name
from games.players.sessions import vouch_for_socket
from pyramid_site.on_loop import ADMIN_PATH, OnLoop

ADMIN_SESSION_SECONDS = 2 * 60 * 60


class _AdminSession(db.SessionStore):
    """An admin's session is kept in SQL, so that logging out ends it for a copied cookie too."""

    def get_session_cookie_age(self) -> int:
        return ADMIN_SESSION_SECONDS


class Sessions(OnLoop, SessionMiddleware):
    """Replaces Django's middleware, which has one cookie name and one store for the whole site."""

    async def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not request.path.startswith(ADMIN_PATH):
            name, request.session = open_session(request.COOKIES)
            response = await self.respond(request)
            vouch_for_socket(request)
            return _with_cookie(response, request.session, name, "/")
        name = own_cookie_name("admin")
        request.session = session = _AdminSession(request.COOKIES.get(name))
        response = await self.respond(request)
        return await sync_to_async(_with_cookie)(response, session, name, ADMIN_PATH)


def _with_cookie(
    response: HttpResponseBase, session: SessionBase, name: str, path: str
) -> HttpResponseBase:
    if session.accessed:
        patch_vary_headers(response, ["Cookie"])
    if session.modified and session.is_empty():
        response.delete_cookie(name, path)
    elif session.modified and response.status_code < 500:
        session.save()
        response.set_cookie(
            name,
            session.session_key or "",
            max_age=session.get_expiry_age(),
            path=path,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response
