"""The protocol's names and numbers, in words for people."""

from datetime import datetime

from dicehall_client.models.actions import Action
from dicehall_client.models.matches import Seat, State, Summary
from dicehall_client.text import printable

GAMES = {"poker_dice": "Poker Dice", "farkle": "Farkle"}
BOXES = {
    "ones": "Ones",
    "twos": "Twos",
    "threes": "Threes",
    "fours": "Fours",
    "fives": "Fives",
    "sixes": "Sixes",
    "three_kind": "Three alike",
    "four_kind": "Four alike",
    "full_house": "Full house",
    "small_straight": "Small straight",
    "large_straight": "Large straight",
    "five_kind": "Five alike",
    "chance": "Chance",
}
LOCAL_LINK_WARNING = (
    "This link works only on this machine. For other machines, start the server with "
    "`make run-lan`, or with --host and --public-url."
)
_ENDINGS = {
    "resigned": "by resignation",
    "timed_out": "on time",
    "ruling": "by a ruling",
    "expired": "after long silence",
}


def game_name(game: str) -> str:
    return GAMES.get(game) or printable(game)


def box_name(category: str | None) -> str:
    return BOXES.get(category or "") or printable(category or "a box")


def seat_name(seat: Seat) -> str:
    if not seat.name:
        return "(open seat)" if seat.kind == "open" else "(no name)"
    return printable(seat.name) + (" [bot]" if seat.bot else "")


def faces(dice: list[int], hold: list[int] | None = None) -> str:
    """The dice, or those at the held positions."""
    shown = dice if hold is None else sorted(dice[at] for at in hold if at < len(dice))
    return " ".join(map(str, shown))


def move(action: Action, dice: list[int]) -> str:
    held = faces(dice, action.hold or [])
    match action.type:
        case "roll":
            return f"keep {held} and roll" if held else "roll them all"
        case "bank":
            return f"keep {held} and bank"
        case "score":
            return f"fill {box_name(action.category)}"
    return printable(action.type.replace("_", " "))


def span(seconds: float) -> str:
    """A length of time: `0:45`, `12:00`, `3 h` or `2 days`."""
    whole = max(0, round(seconds))
    if whole >= 2 * 86400:
        return f"{whole // 86400} days"
    return f"{whole // 3600} h" if whole >= 3600 else f"{whole // 60}:{whole % 60:02}"


def when(time: datetime | None) -> str:
    return f"{time.astimezone():%d %b %H:%M}" if time else ""


def terms(match: State | Summary) -> str:
    """What one would want to know before sitting down."""
    parts = [game_name(match.game)]
    if isinstance(target := match.options.get("target"), int):
        parts[0] += f" to {target:,}"
    if match.clock:
        parts.append(f"{span(match.clock.turn_seconds)} a turn")
    if match.rated:
        parts.append("rated")
    return " · ".join(parts)


def rivals(state: State, seat: int | None) -> str:
    names = [seat_name(other) for number, other in enumerate(state.seats) if number != seat]
    if seat is None:
        return " v ".join(names)
    return f"v {', '.join(names)}" if names else "solo"


def outcome(state: State, seat: int | None) -> str:
    """How a match ended, as told to one seat or to a spectator."""
    if state.result is None:
        return "In play"
    winners, reason = state.result.winners, state.result.reason
    if state.status == "abandoned":
        return "The match expired" if reason == "expired" else "The match was called off"
    if not winners:
        return f"Finished with {state.seats[0].total:,}" if len(state.seats) == 1 else "No winner"
    names = " and ".join(seat_name(state.seats[winner]) for winner in winners)
    if len(winners) > 1:
        return f"A draw between {names}"
    return (
        f"{'You win' if winners == [seat] else f'{names} wins'} {_ENDINGS.get(reason, '')}".strip()
    )


def totals(state: State, first: int | None = None) -> str:
    """The seats' totals, with one's own first."""
    order = sorted(range(len(state.seats)), key=lambda number: number != first)
    return "–".join(f"{state.seats[number].total:,}" for number in order)
