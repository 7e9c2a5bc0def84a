"""All play all, by Berger tables."""

from collections.abc import Sequence

from dicehall.pairing.model import Pairing, bye


def rounds_in_cycle(entries: int) -> int:
    """Also the most rounds that any format can fill without a rematch or a second bye."""
    return entries - 1 + entries % 2


def berger(entries: int) -> list[list[tuple[int, int]]]:
    """Each round's pairs of seeds, the starter first. An odd field's bye is seed `entries + 1`."""
    circle = rounds_in_cycle(entries)
    fixed = circle + 1
    table = []
    for round in range(circle):
        pivot = round * fixed // 2 % circle
        pairs = [(fixed, pivot + 1) if round % 2 else (pivot + 1, fixed)]
        pairs += (
            ((pivot + step) % circle + 1, (pivot - step) % circle + 1)
            for step in range(1, fixed // 2)
        )
        table.append(pairs)
    return table


def schedule(entries: Sequence[str], cycles: int) -> list[Pairing]:
    """Every pairing of the event. A second cycle gives the other entry the start."""
    first = berger(len(entries))
    second = [[(b, a) for a, b in pairs] for pairs in first] if cycles == 2 else []
    pairings = []
    for round, pairs in enumerate(first + second, 1):
        for seeds in pairs:
            sides = tuple(entries[seed - 1] for seed in seeds if seed <= len(entries))
            pairings.append(Pairing(round, sides) if len(sides) == 2 else bye(round, sides[0]))
    return pairings
