import asyncio

from games.live.broadcasts import broadcasts
from games.sockets.feeds import watch


class Counter:
    topic, gap_seconds, reads = "counter", 0, 0

    async def read(self):
        self.reads += 1
        return self.reads, 600


async def test_many_viewers_share_one_read_and_a_slow_one_holds_nobody_up():
    source = Counter()
    with watch("key", lambda: source) as quick, watch("key", Counter) as slow:
        seen = await quick.after(None)
        for _ in range(5):
            broadcasts().announce("counter")
            seen = await quick.after(seen)
        assert await slow.after(1) == seen == source.reads == 6
    await asyncio.wait([quick.reader])
    assert quick.reader.cancelled()
