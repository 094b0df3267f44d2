"""`pyramid serve`: takes the port, prepares the site and runs its workers."""

import argparse
import errno
import os
import resource
import socket
from contextlib import closing, suppress

from games import clock
from pyramid_site import environment
from pyramid_site.addresses import is_wildcard, url_host
from pyramid_site.environment import StartupError
from pyramid_site.server.preparation import prepare
from pyramid_site.server.process import run_worker
from pyramid_site.server.supervisor import supervise

_BACKLOG = 4096
_OPEN_FILES = 65536


def serve(arguments: list[str]) -> None:
    options = _parser().parse_args(arguments)
    if options.workers < 1:
        raise StartupError("--workers must be at least 1.")
    if options.workers > 1 and not environment.redis_url():
        raise StartupError(
            "More than one worker needs Redis, through which workers share games: set REDIS_URL."
        )
    os.environ["_PYRAMID_BOUND_HOST"] = options.host
    _allow_many_sockets()
    with _bind(options.host, options.port) as listener:
        prepare()
        _adopt_zone()
        listener.listen(_BACKLOG)
        welcome = _welcome(options.host, listener.getsockname()[1])
        if options.workers == 1:
            run_worker(listener, on_ready=lambda: print(welcome, flush=True))
        else:
            print(welcome, flush=True)
            supervise(listener, options.workers)


def _bind(host: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    # Accepted sockets inherit this. Without it a second small message waits for the first's ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    try:
        listener.bind((host, port))
    except OverflowError:
        raise StartupError("--port must be between 0 and 65535.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise StartupError(
                f"Port {port} is already in use. Choose another with --port."
            ) from None
        raise StartupError(f"Cannot listen on {host} port {port}: {error.strerror}.") from None
    return listener


def _adopt_zone() -> None:
    """Applies PYRAMID_TIME_ZONE now. Each worker does too, but only once it is taking requests."""
    from django.db import connection

    from games.deals.zones import adopt_zone

    with closing(connection):
        adopt_zone()


def _welcome(host: str, port: int) -> str:
    from django.conf import settings

    name = settings.SITE_NAME or "Pyramid Solitaire"
    own_host = "127.0.0.1" if is_wildcard(host) else url_host(host)
    lines = [f"{name} is at http://{own_host}:{port}/"]
    if settings.SITE_URL:
        lines = [f"{name} is at {settings.SITE_URL}/ (listening on {host} port {port})"]
    elif settings.LAN_ADDRESS:
        lines.append(f"Friends on this network: http://{settings.LAN_ADDRESS}:{port}/")
    lines += _next_daily()
    return "\n".join([*lines, f"Data is kept in {settings.DATA_DIR}. Press Ctrl-C to stop."])


def _next_daily() -> list[str]:
    """A line that says when the next daily comes, or none if that is simply midnight UTC.

    It lets the operator spot a wrong zone, or a day that a change of zone has made longer.
    """
    calendar = clock.calendar()
    at = clock.to_datetime(calendar.gives_way_at(clock.today())).astimezone(calendar.zone)
    if str(calendar.zone) == "UTC" and clock.today() == clock.now().date():
        return []
    return [f"The next daily comes at {at:%Y-%m-%d %H:%M} {calendar.zone} (UTC{at:%z})."]


def _allow_many_sockets() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="pyramid serve", description="Serves Pyramid Solitaire.")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your network join")
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free one (default 8000)")
    parser.add_argument("--workers", type=int, default=1, help="more than one needs REDIS_URL")
    return parser
