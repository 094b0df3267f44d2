import resource

import pytest

from games.live.store import Append, StoreUnavailable


async def test_the_sqlite_store_is_unsound_while_a_move_would_not_fit(store, settings):
    await store.create("a", "header", 1)
    written = settings.SQLITE_STORE_PATH.with_suffix(".sqlite3-wal").stat().st_size
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (written + 9000, usual[1]))  # Two more pages.
    try:
        with pytest.raises(StoreUnavailable):
            await store.append(Append("a", 0, "draw"))
        with pytest.raises(StoreUnavailable):
            await store.is_sound()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert await store.is_sound()
    assert await store.append(Append("a", 0, "draw"))
