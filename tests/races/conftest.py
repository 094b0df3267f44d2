import pytest

from tests.support.in_process import new_player


@pytest.fixture
async def pair():
    return await new_player("Amira"), await new_player("Kofi")
