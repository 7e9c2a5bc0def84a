"""From the flat settings of a request to a tournament's own settings and its stages, and back."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from pydantic import ValidationError
from pydantic_core import to_json

from dicehall.errors import CannotStart, InvalidRequest
from dicehall.games import GAMES
from dicehall.games.dealing import why_not_dealt
from dicehall.matches.options import parse_options
from dicehall.pairing import FORMATS, Format
from dicehall.pairing.model import Unplayable
from dicehall.times import DAY, SECOND, from_datetime
from dicehall.tournaments import format_fields
from dicehall.tournaments.records import Tournament
from dicehall.tournaments.requests import (
    CommonSettings,
    LaterStage,
    TournamentChanges,
    TournamentSettings,
)
from dicehall.tournaments.stages import Stage
from dicehall.wire import invalid

LIVE = (
    *("name", "description", "visibility", "admission", "max_entries", "late_entry"),
    *("tiebreaks", "clock", "advance", "grace_seconds", "half_point_byes"),
    *("reporting", "max_no_shows", "then", "confirm_cuts", "round_dates", "round_seconds"),
)
"""The settings that may change after the start, besides a format's own `live_settings`."""


class Chosen(NamedTuple):
    """Settings that have been checked against each other, with their defaults filled in."""

    common: CommonSettings
    stages: list[Stage]


def check_formats() -> None:
    """A format's setting would never be seen if every tournament had one of the same name."""
    for name in TournamentSettings.model_fields | LaterStage.model_fields:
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


def of_later_stage(stage: Stage) -> dict[str, Any]:
    """An item of `then`."""
    named = {"take": stage.take, "format": stage.format.id, "tiebreaks": list(stage.tiebreaks)}
    return named | stage.format.model_dump(mode="json")


def of_stages(stages: Sequence[Stage]) -> dict[str, Any]:
    return of_stage(stages[0]) | {"then": [of_later_stage(stage) for stage in stages[1:]]}


def as_request(tournament: Tournament) -> TournamentSettings:
    """The settings that would make the same event again, without its dates."""
    common = tournament.settings.model_dump(mode="json", exclude={"starts_at", "round_dates"})
    return TournamentSettings.model_validate_json(to_json(common | of_stages(tournament.stages)))


def completed(given: TournamentSettings, now: int) -> Chosen:
    _check_start(given, now)
    return _chosen(dict(given))


def shown_rounds(tournament: Tournament) -> int | None:
    return max(tournament.stage.last_round, tournament.round) or None


def merged(tournament: Tournament, changes: TournamentChanges, now: int) -> Chosen:
    old, stage = tournament.settings, tournament.stages[0]
    given = {name: value for name, value in changes if name in changes.model_fields_set}
    if stage.rounds and given.get("rounds", 0) in (stage.rounds, shown_rounds(tournament)):
        given.pop("rounds")  # answers show the settled number, so a client may send it back
    if given.get("starts_at") != old.starts_at:
        _check_start(changes, now)
    # What belonged to the old game or format goes with it.
    if given.get("game", old.game) != old.game:
        given.setdefault("options", None)
    elif given.get("options") is not None:
        given["options"] = (old.options or {}) | given["options"]
    given.setdefault("then", [of_later_stage(later) for later in tournament.stages[1:]])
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
    stages = [stage]
    for later in given["then"]:
        stages.append(_later_stage(dict(later), stages[-1]))
    chosen = Chosen(CommonSettings.model_construct(**common), stages)
    _check_together(chosen)
    return chosen


def _check_together(chosen: Chosen) -> None:
    common, game = chosen.common, GAMES[chosen.common.game]
    if common.rated and not common.online:
        raise InvalidRequest("rated: only an online tournament can be rated.")
    if common.online and any(stage.format.seats > game.max_seats for stage in chosen.stages):
        raise InvalidRequest(f"table_size: online, {game.name} has at most {game.max_seats} seats.")
    if dealt := [stage.format for stage in chosen.stages if stage.format.dealt]:
        noun = dealt[0].in_sentence()
        if not common.online:
            raise InvalidRequest(f"online: {noun} is played on the server's dice, so only online.")
        if reason := why_not_dealt(game, parse_options(game, common.options)):
            raise InvalidRequest(reason)
        if common.rated and len(dealt) == len(chosen.stages):
            raise InvalidRequest(f"rated: {noun} is played on deals, which are never rated.")
    dates = common.round_dates
    if any(not 2000 <= date.year < 2200 for date in dates):
        raise InvalidRequest("round_dates: each must be in the years 2000 to 2199.")
    if any(earlier >= later for earlier, later in pairwise(dates)):
        raise InvalidRequest("round_dates: each must be later than the one before.")


def _later_stage(given: Mapping[str, Any], before: Stage) -> Stage:
    where, take = f"then.{before.number - 1}", given["take"]
    try:
        stage = _stage(given)
        stage.format.count_rounds(take)
    except InvalidRequest as error:
        raise InvalidRequest(f"{where}.{error.detail}") from None
    except Unplayable as error:
        raise InvalidRequest(f"{where}: {error}") from None
    if take > (most := min(stage.format.max_entries, before.take or take)):
        raise InvalidRequest(f"{where}.take: at most {most} can go on to this stage.")
    stage.number, stage.take = before.number + 1, take
    return stage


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
