"""Checking a tournament's settings against each other, and filling in their defaults."""

from dicehall.errors import InvalidRequest
from dicehall.games import GAMES
from dicehall.matches.options import parse_options
from dicehall.pairing.model import KNOCKOUTS, ROUND_BY_ROUND
from dicehall.pairing.tiebreaks import DEFAULTS
from dicehall.times import DAY, SECOND, from_datetime
from dicehall.tournaments.requests import MAX_ROUND_ROBIN, TournamentChanges, TournamentSettings

LIVE = (
    *("name", "description", "visibility", "admission", "max_entries", "late_entry"),
    *("rounds", "tiebreaks", "clock", "advance", "grace_seconds", "half_point_byes"),
)
"""The settings that may change after the start."""

_ONLY_FOR = {
    "rounds": ROUND_BY_ROUND,
    "best_of": ("swiss", "round_robin", *KNOCKOUTS),
    "cycles": ("round_robin",),
    "third_place": ("single_elimination",),
    "table_size": ("tables",),
    "scoring": ("tables",),
}


def completed(given: TournamentSettings, now: int) -> TournamentSettings:
    _check_start(given, now)
    return _completed(given)


def merged(
    old: TournamentSettings, changes: TournamentChanges, now: int, rounds: int
) -> TournamentSettings:
    """`old` with `changes`. `rounds` is the number settled at the start, if that has come."""
    given = {name: getattr(changes, name) for name in changes.model_fields_set}
    if rounds and given.get("rounds") == rounds:
        del given["rounds"]
    if given.get("starts_at") != old.starts_at:
        _check_start(changes, now)
    # What belonged to the old game or format goes with it.
    if given.get("game", old.game) != old.game:
        given.setdefault("options", None)
    if (format := given.get("format", old.format)) != old.format:
        if tuple(old.tiebreaks or ()) == DEFAULTS[old.format]:
            given.setdefault("tiebreaks", None)
        for name in (name for name, formats in _ONLY_FOR.items() if format not in formats):
            given.setdefault(name, TournamentSettings.model_fields[name].default)
    return _completed(old.model_copy(update=given))


def _check_start(given: TournamentSettings, now: int) -> None:
    ahead = from_datetime(given.starts_at) - now if given.starts_at else 0
    if not -60 * SECOND < ahead < 3650 * DAY:
        raise InvalidRequest("starts_at: it must be in the future, and within ten years.")


def _completed(given: TournamentSettings) -> TournamentSettings:
    for name, formats in _ONLY_FOR.items():
        chosen = getattr(given, name) != TournamentSettings.model_fields[name].default
        if chosen and given.format not in formats:
            raise InvalidRequest(f"{name}: this is a setting of {', '.join(formats)} only.")
    if given.format == "round_robin" and (given.max_entries or 0) > MAX_ROUND_ROBIN:
        raise InvalidRequest(f"max_entries: a round robin holds at most {MAX_ROUND_ROBIN}.")
    tiebreaks = list(DEFAULTS[given.format]) if given.tiebreaks is None else given.tiebreaks
    if len(set(tiebreaks)) < len(tiebreaks):
        raise InvalidRequest("tiebreaks: name each one once.")
    options = parse_options(GAMES[given.game], given.options).model_dump()
    return given.model_copy(update={"options": options, "tiebreaks": tiebreaks})
