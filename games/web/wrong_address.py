"""Refusals for a request that names another address than the site's own.

Usually a proxy has hidden the real one, so each says what the operator can do, and is logged.
"""

import logging
from threading import Lock

from cachetools import TTLCache
from django.conf import settings
from django.http import HttpRequest

from games.refusals import Reason, Refused

logger = logging.getLogger(__name__)

LOGGED_AN_HOUR = 10
_LONGEST_ADDRESS = 100

_logged: TTLCache[str, None] = TTLCache(LOGGED_AN_HOUR, 60 * 60)
_logging = Lock()


def wrong_origin(origin: str, asked_for: str) -> Refused:
    refusal = Refused(
        Reason.FORBIDDEN,
        "This came from a page at %(origin)s, but the server knows the site as %(own)s. "
        "If the first is the site's real address, its operator must set PYRAMID_SITE_URL to it, "
        "and have any proxy pass on the Host header.",
        origin=origin[:_LONGEST_ADDRESS],
        own=settings.SITE_URL or asked_for[:_LONGEST_ADDRESS],
    )
    return _log(refusal)


def wrong_host(host: str) -> Refused:
    if settings.SITE_URL:
        refusal = Refused(
            Reason.MALFORMED,
            "The server was asked for %(host)s, but PYRAMID_SITE_URL is %(own)s. "
            "Its operator must correct that setting, or have the proxy pass on the Host header.",
            host=host[:_LONGEST_ADDRESS],
            own=settings.SITE_URL,
        )
    else:
        refusal = Refused(
            Reason.MALFORMED,
            "This site is not served under the name %(host)s. "
            "Its operator can set PYRAMID_SITE_URL to it.",
            host=host[:_LONGEST_ADDRESS],
        )
    return _log(refusal)


def _log(refusal: Refused) -> Refused:
    """Only a few different ones an hour, because anyone can send any name."""
    text = str(refusal)
    with _logging:
        if text not in _logged and len(_logged) < LOGGED_AN_HOUR:
            _logged[text] = None
            logger.warning("refused a request for another address", extra={"cause": text})
    return refusal


def foreign_origin(request: HttpRequest) -> Refused | None:
    """The refusal for a form that another site's page has sent."""
    origin, own = request.headers.get("Origin"), f"{request.scheme}://{request.get_host()}"
    return wrong_origin(origin, own) if origin and origin not in (own, settings.SITE_URL) else None
