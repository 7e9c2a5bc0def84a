import gc
import subprocess
import sys

from starlette.requests import Request

from dicehall.errors import Problem
from tests.support.wire import ROLL

PRELUDE = """
import gc, sys, weakref
from dicehall.process.collector import GROWTH, Collector

class Cycle:
    def __init__(self):
        self.me = self

def steps(count):
    for _ in range(count):
        collector.step()

gc.disable()
gc.collect()
gc.freeze()
collector = Collector()
"""


def printed(script):
    """In an interpreter of its own, since the collector freezes the whole heap."""
    command = [sys.executable, "-c", PRELUDE + script]
    return subprocess.run(command, capture_output=True, check=True, text=True).stdout.split()


def test_garbage_is_collected_at_each_step_however_little_there_is():
    script = """
for cycles in (200, 1):
    left = 0
    for _ in range(20):
        made = [weakref.ref(Cycle()) for _ in range(cycles)]
        steps(1)
        left += made[0]() is not None
    print(left)
"""
    assert printed(script) == ["0", "0"]


def test_a_large_table_of_plain_values_is_not_read_again_at_every_step():
    script = """
table = {}
for number in range(5):
    steps(1)
    table["limit", str(number)] = number
    print(any(each is table for each in gc.get_objects()))
"""
    assert printed(script)[1:] == ["False"] * 4


def test_old_garbage_is_collected_once_the_heap_has_grown_and_not_before():
    script = """
cycle = Cycle()
old = weakref.ref(cycle)
steps(1)
del cycle
steps(100)
print(old() is None)
ballast = [object() for _ in range(int(sys.getallocatedblocks() * (GROWTH - 0.9)))]
steps(10)
print(old() is None)
"""
    assert printed(script) == ["False", "True"]


def test_while_people_play_a_full_collection_waits_until_the_heap_has_tripled():
    script = """
collector, heap = Collector(lambda: True), sys.getallocatedblocks()
cycle = Cycle()
old = weakref.ref(cycle)
steps(1)
del cycle
for growth in (2.5, 3.2):
    ballast = [object() for _ in range(int(heap * (growth - 1)))]
    steps(10)
    print(old() is None)
    del ballast
"""
    assert printed(script) == ["False", "True"]


async def test_play_and_refusals_leave_nothing_of_a_request_to_the_collector(server):
    match, ada, bo = await server.table()
    socket = await bo.socket()
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        await ada.act(match, ROLL)
        await ada.refused("GET", "/v1/matches/nothing")
        await ada.refused("POST", "/v1/matches", content=b" " * 65_537)
        await ada.refused("POST", "/v1/matches", {"game": "chess"})
        await ada.refused("POST", f"/v1/matches/{match}/actions", {"action": ROLL, "seq": 1})
        for about, seq in [(match, 1), (match, 4), ("nothing", 1)]:
            assert (await socket.ask("act", match=about, action=ROLL, seq=seq))["type"] == "error"
        gc.collect()
        left = [each for each in gc.garbage if isinstance(each, Request | Problem)]
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
    assert left == []
