"""What the table shows. It runs behind the match while the computer's moves are played out."""

from rich.text import Text

from dicehall_client import words
from dicehall_client.models.games import Game
from dicehall_client.models.matches import Event, State
from dicehall_client.terminal.page import GREEN, GREY, RED
from dicehall_client.text import printable


class Scene:
    def __init__(self, game: Game, state: State, account_id: str, *, held_dice_stay: bool) -> None:
        self._game = game
        self._held_dice_stay = held_dice_stay
        self._account_id = account_id
        self.present: list[bool] = []
        self.held: set[int] = set()
        self.bust = False
        self.settle(state)

    def settle(self, state: State) -> None:
        """Catch up with a state."""
        self.state = state
        self.seat = state.seat_of(self._account_id)
        self.behind = False
        self.actor = state.turn
        self.dice = state.table.dice
        self.turn_points = state.table.turn_points
        self.totals = [seat.total for seat in state.seats]
        self.sheets = [dict(sheet) for sheet in state.table.sheets]
        self.bust = False
        if not self.dice:
            self.held = set()

    @property
    def my_move(self) -> bool:
        return not self.behind and self.seat is not None and self.state.turn == self.seat

    @property
    def against_computer(self) -> bool:
        """Whether the player has a seat, and no other person stands to lose by a hint."""
        others = (other for number, other in enumerate(self.state.seats) if number != self.seat)
        computers = all(other.kind in ("bot", "roster") for other in others)
        return self.seat is not None and computers and self.state.tournament is None

    @property
    def bust_name(self) -> str:
        return printable(self._game.bust or "bust")

    def name(self, seat: int | None) -> str:
        if seat is None or seat >= len(self.state.seats):
            return "Someone"
        if seat == self.seat:
            return "You"
        name = words.seat_name(self.state.seats[seat])
        return f"{name} {seat + 1}" if self._has_namesake(seat) else name

    def short_name(self, seat: int) -> str:
        """For the head of a narrow column."""
        if self._has_namesake(seat):
            return f"#{seat + 1}"
        return "Roster" if self.state.seats[seat].kind == "roster" else self.name(seat)

    def _has_namesake(self, seat: int) -> bool:
        """Bots of one level share a name, and are told apart by their seats."""
        seats = self.state.seats
        alike = sum(other.name == seats[seat].name for other in seats)
        return seats[seat].kind == "bot" and alike > 1

    def away(self, seat: int) -> bool:
        person = self.state.seats[seat].kind == "person" and seat != self.seat
        return person and not self.state.over and self.present[seat : seat + 1] == [False]

    def play(self, event: Event) -> Text | None:
        """Show one event, using only what it says itself, and return its line of the story."""
        line = self._line(event)
        self.behind, self.bust = True, event.bust
        if event.type == "rolled":
            self.turn_points = self.turn_points + event.points if event.hold else 0
            self.actor, self.dice = event.seat, event.dice
            self.held = set(event.hold) if self._held_dice_stay else set()
        elif event.type in ("scored", "banked", "timed_out") and event.seat is not None:
            self.totals[event.seat] += event.points + event.bonus
            if event.category is not None and self.sheets:
                self.sheets[event.seat][event.category] = event.points
            self.dice, self.held, self.turn_points = [], set(), 0
        if line is not None and event.seat is not None and event.penalty:
            self.totals[event.seat] -= event.penalty
            line.append(f"  Penalty: {event.penalty:,}", RED)
        return line

    def _line(self, event: Event) -> Text | None:
        who = Text(self.name(event.seat))
        who.truncate(14, overflow="ellipsis")
        match event.type:
            case "rolled":
                kept = f"kept {words.faces(self.dice, event.hold)}, " if event.hold else ""
                thrown = event.dice
                if self._held_dice_stay:
                    thrown = [face for at, face in enumerate(thrown) if at not in event.hold]
                text = Text(f"{who} {kept}rolled {words.faces(thrown)}", GREY)
                bust = f"  {self.bust_name.capitalize()}!"
                return text.append(bust, f"bold {RED}") if event.bust else text
            case "scored":
                box = words.box_name(self._game, event.category)
                bonus = (f", and {event.bonus} bonus" * bool(event.bonus), GREEN)
                return Text.assemble(
                    who, " scored ", (str(event.points), GREEN), f" in {box}", bonus
                )
            case "banked":
                kept = words.faces(self.dice, event.hold)
                return Text.assemble(who, f" kept {kept}, banked ", (f"{event.points:,}", GREEN))
            case "timed_out" | "resigned" if event.no_show:
                return Text(f"{who} did not turn up", RED)
            case "resigned" if event.ruling:
                return Text(f"{who}: taken out by the tournament", RED)
            case "timed_out":
                return Text(f"{who} ran out of time{' and forfeited' * event.forfeit}", RED)
            case "resigned":
                return Text(f"{who} resigned", RED)
            case "started":
                return Text(f"First to roll: {self.name(event.first_seat)}", GREY)
        return None
