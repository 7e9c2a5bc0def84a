"""The protocol's names and numbers, in words for people."""

from datetime import datetime

from dicehall_client.models.actions import Action
from dicehall_client.models.base import Json
from dicehall_client.models.games import Game, MatchAdvice, Rules
from dicehall_client.models.matches import Seat, State, Summary
from dicehall_client.schemas import SchemaField, changed_fields, fields_of
from dicehall_client.text import printable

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


def game_name(game: Game) -> str:
    return printable(game.name)


def box_name(game: Game, category: str | None) -> str:
    labels = (box.label for box in game.boxes if box.id == category)
    return printable(next(labels, category or "a box"))


def listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def seat_name(seat: Seat) -> str:
    if not seat.name:
        return "(open seat)" if seat.kind == "open" else "(no name)"
    return printable(seat.name) + (" [bot]" if seat.bot else "")


def faces(dice: list[int], hold: list[int] | None = None) -> str:
    """The dice, or those at the held positions."""
    shown = dice if hold is None else sorted(dice[at] for at in hold if at < len(dice))
    return " ".join(map(str, shown))


def move(game: Game, action: Action, dice: list[int]) -> str:
    held = faces(dice, action.hold or [])
    match action.type:
        case "roll":
            return f"keep {held} and roll" if held else "roll them all"
        case "bank":
            return f"keep {held} and bank"
        case "score":
            return f"fill {box_name(game, action.category)}"
    return printable(action.type.replace("_", " "))


def span(seconds: float) -> str:
    """A length of time: `0:45`, `12:00`, `3 h` or `2 days`."""
    whole = max(0, round(seconds))
    if whole >= 2 * 86400:
        return f"{whole // 86400} days"
    return f"{whole // 3600} h" if whole >= 3600 else f"{whole // 60}:{whole % 60:02}"


def when(time: datetime | None) -> str:
    return f"{time.astimezone():%d %b %H:%M}" if time else ""


def terms(game: Game, match: State | Summary) -> str:
    """What one would want to know before sitting down."""
    goals = (
        field.phrase(match.options[field.name])
        for field in fields_of(game.options)
        if _follows_name(field)
        and match.options.get(field.name) is not None
        and field.is_used(match.options)
    )
    parts = [" ".join([game_name(game), *goals])]
    if match.clock:
        parts.append(f"{span(match.clock.turn_seconds)} a turn")
    if match.rated:
        parts.append("rated")
    return " · ".join(parts)


def _follows_name(field: SchemaField) -> bool:
    """A number with a summary, such as "to 10,000", reads as part of the game's name."""
    return field.summary is not None and field.type == "integer"


def differences(rules: Rules) -> list[str]:
    return [printable(f"{it.label}: {it.value} (usually: {it.usual})") for it in rules.differences]


def unusual_rules(game: Game, options: Json) -> str:
    """The options that differ from their defaults, less those that `terms` gives."""
    return ", ".join(
        field.phrase(field.value_in(options))
        for field in changed_fields(game.options, options)
        if not _follows_name(field)
    )


def starter(match: State | Summary) -> str:
    """Who will start a match that waits for its players."""
    if match.first_seat is None:
        return "a lot decides who starts"
    seat = match.seats[match.first_seat]
    return f"{'whoever takes the open seat' if seat.kind == 'open' else seat_name(seat)} starts"


def outlook(advice: MatchAdvice, total: int) -> str:
    """What the best move is worth to a seat that has `total`."""
    value = advice.value
    likelihood = (
        "under 1%" if 0 < value < 0.01 else "over 99%" if 0.99 < value < 1 else f"{value:.0%}"
    )
    sentence = {
        "win": f"Chance of winning: {likelihood}",
        "game": f"Expected total: {total + value:,.0f}",
        "turn": f"Expected this turn: {value:,.0f}",
        "turns": f"Turns still needed: {-value:.1f}",
    }.get(advice.objective)
    return f"{sentence}{'' if advice.exact else ' (an estimate)'}." if sentence else ""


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
