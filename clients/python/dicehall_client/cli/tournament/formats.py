"""Listing the formats that a server offers."""

from typing import TYPE_CHECKING

from dicehall_client.cli.common import (
    DEFAULT_PROFILE,
    DEFAULT_SERVER,
    Profile,
    Server,
    connect,
    say,
)

if TYPE_CHECKING:
    from dicehall_client.schemas import SchemaField


def formats(server: Server = DEFAULT_SERVER, profile: Profile = DEFAULT_PROFILE) -> None:
    """List the formats, with their own settings and their usual tie-breaks."""
    from dicehall_client.schemas import fields_of

    with connect(server, profile, need_login=False) as client:
        offered = client.tournaments.formats()
    for format in offered.formats:
        say(f"{format.id}: {format.summary}")
        for setting in fields_of(format.settings):
            say(f"  {_usage(setting)}  {setting.description}")
        say(f"  tiebreaks={','.join(format.tiebreaks) or 'none'}")
        say("")
    say(f"Every tie-break: {', '.join(tiebreak.id for tiebreak in offered.tiebreaks)}.")


def _usage(setting: "SchemaField") -> str:
    """A setting as it is typed, with its default first and then its other choices."""
    values = [setting.default, *(each for each in setting.choices if each != setting.default)]
    typed = (each if isinstance(each, str) else str(each).lower() for each in values)
    return f"{setting.name}={'|'.join(typed)}"


COMMANDS = {"formats": formats}
