"""The collector's policy, in an interpreter of its own: it freezes the whole heap."""

import subprocess
import sys

PRELUDE = """
import gc, sys, weakref
from dicehall.operations.collector import FEW, GROWTH, REST, Collector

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
    command = [sys.executable, "-c", PRELUDE + script]
    return subprocess.run(command, capture_output=True, check=True, text=True).stdout.split()


def test_garbage_is_collected_at_each_step_while_there_is_much_and_else_at_one_in_ten():
    script = """
for cycles in (2 * FEW, 1):
    left = 0
    for _ in range(2 * (REST + 1)):
        made = [weakref.ref(Cycle()) for _ in range(cycles)]
        steps(1)
        left += made[0]() is not None
    print(left)
"""
    assert printed(script) == ["0", "18"]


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
