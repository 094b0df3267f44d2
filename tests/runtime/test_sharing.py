import asyncio
import threading

import pytest

from games.phrases import phrase
from games.refusals import Refused
from games.runtime.sharing import Places, Turns, aside


async def served(*turns):
    order = []

    async def use(name, turn):
        async with turn:
            order.append(name)
            await asyncio.sleep(0)

    await asyncio.gather(*(use(*each) for each in turns))
    return "".join(order)


async def test_an_asker_waits_for_one_turn_of_each_other_however_many_they_want():
    turns = Turns()
    assert await served(*((name, turns.take(name)) for name in "aaaabbc")) == "abcabaa"


async def test_a_spare_turn_gives_way_even_to_those_who_came_later():
    turns = Turns()
    spare = [("-", turns.take_spare()) for _ in range(2)]
    assert await served(*spare, *((name, turns.take(name)) for name in "aab")) == "-aba-"


async def test_an_asker_who_gives_up_holds_nobody_up():
    turns = Turns()
    async with turns.take("a"):
        waiting = asyncio.create_task(served(("b", turns.take("b"))))
        for _ in range(3):
            await asyncio.sleep(0)
        waiting.cancel()
    assert await served(("b", turns.take("b")), ("-", turns.take_spare())) == "b-"


def test_places_are_capped_for_each_asker_and_for_all():
    places = Places(each=1, in_all=2, own_full=phrase("yours"), all_full=phrase("theirs"))
    for _ in range(2):
        with places.hold("a"), places.hold("b"):
            for asker, message in (("a", "yours"), ("c", "theirs")):
                with pytest.raises(Refused, match=message), places.hold(asker):
                    pass


async def test_work_set_aside_is_done_off_the_loop_and_in_turns(worker):
    done = []

    def work(name):
        return lambda: done.append((name, threading.current_thread() is threading.main_thread()))

    await asyncio.gather(*(aside(name, work(name)) for name in "aaab"))
    assert done == [(name, False) for name in "abaa"]
