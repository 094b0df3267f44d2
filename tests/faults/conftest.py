import asyncio
import json
import threading

import pytest

from tests.support.bots import Crowd
from tests.support.deployment import Deployment
from tests.support.processes import eventually


@pytest.fixture(scope="module")
def _site(tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("deployment"), PYRAMID_METRICS_TOKEN="scraper") as site:
        yield site


@pytest.fixture
def site(_site):
    """Once each worker has got over the last test's harm to PostgreSQL."""

    def is_well():
        lines = (line for line in _site.server.log.splitlines() if 'sql_outages"' in line)
        last_words = {entry["pid"]: entry["event"] for entry in map(json.loads, lines)}
        pids = (worker.pid for worker in _site.server.workers())
        return all(last_words.get(pid) != "database unavailable" for pid in pids)

    eventually(is_well)
    return _site


@pytest.fixture
def bots():
    """Starts a crowd that plays while the test does its harm, and audits it afterwards."""
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()

    def wait_for(work):
        return asyncio.run_coroutine_threadsafe(work, loop).result()

    class Bots:
        def __init__(self, server):
            async def gather():
                return Crowd(server.port, 6)

            self.server, self.crowd = server, wait_for(gather())
            self.play_on()

        def play_on(self, moves=300):
            wait_for(self.crowd.play_on(moves))

        def audit(self):
            self.play_on()
            wait_for(self.crowd.leave())
            wait_for(self.crowd.audit(self.server))

    yield Bots
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
