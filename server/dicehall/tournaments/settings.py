"""From the flat settings of a request to a tournament's own settings and its stages, and back."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic import ValidationError
from pydantic_core import to_json

from dicehall.errors import CannotStart, InvalidRequest
from dicehall.games import GAMES
from dicehall.matches.options import parse_options
from dicehall.pairing import FORMATS, Format
from dicehall.times import DAY, SECOND, from_datetime
from dicehall.tournaments import format_fields
from dicehall.tournaments.records import Tournament
from dicehall.tournaments.requests import CommonSettings, TournamentChanges, TournamentSettings
from dicehall.tournaments.stages import Stage
from dicehall.wire import invalid

LIVE = (
    *("name", "description", "visibility", "admission", "max_entries", "late_entry"),
    *("tiebreaks", "clock", "advance", "grace_seconds", "half_point_byes"),
    *("reporting", "max_no_shows"),
)
"""The settings that may change after the start, besides a format's own `live_settings`."""


class Chosen(NamedTuple):
    """Settings that have been checked against each other, with their defaults filled in."""

    common: CommonSettings
    first_stage: Stage


def check_formats() -> None:
    """A format's setting would never be seen if every tournament had one of the same name."""
    for name in TournamentSettings.model_fields:
        if formats := format_fields.formats_with(name):
            raise CannotStart(f"The format {formats[0]} cannot call a setting of its own {name}.")


def of_stage(stage: Stage) -> dict[str, Any]:
    """A stage's settings as JSON, under the names that requests and answers use."""
    return (
        {"format": stage.format.id}
        | format_fields.default_settings()
        | stage.format.model_dump(mode="json")
        | {"tiebreaks": list(stage.tiebreaks)}
    )


def as_request(tournament: Tournament) -> TournamentSettings:
    """The settings that would make the same event again, without its dates."""
    common = tournament.settings.model_dump(mode="json", exclude={"starts_at", "round_dates"})
    return TournamentSettings.model_validate_json(to_json(common | of_stage(tournament.stages[0])))


def completed(given: TournamentSettings, now: int) -> Chosen:
    _check_start(given, now)
    return _chosen(dict(given))


def merged(tournament: Tournament, changes: TournamentChanges, now: int) -> Chosen:
    old, stage = tournament.settings, tournament.stages[0]
    given = {name: value for name, value in changes if name in changes.model_fields_set}
    if stage.rounds and given.get("rounds") == stage.rounds:
        del given["rounds"]  # answers show the settled number, so a client may send it back
    if given.get("starts_at") != old.starts_at:
        _check_start(changes, now)
    # What belonged to the old game or format goes with it.
    if given.get("game", old.game) != old.game:
        given.setdefault("options", None)
    format = FORMATS[given.setdefault("format", stage.format.id)]
    if tuple(stage.tiebreaks) != stage.format.default_tiebreaks:
        given.setdefault("tiebreaks", stage.tiebreaks)
    return _chosen(dict(old) | _carried_over(stage.format, format) | given)


def _carried_over(old: Format, new: type[Format]) -> dict[str, Any]:
    """The settings that were chosen for one format and that another has too."""
    had, has = type(old).model_fields, new.model_fields
    return {
        name: value
        for name, value in old.model_dump(mode="json", exclude_defaults=True).items()
        if name in has and has[name].annotation == had[name].annotation
    }


def _check_start(given: CommonSettings, now: int) -> None:
    ahead = from_datetime(given.starts_at) - now if given.starts_at else 0
    if not -60 * SECOND < ahead < 3650 * DAY:
        raise InvalidRequest("starts_at: it must be in the future, and within ten years.")


def _chosen(given: Mapping[str, Any]) -> Chosen:
    stage = _stage(given)
    most = stage.format.max_entries
    if (given["max_entries"] or 0) > most:
        raise InvalidRequest(f"max_entries: {stage.format.in_sentence()} holds at most {most}.")
    common = {name: given[name] for name in CommonSettings.model_fields}
    common["options"] = parse_options(GAMES[given["game"]], given["options"]).model_dump()
    return Chosen(CommonSettings.model_construct(**common), stage)


def _stage(given: Mapping[str, Any]) -> Stage:
    """The stage that the fields of a `StageSettings` describe."""
    format = FORMATS[given["format"]]
    for name, default in format_fields.default_settings().items():
        if name not in format.model_fields and given.get(name, default) != default:
            formats = ", ".join(format_fields.formats_with(name))
            raise InvalidRequest(f"{name}: this is a setting of {formats} only.")
    own = {name: given[name] for name in format.model_fields if name in given}
    try:
        chosen = format.model_validate_json(to_json(own))
    except ValidationError as error:
        raise invalid(error) from None
    if (tiebreaks := given.get("tiebreaks")) is None:
        tiebreaks = format.default_tiebreaks
    if len(set(tiebreaks)) < len(tiebreaks):
        raise InvalidRequest("tiebreaks: name each one once.")
    return Stage(chosen, tiebreaks)
