"""The interface of a tournament format."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar

from pydantic import ConfigDict, Field

from dicehall.pairing import scores, series
from dicehall.pairing.bracket import Filled
from dicehall.pairing.model import MAX_ENTRIES, Pairing, Result, Step, Tiebreak, TournamentState
from dicehall.pairing.standings import Standing, rank
from dicehall.wire import Request


class Format(Request):
    """A way to pair and rank entries. An instance is the format with its settings chosen.

    The model's fields are the format's own settings, each with a default, a title and a docstring.
    They travel beside a tournament's other settings, so their names must differ from those.

    The methods do no I/O and remember nothing. Any node may call them at any time, in a thread.
    """

    model_config = ConfigDict(frozen=True)

    id: ClassVar[str]
    name: ClassVar[str]
    summary: ClassVar[str]
    noun: ClassVar[str | None] = None
    """What a sentence calls it, such as "a round robin", if not by its name."""
    default_tiebreaks: ClassVar[tuple[Tiebreak, ...]] = ()
    max_entries: ClassVar[int] = MAX_ENTRIES
    fewest_entries: ClassVar[int] = 2
    """How many it needs to start."""
    longest_grace_seconds: ClassVar[int | None] = None
    """A limit on the time to turn up, in a format that cannot wait long."""
    live_settings: ClassVar[tuple[str, ...]] = ()
    """Those of its own settings that may change after the start."""

    needs_winner: ClassVar[bool] = False
    """A pairing cannot be drawn."""
    has_bracket: ClassVar[bool] = False
    """`bracket` gives slots, and a corrected result may leave pairings `misplaced`."""
    takes_late_entries: ClassVar[bool] = False
    takes_requested_byes: ClassVar[bool] = False
    takes_half_point_byes: ClassVar[bool] = False
    schedules_ahead: ClassVar[bool] = False
    """Pairings are made before their round, and wait for it. Otherwise each is played at once."""
    ranks_by_totals: ClassVar[bool] = False
    """A result places everyone at the table by their totals, rather than only naming a winner."""
    waits_for_whole_round: ClassVar[bool] = False
    """It has no step to take while a pairing is in play, so the director need not ask then."""
    forfeits_are_games: ClassVar[bool] = False
    """Tie-breaks treat a forfeit as a game that was played."""
    continuous: ClassVar[bool] = False
    """It pairs whoever is free until its `time_limit`, from their tallies. Entries may pause."""
    dealt: ClassVar[bool] = False
    """Each pairing is one entry, who plays alone and once on the dice of its round's deal."""

    @classmethod
    def in_sentence(cls) -> str:
        return cls.noun or cls.name

    @property
    def chosen_rounds(self) -> int | None:
        """The number of rounds that the organiser asked for, in a format that lets them."""
        return None

    @property
    def needs_totals(self) -> bool:
        """Whether a result must give every total, even when it names the winner."""
        return False

    @property
    def time_limit(self) -> int | None:
        """The seconds for which a continuous format runs."""
        return None

    @property
    def seats(self) -> int:
        """The seats that a match of the game must have."""
        return 2

    @property
    def has_fixed_draw(self) -> bool:
        """Whether the order of the seeds settles who can meet whom, for the whole stage."""
        return self.has_bracket or self.schedules_ahead

    def first_meetings(self, entries: int) -> list[list[int]]:
        """In a fixed draw, the sets of seeds, counted from 0, that are sure to meet."""
        return []

    def count_rounds(self, entries: int) -> int:
        """The rounds that two or more entries will play, or 0 if no number is fixed.

        It raises `Unplayable` if so many entries do not fit the settings.
        """
        return 0

    @abstractmethod
    def next_step(self, state: TournamentState) -> Step:
        """What to do now.

        It is asked after every change, and at the `wake_at` of its last answer. Each step is
        stored and the question repeated, until a step changes nothing.
        """

    def decide(self, entries: Sequence[str], matches: Sequence[Result]) -> Result | None:
        """A pairing's result after these matches, or None if it takes another match."""
        return series.decide(entries, matches, 1, self.needs_winner)

    def points(self, pairing: Pairing) -> dict[str, float]:
        """What a pairing gave each of its entries; nothing while it is undecided."""
        if pairing.result is None:
            return {}
        if pairing.requested is not None:
            return {pairing.entries[0]: pairing.requested}
        return dict.fromkeys(pairing.entries, 0.0) | self.award(pairing.entries, pairing.result)

    def award(self, entries: Sequence[str], result: Result) -> dict[str, float]:
        """The points that a result earns. By default its winners share one."""
        return {entry: 1 / len(result.winners) for entry in result.winners}

    def cards(self, state: TournamentState) -> scores.Cards:
        """Every entry's rounds so far. An entry's score is the sum of its card."""
        return scores.cards(state.entrants, state.pairings, self.points)

    def merit(
        self, state: TournamentState, score: Mapping[str, float]
    ) -> dict[str, tuple[float, ...]]:
        """What ranks the entries before any tie-break. Higher is better."""
        return {entry: (points,) for entry, points in score.items()}

    def standings(self, state: TournamentState) -> list[Standing]:
        return rank(state, self.cards(state), self.merit, self.forfeits_are_games)

    def bracket(self, state: TournamentState) -> list[Filled]:
        return []

    def misplaced(self, state: TournamentState) -> list[Pairing]:
        """The pairings that the results no longer lead to, after a correction."""
        return []


class HeadToHead(Format):
    """A format in which two entries meet for one match or a series of them."""

    best_of: int = Field(default=1, ge=1, le=15, title="Best of")
    """The matches in a two-seat pairing."""

    def decide(self, entries: Sequence[str], matches: Sequence[Result]) -> Result | None:
        return series.decide(entries, matches, self.best_of, self.needs_winner)
