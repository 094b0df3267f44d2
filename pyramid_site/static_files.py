"""Collects static files into the data folder, and serves them."""

import asyncio
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.handlers import ASGIStaticFilesHandler
from django.core.management import call_command
from servestatic import ServeStaticASGI

from frontend.storage import COMPLETE_MARK, is_serving_collected
from pyramid_site.edge import Application, Event, Receive, Send

# Pages left open across an upgrade still load their own release's modules.
_RELEASES_KEPT = 3
_SEND_PATH = "http.response.pathsend"


def collect() -> None:
    mark = settings.STATIC_ROOT / COMPLETE_MARK
    if not mark.exists():
        shutil.rmtree(settings.STATIC_ROOT, ignore_errors=True)
        call_command("collectstatic", interactive=False, verbosity=0)
    mark.touch()
    marks = settings.STATIC_ROOT.parent.glob(f"*/{COMPLETE_MARK}")
    for old in sorted(marks, key=lambda path: path.stat().st_mtime)[:-_RELEASES_KEPT]:
        shutil.rmtree(old.parent)


def with_static_files(application: Any) -> Any:
    if not is_serving_collected():
        return ASGIStaticFilesHandler(application)
    root = settings.STATIC_ROOT.parent
    files = ServeStaticASGI(application, root, "static/", immutable_file_test=r"^/static/")
    return _read_whole(files, application)


def _read_whole(files: Application, site: Application) -> Application:
    """Offers ASGI's "path send" extension. Otherwise ServeStatic starts a thread for each file."""
    thread = ThreadPoolExecutor(1, "static")

    async def serve(scope: Event, receive: Receive, send: Send) -> None:
        async def send_or_read(event: Event) -> None:
            if event["type"] == _SEND_PATH:
                body = await asyncio.wrap_future(thread.submit(Path(event["path"]).read_bytes))
                event = {"type": "http.response.body", "body": body}
            await send(event)

        if scope["path"].startswith("/static/"):
            await files({**scope, "extensions": {_SEND_PATH: {}}}, receive, send_or_read)
        else:
            await site(scope, receive, send)

    return serve
