"""The baseline: a stock Channels consumer with no rules, making one Redis script call a move."""

import os
import secrets
from typing import Any

import django
from asgiref.typing import ASGIReceiveCallable as Receive
from asgiref.typing import ASGISendCallable as Send
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from channels.routing import ProtocolTypeRouter
from django.conf import settings
from redis.asyncio import BlockingConnectionPool, Redis

settings.configure()
django.setup()

_redis = Redis(connection_pool=BlockingConnectionPool.from_url(os.environ["REDIS_URL"]))
_append = _redis.register_script("""
if redis.call("LLEN", KEYS[1]) ~= tonumber(ARGV[1]) then return -1 end
return redis.call("RPUSH", KEYS[1], ARGV[2])
""")


class Baseline(AsyncJsonWebsocketConsumer):
    async def connect(self) -> None:
        self.key = f"baseline:{secrets.token_hex()}"
        await self.accept()
        await self.answer(0)

    async def receive_json(self, content: dict[str, Any], **kwargs: object) -> None:
        await self.answer(await _append([self.key], [content["version"], content["move"]]))

    async def answer(self, version: int) -> None:
        await self.send_json({"type": "state", "version": version, "hint": "draw"})


async def healthy(scope: object, receive: Receive, send: Send) -> None:
    await send({"type": "http.response.start", "status": 200})
    await send({"type": "http.response.body", "body": b"ok"})


application = ProtocolTypeRouter({"http": healthy, "websocket": Baseline.as_asgi()})
