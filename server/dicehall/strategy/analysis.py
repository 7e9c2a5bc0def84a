"""Luck and skill in a match: what each roll gave, and what each decision cost.

A position's value changes only through a roll, which is luck, or a decision, which is error. So
where a seat ends is where it began, plus its luck, less its error.
"""

from math import exp, fsum
from typing import Any

from dicehall.games.advice import TIME_OUT, Advice, Choice, Judge, Judges, share_of
from dicehall.games.base import Action, Dice, Json, winners
from dicehall.games.replay import Step, action_of

_TALLIES = {"inaccuracies": "inaccuracy", "mistakes": "mistake", "blunders": "blunder"}


class Review:
    """The luck and the errors of a match by one judge, entered a step at a time."""

    def __init__(self, judge: Judge[Any]) -> None:
        self.judge = judge
        self.decisions: list[Json] = []
        self.rolls: list[Json] = []
        self.severities: dict[int, float] = {}
        """By `seq`, each decision's marked loss, in mistakes."""
        self._latest: tuple[object, Advice] | None = None

    def enter(self, step: Step, marker: Judge[Any] | None = None) -> None:
        """`marker` judges how much a decision mattered, if that is not this review's judge."""
        before, event, after = step
        if event["type"] == "timed_out" and not event["forfeit"]:
            self._decide(step, None, marker)
            return
        action = action_of(event)
        if action is None or action.type == "resign":
            return
        made = Choice(action, _value_of(action, before.dice, self.advise(before)))
        if before.dice:
            self._decide(step, action, marker)
        if action.type == "roll":
            outcome = self.advise(after) if after.dice else self.judge.lost_turn(before)
            self.rolls.append(
                {
                    "seq": event["seq"],
                    "seat": event["seat"],
                    "dice": event["dice"],
                    "luck": outcome.value - made.value,
                }
            )

    def advise(self, state: object) -> Advice:
        # The state after one step is the state before the next.
        if self._latest is None or self._latest[0] is not state:
            self._latest = state, self.judge.advise(state)
        return self._latest[1]

    def summary(self, seat: int) -> Json:
        own = [decision for decision in self.decisions if decision["seat"] == seat]
        error = fsum(decision["loss"] for decision in own)
        severity = fsum(self.severities[decision["seq"]] for decision in own)
        marks = [decision["mark"] for decision in own]
        return {
            "luck": fsum(roll["luck"] for roll in self.rolls if roll["seat"] == seat),
            "error": error,
            "accuracy": 100 * exp(-error / max(len(own), 1) / self.judge.scale.mistake),
            "judged_accuracy": 100 * exp(-severity / max(len(own), 1)),
            "decisions": len(own),
            **{tally: marks.count(mark) for tally, mark in _TALLIES.items()},
        }

    def _decide(self, step: Step, action: Action | None, marker: Judge[Any] | None) -> None:
        before, event, _ = step
        advice = self.advise(before)
        made, measured = _compare(self.judge, before, advice, action)
        judged = measured
        if marker is None:
            marker = self.judge
        else:
            advice = marker.advise(before)
            judged = _compare(marker, before, advice, action)[1]
        self.severities[event["seq"]] = judged["loss"] / marker.scale.mistake
        exact = marker.exact and advice.exact
        self.decisions.append(
            {
                "seq": event["seq"],
                "seat": event["seat"],
                "dice": list(before.dice),
                "made": _wire(made),
                **measured,
                "judgement": {"objective": marker.objective, "exact": exact, **judged},
                "mark": marker.scale.mark(judged["loss"]),
                "timed_out": action is None,
            }
        )


def is_decision(step: Step) -> bool:
    """Whether a seat had a choice at this step, or let its time for one run out."""
    if step.event["type"] == "timed_out":
        return not step.event["forfeit"]
    action = action_of(step.event)
    return action is not None and action.type != "resign" and bool(step.before.dice)


def assess(judge: Judge[Any], state: Any, action: Action) -> Json:
    """Every choice in a position, and how a legal move stands among them."""
    advice = judge.advise(state)
    compared = _compare(judge, state, advice, action)[1]
    return {
        "objective": judge.objective,
        **advice.wire(),
        "chosen_value": compared["made_value"],
        "loss": compared["loss"],
        "mark": judge.scale.mark(compared["loss"]),
    }


def _compare(
    judge: Judge[Any], state: Any, advice: Advice, action: Action | None
) -> tuple[Action, Json]:
    """The move that was made, and how it stands to the best. No `action` is a time-out."""
    if action is None:
        made = judge.lost_turn(state)
    else:
        made = Choice(action, _value_of(action, state.dice, advice))
    best = advice.choices[0]
    loss = round(max(best.value - made.value, 0.0), 10)
    if not loss and action is not None and (made.value or not best.value):
        best = made
    values = {"best_value": best.value, "made_value": made.value, "loss": loss}
    return made.action, {"best": best.action.wire(), **values}


class Analysis:
    """The analysis of one match. It is fed a step at a time, so that a server can pause."""

    def __init__(self, game: str, seats: int, judges: Judges) -> None:
        self._game, self._seats = game, seats
        self._review = Review(judges.moves)
        self._chance_judge = judges.chances
        self._chances: list[Json] = []

    def enter(self, step: Step, marker: Judge[Any] | None = None) -> None:
        """A step that `is_decision` needs a `marker`: the strategy's `hint_judge` before it."""
        seq = step.event["seq"]
        if self._chance_judge and not self._chances:
            self._note(seq - 1, self._first_seats_chance(step.before))
        self._review.enter(step, marker)
        if self._chance_judge:
            # A ruling can end a match in the middle of play.
            ruled = step.event.get("result", {}).get("winners")
            self._note(seq, share_of(ruled, 0) if ruled else self._first_seats_chance(step.after))

    def wire(self) -> Json:
        review = self._review
        return {
            "game": self._game,
            "unit": review.judge.unit,
            "objective": review.judge.objective,
            "seats": [review.summary(seat) for seat in range(self._seats)],
            "decisions": review.decisions,
            "rolls": review.rolls,
            "chances": self._chances if self._chance_judge else None,
        }

    def _first_seats_chance(self, state: Any) -> float:
        assert self._chance_judge is not None
        if state.turn is None:
            return share_of(winners(state), 0)
        chance = self._chance_judge.advise(state).value
        return chance if state.turn == 0 else 1 - chance

    def _note(self, seq: int, chance: float) -> None:
        chance = min(max(chance, 0.0), 1.0)
        self._chances.append({"seq": seq, "seats": [chance, 1 - chance]})


def _value_of(made: Action, dice: Dice, advice: Advice) -> float:
    """The value of the choice that does the same, perhaps with other dice of the same faces."""
    faces = sorted(dice[at] for at in made.hold)
    return next(
        value
        for (kind, hold, category), value in advice.choices
        if (kind, category) == (made.type, made.category)
        and sorted(dice[at] for at in hold) == faces
    )


def _wire(action: Action) -> Json:
    return {"type": action.type} if action == TIME_OUT else action.wire()
