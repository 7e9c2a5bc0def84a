"""What formats share that finish one round before they begin the next."""

from abc import abstractmethod

from pydantic import Field

from dicehall.pairing.format import Format
from dicehall.pairing.model import MAX_ROUNDS, Pairing, Step, TournamentState, walkovers
from dicehall.pairing.scores import Cards, Line


def rounds_in_cycle(entries: int) -> int:
    """The most rounds that a field can fill without a rematch or a second bye."""
    return entries - 1 + entries % 2


class InRounds(Format):
    """A fixed number of rounds, each of which begins when the one before has its results.

    A postponed pairing holds up no round, but the end waits for it.
    """

    waits_for_whole_round = True

    @abstractmethod
    def count_rounds(self, entries: int) -> int: ...

    @abstractmethod
    def pair_round(self, state: TournamentState) -> list[Pairing]:
        """The pairings to make as the round after `state.round` begins."""

    def next_step(self, state: TournamentState) -> Step:
        undecided = [pairing for pairing in state.pairings if pairing.result is None]
        active = set(state.active)
        if len(active) < 2:
            return Step(state.round, walkovers=walkovers(undecided, active), finished=True)
        playing = [pairing for pairing in undecided if pairing.round <= state.round]
        is_last = state.round >= state.rounds
        if any(is_last or not pairing.postponed for pairing in playing):
            return Step(state.round, walkovers=walkovers(playing, active))
        if is_last:
            return Step(state.round, finished=True)
        if state.through is not None and state.through <= state.round:
            return Step(state.round, waiting=True)
        round, made = state.round + 1, self.pair_round(state)
        due = [pairing for pairing in (*undecided, *made) if pairing.round == round]
        return Step(round, made, walkovers(due, active))


class RoundByRound(InRounds):
    """Each round is paired as it comes, so entries may join, and may sit a round out."""

    live_settings = ("rounds",)
    takes_late_entries = True
    takes_requested_byes = True

    rounds: int | None = Field(
        default=None,
        ge=1,
        le=MAX_ROUNDS,
        title="Rounds",
        json_schema_extra={"x-placeholder": "To suit the field"},
    )
    """How many rounds to play. Without it, the format chooses a number that suits the field."""

    @property
    def chosen_rounds(self) -> int | None:
        return self.rounds

    def cards(self, state: TournamentState) -> Cards:
        """An entry is absent from the rounds before it came and after it left."""
        cards = super().cards(state)
        for card in cards.values():
            if len(card) < state.round:
                missed = set(range(1, state.round + 1)) - {line.round for line in card}
                card.extend(Line(round, "absent") for round in missed)
                card.sort(key=lambda line: line.round)
        return cards
