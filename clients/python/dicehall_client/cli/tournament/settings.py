"""Creating a tournament and changing its settings."""

import re
from datetime import date, datetime, time
from typing import Annotated, Any

import typer

from dicehall_client.cli import assignments
from dicehall_client.cli.common import (
    DEFAULT_PROFILE,
    DEFAULT_SERVER,
    Profile,
    Server,
    connect,
    fail,
    say,
)
from dicehall_client.cli.tournament import display
from dicehall_client.cli.tournament.lookup import Which, look_up

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}


def create(
    name: Annotated[str, typer.Argument(help="What the event is called.")],
    game: Annotated[str, typer.Option(help="The game's id.")],
    format: Annotated[str, typer.Option(help="One that `formats` lists.")] = "swiss",
    rounds: Annotated[int | None, typer.Option(help="How many, if the format asks.")] = None,
    best_of: Annotated[int | None, typer.Option(help="Matches in a pairing.")] = None,
    online: Annotated[
        bool, typer.Option("--online/--offline", help="Offline: real dice, and you enter results.")
    ] = True,
    option: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A game option: target=5000.")
    ] = None,
    clock: Annotated[str | None, typer.Option(help="Time for a turn: 90s, 2m, 1d or none.")] = None,
    grace: Annotated[str | None, typer.Option(help="Time to turn up: 10m, 1w.")] = None,
    tiebreaks: Annotated[str | None, typer.Option(help="In order: buchholz,wins.")] = None,
    visibility: Annotated[str | None, typer.Option(help="public, unlisted or private.")] = None,
    admission: Annotated[str | None, typer.Option(help="open or invitation.")] = None,
    max_entries: Annotated[int | None, typer.Option(help="A cap on the field.")] = None,
    starts_at: Annotated[
        str | None,
        typer.Option(help="Start by itself: 19:30, or 2027-03-01T19:30. Your time zone."),
    ] = None,
    check_in: Annotated[bool | None, typer.Option(help="Leave out who has not checked in.")] = None,
    seeding: Annotated[str | None, typer.Option(help="manual, rating or lot.")] = None,
    advance: Annotated[str | None, typer.Option(help="auto, or manual: on your word.")] = None,
    late_entry: Annotated[bool | None, typer.Option(help="May players join late?")] = None,
    half_point_byes: Annotated[int | None, typer.Option(help="That a player may take.")] = None,
    cycles: Annotated[int | None, typer.Option(help="How often everyone meets.")] = None,
    third_place: Annotated[bool | None, typer.Option(help="Play for third place.")] = None,
    table_size: Annotated[int | None, typer.Option(help="Players to a table.")] = None,
    scoring: Annotated[str | None, typer.Option(help="What a table is ranked by.")] = None,
    then: Annotated[
        list[str] | None,
        typer.Option(metavar="TAKE:FORMAT", help="A later stage, such as 4:tables,rounds=1."),
    ] = None,
    confirm_cuts: Annotated[bool | None, typer.Option(help="Later stages wait for you.")] = None,
    duration: Annotated[str | None, typer.Option(help="How long an arena runs: 45m.")] = None,
    round_dates: Annotated[
        str | None, typer.Option(help="One for each round, with commas between them.")
    ] = None,
    round_timer: Annotated[str | None, typer.Option(help="Shown for each round: 40m.")] = None,
    rated: Annotated[bool | None, typer.Option(help="Rate its online matches.")] = None,
    reporting: Annotated[str | None, typer.Option(help="organisers or players.")] = None,
    max_no_shows: Annotated[
        str | None, typer.Option(help="That withdraw an entry, or none.")
    ] = None,
    description: Annotated[str | None, typer.Option(help="Shown on its page.")] = None,
    setting: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="Any setting of the format, as `formats` lists."),
    ] = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Create a tournament, with you as its organiser."""
    flags = dict(locals())
    del flags["server"], flags["profile"], flags["option"], flags["setting"]
    settings = dict(_setting(flag, value) for flag, value in flags.items() if value is not None)
    settings |= _assigned([*(f"option={each}" for each in option or ()), *(setting or ())])
    with connect(server, profile) as client:
        tournament = client.tournaments.create(**settings)
        say(f"Created {tournament.name}, with the id {tournament.id}")
        say(f"Its page: {(client.info().public_url or server).rstrip('/')}/t/{tournament.id}")


def change(
    which: Which,
    changes: Annotated[
        list[str],
        typer.Argument(metavar="SETTING=VALUE...", help="As for create: rounds=4 grace=5m"),
    ],
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Change the settings that you name, and no others."""
    settings = _assigned(changes)
    with look_up(which, server, profile) as lookup:
        display.status(lookup.calls.update(lookup.id, **settings))


