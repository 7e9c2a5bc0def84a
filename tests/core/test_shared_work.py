import asyncio
import sys
import threading

import pytest

from dicehall.checkpoints import checkpoint
from dicehall.core.work import Abandoned, FairQueue, Requester, SharedWork, allowance, fair_queue
from dicehall.errors import RateLimited, Unavailable
from tests.support.wire import eventually

ADA, BEN = Requester("ada", refusable=True), Requester("ben", refusable=True)


class Line:
    """A queue on a clock that moves only while a turn is taken."""

    def __init__(self, slots=1, playing=False, **options):
        self.now, self.served = 0.0, []
        self.queue = FairQueue(slots, lambda _: playing, lambda: self.now, **options)

    async def _take(self, who, seconds):
        async with self.queue.turn(who):
            self.served.append(who.key)
            self.now += seconds

    def ask(self, who, times=1, seconds=0.01):
        return [asyncio.create_task(self._take(who, seconds)) for _ in range(times)]


async def passes():
    for _ in range(20):
        await asyncio.sleep(0)


async def test_a_late_caller_does_not_wait_behind_anothers_backlog():
    line = Line()
    await asyncio.gather(*line.ask(ADA, 5), *line.ask(BEN, 2))
    assert line.served == ["ada", "ben", "ada", "ben", "ada", "ada", "ada"]


async def test_turns_are_shared_by_time_and_not_by_number():
    line = Line()
    await asyncio.gather(*line.ask(ADA, 2, seconds=1), *line.ask(BEN, 4))
    assert line.served == ["ada", "ben", "ben", "ben", "ben", "ada"]


async def test_background_work_goes_last_and_leaves_a_slot_free():
    line = Line()
    await asyncio.gather(*line.ask(Requester("bots", background=True), 2), *line.ask(ADA, 3))
    assert line.served == ["bots", "ada", "ada", "ada", "bots"]

    line = Line(slots=2)
    release = await line.queue.acquire(Requester("cup", background=True))
    waiting = line.ask(Requester("bots", background=True))
    await asyncio.gather(*line.ask(ADA))
    assert line.served == ["ada"]
    release(0)
    await asyncio.gather(*waiting)


async def test_while_others_play_a_caller_rests_after_long_work():
    line = Line(playing=True)
    first, second = line.ask(ADA, 2, seconds=1)
    await first
    await asyncio.gather(*line.ask(BEN))
    await passes()
    assert line.served == ["ada", "ben"]
    line.now += fair_queue.STRETCH - 1
    await asyncio.gather(second, *line.ask(BEN))


async def test_where_callers_rest_together_a_second_name_gains_no_time():
    line = Line(playing=True, rest_together=True)
    await asyncio.gather(*line.ask(ADA, seconds=1))
    waiting = line.ask(BEN)
    await passes()
    assert line.served == ["ada"]
    line.now += fair_queue.STRETCH - 1
    await asyncio.gather(*waiting, *line.ask(ADA))


async def test_work_beyond_a_share_is_refused_unless_it_is_the_servers_own():
    line = Line()
    waiting = line.ask(ADA, fair_queue.SHARE + 1) + line.ask(Requester("cup"), fair_queue.SHARE + 1)
    outcomes = await asyncio.gather(*waiting, return_exceptions=True)
    assert [type(each) for each in outcomes if each] == [RateLimited]


async def test_a_full_queue_still_takes_a_newcomers_first_piece():
    line = Line()
    crowd = line.ask(Requester("cup"), fair_queue.CAPACITY + 1)
    first, second = await asyncio.gather(*line.ask(ADA, 2), return_exceptions=True)
    assert (first, type(second)) == (None, RateLimited)
    await asyncio.gather(*crowd)


async def test_work_that_is_cancelled_or_hung_up_on_never_begins():
    line, gone = Line(), asyncio.Event()
    release = await line.queue.acquire(BEN)
    [hung_up], [cancelled] = line.ask(ADA._replace(hang_up=gone.wait)), line.ask(ADA)
    await passes()
    gone.set()
    cancelled.cancel()
    with pytest.raises(Abandoned):
        await hung_up
    release(0)
    await asyncio.gather(*line.ask(BEN))
    assert line.served == ["ben"]


async def test_a_queue_is_stalled_only_while_work_waits_for_it():
    line = Line()
    release = await line.queue.acquire(BEN)
    line.now += 40
    assert line.queue.stalled_seconds == 0
    waiting = line.ask(ADA)
    await passes()
    assert line.queue.stalled_seconds == 40
    release(0)
    await asyncio.gather(*waiting)
    assert line.queue.stalled_seconds == 0


class Endless:
    def __init__(self):
        self.began, self.ended = threading.Event(), threading.Event()

    def __call__(self):
        self.began.set()
        try:
            while True:
                checkpoint()
        finally:
            self.ended.set()


async def test_a_computation_holds_up_no_other_and_stops_when_its_caller_hangs_up():
    work, endless, gone = SharedWork(), Endless(), asyncio.Event()
    interval = sys.getswitchinterval()
    running = asyncio.create_task(work.compute(endless, ADA._replace(hang_up=gone.wait)))
    await eventually(endless.began.is_set)
    assert sys.getswitchinterval() < interval
    assert await work.compute(lambda: 7, BEN) == 7
    gone.set()
    with pytest.raises(Abandoned):
        await running
    assert await work.compute(endless.ended.is_set, ADA)
    assert sys.getswitchinterval() == pytest.approx(interval)
    work.close()


async def test_closing_stops_what_runs_and_refuses_what_waits():
    work, endless = SharedWork(), Endless()
    both = asyncio.gather(*(work.compute(endless, ADA) for _ in "12"), return_exceptions=True)
    await eventually(endless.began.is_set)
    work.close()
    assert [type(error) for error in await both] == [Unavailable, Unavailable]


async def test_a_callers_own_moves_do_not_slow_its_work():
    work = SharedWork()
    work.person_moved("ada")
    assert (work.others_are_playing("ada"), work.others_are_playing("ben")) == (False, True)
    work.person_moved("ben")
    assert (work.others_are_playing("ada"), work.others_are_playing("ben")) == (True, True)


def test_a_flood_of_requests_is_spread_out_and_then_refused():
    flood = allowance.Allowance(lambda _: True, lambda: 0)
    waits = [flood.reserve(ADA) for _ in range(151)]
    assert waits[:51] == pytest.approx([0] * 51)
    assert waits[150] == pytest.approx(1)
    flood.reserve(ADA, requests=450)
    with pytest.raises(RateLimited):
        flood.reserve(ADA)
    assert flood.reserve(ADA._replace(refusable=False)) == pytest.approx(5.51)
    assert flood.reserve(BEN) == 0
    alone = allowance.Allowance(lambda _: False, lambda: 0)
    assert not any(alone.reserve(ADA) for _ in range(1000))
