"""Logs as one JSON object a line, on standard error, with no secret in them."""

import logging
import re
from datetime import UTC, datetime
from http import HTTPStatus

import orjson

_STANDARD_FIELDS = {
    *vars(logging.makeLogRecord({})),
    "message",
    "asctime",
    "request",
    "server_time",
}
_PASSWORD_IN_URL = re.compile(r"(?<=://)[^/@\s]*:[^/@\s]*@")
_QUIET = {
    "asyncio": logging.WARNING,
    "daphne": logging.WARNING,
    "django.request": logging.ERROR,
    "django.security": logging.CRITICAL,  # The visitor is told, and anyone could fill the log.
    "psycopg.pool": logging.ERROR,
}


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "event": record.getMessage(),
        }
        entry |= {key: value for key, value in vars(record).items() if key not in _STANDARD_FIELDS}
        if record.name == "daphne.server" and record.args:
            # Its arguments would name a connection's path, so they are left out.
            entry["event"] = record.msg
        if request := getattr(record, "request", None):
            # Some paths are private links, so name the route and not the path.
            match = getattr(request, "resolver_match", None)
            event = "request refused" if _is_refusal(record) else "request failed"
            entry |= {"event": event, "route": match and match.route}
        if record.exc_info:
            entry["exception"] = self.formatException(record.exc_info)
        return _PASSWORD_IN_URL.sub("***@", orjson.dumps(entry, default=str).decode())


def configure(options: dict[str, str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(level=options["level"], handlers=[handler])
    logging.captureWarnings(True)
    logging.getLogger("django").handlers.clear()
    for name, level in _QUIET.items():
        logging.getLogger(name).setLevel(level)
    logging.getLogger("django.request").addFilter(_lower_refusal_to_warning)


def _is_refusal(record: logging.LogRecord) -> bool:
    """The site answers 503 only on purpose: when it is busy, or a store is away."""
    return getattr(record, "status_code", None) == HTTPStatus.SERVICE_UNAVAILABLE


def _lower_refusal_to_warning(record: logging.LogRecord) -> bool:
    """Django logs every 5xx as an error, and so a refusal would look like a bug."""
    if _is_refusal(record):
        record.levelno, record.levelname = logging.WARNING, "WARNING"
    return True