def _assigned(changes: list[str]) -> dict[str, Any]:
    """`option` and `then` may be repeated, like their flags."""
    settings: dict[str, Any] = {}
    for typed, text in map(assignments.split, changes):
        if typed == "option":
            settings["options"] = (settings.get("options") or {}) | assignments.values([text])
            continue
        is_text = typed in ("name", "description")
        name, value = _setting(typed, text if is_text else assignments.parse(text))
        settings[name] = settings.get(name, []) + value if name == "then" else value
    return settings


def _setting(name: str, value: Any) -> tuple[str, Any]:
    """A flag and what was typed for it, as the API's field and value."""
    unset = value in (None, "none")
    match name:
        case "clock":
            return name, None if unset else {"turn_seconds": _seconds(str(value))}
        case "grace":
            return "grace_seconds", _seconds(str(value))
        case "duration":
            return "duration_seconds", _seconds(str(value))
        case "round_timer":
            return "round_seconds", None if unset else _seconds(str(value))
        case "max_no_shows":
            return name, assignments.parse(value) if isinstance(value, str) else value
        case "then":
            stages = [] if unset else value if isinstance(value, list) else [value]
            return name, [_stage(each) if isinstance(each, str) else each for each in stages]
        case "round_dates" if not isinstance(value, list):
            return name, [] if unset else [_moment(each.strip()) for each in str(value).split(",")]
        case "offline" if isinstance(value, bool):
            return "online", not value
        case _ if name.startswith("no_") and isinstance(value, bool):
            return name.removeprefix("no_"), not value
        case "starts_at":
            return name, None if unset else _moment(str(value))
        case "tiebreaks" if not isinstance(value, list):
            return name, [] if unset else re.findall(r"\w+", str(value).replace("-", "_"))
        case "game" | "format":
            return name, str(value).replace("-", "_")
    return name, value


def _stage(text: str) -> dict[str, Any]:
    if not (found := re.fullmatch(r"(\d{1,9}):([\w-]+)(?:,(.+))?", text.strip())):
        fail(f"Write the stage {text!r} as TAKE:FORMAT, and then any ,SETTING=VALUE.")
    # A comma also separates tie-breaks, so only one before a NAME= begins a setting.
    own = re.split(r",(?=[\w-]+=)", found[3]) if found[3] else []
    return _assigned([f"take={found[1]}", f"format={found[2]}", *own])


def _seconds(text: str) -> int:
    if not (found := re.fullmatch(r"(\d{1,9}) ?([smhdw])", text.strip())):
        fail(f"{text!r} is not a length of time such as 90s, 10m, 2h, 3d or 1w.")
    return int(found[1]) * _SECONDS[found[2]]


def _moment(text: str) -> datetime:
    try:
        if re.fullmatch(r"\d?\d:\d\d", text):
            return datetime.combine(date.today(), time.fromisoformat(text.zfill(5)))
        return datetime.fromisoformat(text)
    except ValueError:
        fail(f"{text!r} is not a time such as 19:30 or 2027-03-01T19:30.")


COMMANDS = {"create": create, "set": change}
