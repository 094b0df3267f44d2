import pytest

from games.contests import queue
from tests.support.in_process import new_player


@pytest.fixture(autouse=True)
def _quick_polls(monkeypatch):
    monkeypatch.setattr(queue, "_POLL_SECONDS", 0.002)


@pytest.fixture
async def amira(store):
    return await new_player("Amira")


@pytest.fixture
async def kofi(store):
    return await new_player("Kofi")


@pytest.fixture
async def noor(store):
    return await new_player("Noor")
