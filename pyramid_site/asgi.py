"""The ASGI application, for daphne or any other ASGI server."""

import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pyramid_site.settings")
django.setup(set_prefix=False)

# These use models, so they can be imported only once Django is set up.
from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.handlers.asgi import ASGIHandler
from django.urls import path, re_path

from frontend.logo import site_logo
from games.jobs.duties import DUTIES
from games.runtime.worker import Worker
from games.web.sockets.consumer import UnknownPathConsumer
from games.web.sockets.game import GameConsumer
from games.web.sockets.race import RaceConsumer
from leaderboards.consumer import BoardConsumer
from pyramid_site.edge import Edge
from pyramid_site.interpreter import collect_garbage
from pyramid_site.request_threads import sharing_a_thread
from pyramid_site.static_files import with_static_files

_consumers: dict[str, Any] = {
    "ws/games/<slug:game_id>": GameConsumer.as_asgi(),
    "ws/races/<str:code>": RaceConsumer.as_asgi(),
    "ws/leaderboard/<slug:span>": BoardConsumer.as_asgi(),
}
_unknown: Any = UnknownPathConsumer.as_asgi()
_routes: list[Any] = [*(path(*route) for route in _consumers.items()), re_path("", _unknown)]
_router: Any = ProtocolTypeRouter(
    {"http": with_static_files(sharing_a_thread(ASGIHandler())), "websocket": URLRouter(_routes)}
)

site_logo()  # Now, so that a bad one is named at start-up and no visitor waits for it.
worker = Worker([*DUTIES, collect_garbage])
application = Edge(_router, worker)
