"""Gives each request its session: the player's, or under /admin/ the admin's own."""

from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers

from games.players.cookies import open_session, own_cookie_name

ADMIN_SESSION_SECONDS = 2 * 60 * 60
ADMIN_PATH = "/admin/"


class _AdminSession(db.SessionStore):
    """In SQL, so that logging out ends it for a copied cookie too."""

    def get_session_cookie_age(self) -> int:
        return ADMIN_SESSION_SECONDS


class Sessions(SessionMiddleware):
    """Django's own has one cookie name and one store for the whole site."""

    async_capable = False

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path.startswith(ADMIN_PATH):
            name, path = own_cookie_name("admin"), ADMIN_PATH
            request.session = _AdminSession(request.COOKIES.get(name))
        else:
            (name, request.session), path = open_session(request.COOKIES), "/"
        response: HttpResponse = self.get_response(request)  # type: ignore[assignment]
        session = request.session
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
