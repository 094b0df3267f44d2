"""Logs as one JSON object a line, on standard error, with no secret in them."""

import logging
import re
from datetime import UTC, datetime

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
        if record.name == "daphne.server" and record.args:  # They would name a connection's path.
            entry["event"] = record.msg
        if request := getattr(record, "request", None):
            # Some paths are private links, so name the route and not the path.
            match = getattr(request, "resolver_match", None)
            entry |= {"event": "request failed", "route": match and match.route}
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
