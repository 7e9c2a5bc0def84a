"""A game's moves as numbers, and its positions as arrays.

Both are made from what a match's state shows, so an agent that was trained here can play there.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, get_args, get_origin

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from dicehall.games.base import Action, Game, Json

Vector = NDArray[np.float32]
Mask = NDArray[np.int8]
Policy = Callable[[Vector, Mask], int]
"""From an observation and its action mask to an action."""

_LARGEST = 2**24  # A float32 holds every whole number up to this.
_FACES = range(1, 7)


class Encoding:
    """`actions[n]` is the move numbered n, and `names[n]` names entry n of an observation."""

    def __init__(self, game: Game[Any, Any], seats: int) -> None:
        self._game, self._seats = game, seats
        holds = [
            tuple(position for position in range(game.dice) if bits >> position & 1)
            for bits in range(2**game.dice)
        ]
        stops = [Action("score", category=box) for box in game.box_ids]
        self.actions = [Action("roll", hold) for hold in holds]
        self.actions += stops or [Action("bank", hold) for hold in holds]
        self._numbers = {action: number for number, action in enumerate(self.actions)}

        fields = game.table_model.model_fields.items()
        self._by_seat = {name for name, field in fields if _is_list(field.annotation)}
        self._bonuses = [bonus.id for bonus in game.bonus_layout()]
        table = game.table(game.start(game.options(), seats, 0))
        self.names = [
            *(f"dice.{position}.{face}" for position in range(game.dice) for face in _FACES),
            *(".".join(map(str, name)) for name, _ in self._numbers_in(table, (0,) * seats, 0)),
        ]

    def action_space(self) -> spaces.Discrete[np.int64]:
        return spaces.Discrete(len(self.actions))

    def observation_space(self) -> "spaces.Box[np.float32]":
        return spaces.Box(-_LARGEST, _LARGEST, (len(self.names),), np.float32)

    def number(self, action: Action) -> int:
        return self._numbers[action]

    def observation(self, table: Json, totals: Sequence[int], seat: int) -> Vector:
        """The position as one seat sees it: that seat comes first, and the others in turn order."""
        seen = np.zeros(len(self.names), np.float32)
        for position, face in enumerate(table["dice"]):
            seen[position * len(_FACES) + face - 1] = 1
        rest = [value for _, value in self._numbers_in(table, totals, seat)]
        seen[-len(rest) :] = rest
        return seen

    def offers(self, legal: Sequence[Json]) -> tuple[Mask, Vector]:
        """Which actions a state's `legal` allows, and the points of each, with any bonus."""
        mask, points = np.zeros(len(self.actions), np.int8), np.zeros(len(self.actions), np.float32)
        for entry in legal:
            number = self._numbers[Action.from_wire(entry["action"])]
            mask[number], points[number] = 1, entry.get("points", 0) + entry.get("bonus", 0)
            if entry.get("any_hold"):
                mask[: 2**self._game.dice - 1] = 1
        return mask, points

    def bot(self, policy: Policy) -> Callable[[Any], Json]:
        """A policy as a function for `dicehall bot` and the arena."""

        def move(state: Any) -> Json:
            if (state.game, len(state.seats)) != (self._game.id, self._seats):
                raise ValueError(
                    f"This policy is for {self._game.id} with {self._seats} seats, and the match "
                    f"is {state.game} with {len(state.seats)}."
                )
            shown = state.model_dump(exclude_unset=True)
            totals = [seat["total"] for seat in shown["seats"]]
            observation = self.observation(shown["table"], totals, state.turn)
            return self.actions[policy(observation, self.offers(shown["legal"])[0])].wire()

        return move

    def _numbers_in(
        self, table: Json, totals: Sequence[int], seat: int
    ) -> Iterator[tuple[tuple[object, ...], float]]:
        """The name and value of everything but the dice."""
        order = list(enumerate([*range(seat, self._seats), *range(seat)]))
        for place, other in order:
            yield ("totals", place), totals[other]
        for field in self._game.table_model.model_fields:
            value = table[field]
            if field == "dice":
                continue
            if field not in self._by_seat:
                yield (field,), value or 0
                continue
            for place, other in order:
                if field == "sheets":
                    for box in self._game.box_ids:
                        yield ("filled", place, box), box in value[other]
                        yield (field, place, box), value[other].get(box, 0)
                elif field == "bonuses":
                    for bonus in self._bonuses:
                        yield (field, place, bonus), value[other][bonus]
                else:
                    yield (field, place), value[other] if value else 0


def _is_list(annotation: object) -> bool:
    return any(get_origin(each) is list for each in (annotation, *get_args(annotation)))
