import asyncio
import gc
import weakref

from games.live.broadcasts import broadcasts
from games.live.feeds import watch


class Counter:
    topics, gap_seconds, reads = ("counter",), 0, 0

    async def read(self):
        self.reads += 1
        return self.reads, 600


async def test_many_viewers_share_one_read_and_a_slow_one_holds_nobody_up(worker):
    source = Counter()
    with watch("key", lambda: source) as quick, watch("key", Counter) as slow:
        seen = await quick.after(None)
        for _ in range(5):
            broadcasts().announce("counter")
            seen = await quick.after(seen)
        assert await slow.after(1) == seen == source.reads == 6


async def test_the_last_viewer_to_leave_stops_the_reader_and_frees_its_source(worker):
    sources, freed = [Counter()], asyncio.Event()
    weakref.finalize(sources[0], freed.set)
    gc.disable()  # A worker collects seldom, so a cycle would stay for long.
    try:
        with watch("key", sources.pop) as feed:
            await feed.after(None)
            assert not freed.is_set()
        await asyncio.wait_for(freed.wait(), 30)
    finally:
        gc.enable()


async def test_a_fresh_value_comes_from_a_reading_begun_after_it_was_asked_for(worker):
    with watch("key", Counter) as feed:
        assert [await feed.after(None), await feed.after(None), await feed.fresh()] == [1, 1, 2]
