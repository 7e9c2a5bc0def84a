"""A stage: a part of a tournament that is played in one format.

A tournament's rounds are numbered on through its stages, but a format counts its own from 1.
`Stage` converts between the two, so that no format needs to know what came before it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import orjson

from dicehall.checkpoints import checkpoint
from dicehall.pairing import FORMATS, Format
from dicehall.pairing.bracket import Filled
from dicehall.pairing.model import (
    TIEBREAK_EDITION,
    Entrant,
    Pairing,
    Step,
    Tiebreak,
    TournamentState,
)
from dicehall.pairing.standings import Standing


@dataclass(slots=True)
class Stage:
    format: Format
    tiebreaks: Sequence[Tiebreak]
    number: int = 1
    rounds_before: int = 0  # those of the earlier stages
    rounds: int = 0  # its own; 0 before it starts, and in a format with no fixed number
    started_at: int | None = None
    ended_at: int | None = None  # set only if another stage follows
    take: int | None = None  # how many go on to it; None for the first
    # Its entries in seed order; None for the whole field. Before it starts, the organiser's choice.
    qualifiers: Sequence[str] | None = None
    chosen_by_hand: bool = False
    cut: Literal["automatic", "held", "approved"] = "automatic"  # the one that leads to it
    round_began_at: int = 0
    called: int = 0  # the last round that an organiser called, whatever its date
    pairings_made: int = 0
    tiebreak_edition: int = TIEBREAK_EDITION

    @classmethod
    def of(cls, stored: dict[str, Any]) -> "Stage":
        if (format := FORMATS.get(stored["format"])) is None:
            raise LookupError(f"A tournament's format, {stored['format']!r}, is not registered.")
        stored["format"] = format.model_validate_json(orjson.dumps(stored.pop("settings")))
        return cls(**stored)

    def stored(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__} | {
            "format": self.format.id,
            "settings": self.format.model_dump(mode="json"),
        }

    @property
    def last_round(self) -> int:
        """The tournament's round in which it is to end; 0 while that is not known."""
        rounds = self.rounds or self.format.chosen_rounds
        return self.rounds_before + rounds if rounds else 0

    def reset(self) -> None:
        """Back to before its start."""
        self.started_at = self.ended_at = self.qualifiers = None
        self.rounds_before = self.rounds = self.called = self.pairings_made = 0
        self.chosen_by_hand = False

    def state(
        self,
        field: Sequence[Entrant],
        pairings: Sequence[Pairing],
        round: int,
        through: int | None,
        lot: str,
        apart: Sequence[Sequence[str]],
    ) -> TournamentState:
        """What its format sees, given the tournament's field and round and its own pairings."""
        before = self.rounds_before
        if self.qualifiers is not None:
            by_id = {entrant.id: entrant for entrant in field}
            field = [by_id[entry] for entry in self.qualifiers if entry in by_id]
        if before:
            field = [
                replace(each, byes={n - before: worth for n, worth in each.byes.items()})
                for each in field
            ]
            pairings = _renumbered(pairings, -before)
        return TournamentState(
            entrants=field,
            pairings=pairings,
            round=round - before,
            rounds=self.rounds,
            through=None if through is None else through - before,
            tiebreaks=self.tiebreaks,
            lot=f"{lot}:{self.number}" if self.number > 1 else lot,
            started_at=self.started_at or 0,
            apart=apart,
            tiebreak_edition=self.tiebreak_edition,
        )

    def next_step(self, state: TournamentState, now: int) -> Step:
        step = self.format.next_step(replace(state, now=now))
        return replace(
            step,
            round=step.round + self.rounds_before,
            made=_renumbered(step.made, self.rounds_before),
            walkovers=_renumbered(step.walkovers, self.rounds_before),
        )

    def standings(self, state: TournamentState) -> list[Standing]:
        rows = self.format.standings(state)
        if self.number == 1:
            return rows
        before = self.rounds_before
        return [
            row._replace(
                stage=self.number,
                card=[line._replace(round=line.round + before) for line in row.card],
            )
            for row in rows
        ]

    def bracket(self, state: TournamentState) -> list[Filled]:
        return [
            place._replace(slot=place.slot._replace(round=place.slot.round + self.rounds_before))
            for place in self.format.bracket(state)
        ]


def _renumbered(pairings: Iterable[Pairing], by: int) -> list[Pairing]:
    moved = []
    for pairing in pairings:
        checkpoint()
        moved.append(replace(pairing, round=pairing.round + by) if by else pairing)
    return moved
