from benchmarks.harness.bench import measure_in_turns
from benchmarks.harness.figures import Window


class Load:
    """Its matches last for `supply` seconds of play after each seating."""

    def __init__(self, name, supply, calls):
        self.name, self.supply, self.calls = name, supply, calls
        self.left = 0

    def seat(self, _):
        self.calls.append(f"seat {self.name}")
        self.left = self.supply

    def play(self, seconds):
        self.calls.append(self.name)
        played = min(seconds, self.left)
        self.left -= played
        return Window(played)

    def settle(self):
        pass

    def clear(self):
        self.left = 0


def test_servers_take_turns_both_ways_round_and_one_that_runs_out_is_seated_again():
    calls = []
    loads = {name: Load(name, supply, calls) for name, supply in [("a", 9), ("b", 0.7)]}
    runs = measure_in_turns(loads, 1.6)
    assert calls == ["seat a", "seat b", "a", "b", "b", "a", "a", "a", "seat b", "b", "b"]
    assert {name: round(run.seconds, 1) for name, run in runs.items()} == {"a": 1.6, "b": 1.4}
