"""Reads the settings from the environment. A bad one is named in a single line."""

import os
import secrets
import sys
import tempfile
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs
from redis.asyncio import ConnectionPool

from pyramid_site.addresses import url_host

SECRET_FILE = "secret-key"  # noqa: S105
DATABASE_FILE = "site.sqlite3"
STARTUP_LOCK_FILE = "startup.lock"
ROUTES = Path("/proc/net/route")
_SHORTEST_SECRET = 32
_DEFAULT_PORTS = {"http": 80, "https": 443}


class StartupError(Exception):
    """Stops the program with one line that names the cause."""


def warn(line: str) -> None:
    print(f"pyramid: {line}", file=sys.stderr, flush=True)


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def switch(name: str, default: str) -> bool:
    value = text(name, default).lower()
    if value not in ("on", "off"):
        raise StartupError(f'{name} must be "on" or "off", not "{value}".')
    return value == "on"


def seconds(name: str, default: int) -> int:
    value = text(name, str(default))
    if not (value.isascii() and value.isdigit()):
        raise StartupError(f'{name} must be a whole number of seconds, not "{value}".')
    return int(value)


def data_dir() -> Path:
    folder = Path(text("PYRAMID_DATA_DIR", platformdirs.user_data_dir("pyramid-solitaire")))
    folder = folder.expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        message = f"PYRAMID_DATA_DIR: cannot write in {folder} ({error.strerror})."
        raise StartupError(message) from None
    return folder


def secret_key(folder: Path) -> str:
    given, path = text("PYRAMID_SECRET_KEY"), folder / SECRET_FILE
    if not given and not path.exists():
        # Linked into place whole, so that processes starting together agree on one.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    secret = given or path.read_text().strip()
    if len(secret) < _SHORTEST_SECRET:
        source = "PYRAMID_SECRET_KEY" if given else f"The secret in {path}"
        raise StartupError(f"{source} must have at least {_SHORTEST_SECRET} characters.")
    return secret


def old_secret_keys() -> list[str]:
    """A secret may itself hold a comma or a space, so every way of splitting the list is kept."""
    value = text("PYRAMID_OLD_SECRET_KEYS")
    readings = [value], value.split(","), value.replace(",", " ").split()
    keys = {key.strip() for reading in readings for key in reading}
    if long_enough := sorted(key for key in keys if len(key) >= _SHORTEST_SECRET):
        return long_enough
    if not value:
        return []
    raise StartupError(
        f"PYRAMID_OLD_SECRET_KEYS must be secrets of at least {_SHORTEST_SECRET} characters, "
        "with commas between them."
    )


def site_url() -> str:
    """PYRAMID_SITE_URL as browsers write an origin: lower case, no default port, no slash."""
    value = text("PYRAMID_SITE_URL")
    if not value:
        return ""
    with suppress(ValueError):
        url = urlsplit(value)
        is_bare = url.path in ("", "/") and not (url.query or url.fragment or url.username)
        if url.scheme in _DEFAULT_PORTS and url.hostname and is_bare and " " not in value:
            port = "" if url.port in (None, _DEFAULT_PORTS[url.scheme]) else f":{url.port}"
            return f"{url.scheme}://{url_host(url.hostname.encode('idna').decode())}{port}"
    raise StartupError("PYRAMID_SITE_URL must look like https://pyramid.example.org, with no path.")


def redis_url() -> str:
    value = text("REDIS_URL")
    try:
        if value:
            ConnectionPool.from_url(value).make_connection()
    except (ValueError, TypeError):
        raise StartupError("REDIS_URL must look like redis://localhost:6379/0.") from None
    return value


def database(value: str, folder: Path, connections: int) -> dict[str, Any]:
    config: dict[str, Any] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / DATABASE_FILE,
    }
    if value:
        try:
            config = dict(dj_database_url.parse(value))
        except ValueError:
            config = {"ENGINE": "", "NAME": ""}
    options = config.setdefault("OPTIONS", {})
    if config["ENGINE"].endswith("sqlite3") and config["NAME"] != ":memory:":
        # Without IMMEDIATE, a transaction that reads and then writes fails instead of waiting.
        pragmas = "PRAGMA journal_mode=WAL; PRAGMA cache_size=-16000"
        options.update(transaction_mode="IMMEDIATE", timeout=10, init_command=pragmas)
        return config | {"CONN_MAX_AGE": None, "TEST": {"NAME": folder / "test.sqlite3"}}
    if config["ENGINE"].endswith("postgresql") and config["NAME"]:
        from games.runtime.postgres import SILENCE_SECONDS, Connection, Cursor

        pool = {"min_size": 1, "max_size": connections, "connection_class": Connection}
        # A short reconnect_timeout keeps the pool's back-off from outlasting an outage.
        pool |= {"timeout": SILENCE_SECONDS, "reconnect_timeout": SILENCE_SECONDS}
        options.update(pool=pool, cursor_factory=Cursor, connect_timeout=SILENCE_SECONDS)
        # Behind PgBouncer, a server-side cursor is lost at the end of its transaction.
        config["DISABLE_SERVER_SIDE_CURSORS"] = True
        return config | {"CONN_MAX_AGE": 0, "CONN_HEALTH_CHECKS": True}
    raise StartupError("DATABASE_URL must look like postgres://user:password@localhost/pyramid.")


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    entries = text("PYRAMID_TRUSTED_PROXIES", "127.0.0.0/8 ::1").replace(",", " ").split()
    entries = [_gateway() if entry.lower() == "gateway" else entry for entry in entries]
    try:
        return [ip_network(entry, strict=False) for entry in entries if entry.lower() != "none"]
    except ValueError as error:
        raise StartupError(f"PYRAMID_TRUSTED_PROXIES: {error}.") from None


def _gateway() -> str:
    """The address from which a container's own host reaches it, whatever its network's subnet."""
    with suppress(OSError):
        for _, destination, gateway, *_ in map(str.split, ROUTES.read_text().splitlines()[1:]):
            if int(destination, 16) == 0 and int(gateway, 16):
                return str(ip_address(int(gateway, 16).to_bytes(4, sys.byteorder)))
    raise StartupError(
        'PYRAMID_TRUSTED_PROXIES has "gateway", but there is no default route to be found. '
        "Give the proxy's address instead."
    )
