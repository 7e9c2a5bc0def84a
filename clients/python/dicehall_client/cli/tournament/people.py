"""Giving accounts a part: claim links, invitations and co-organisers."""

from typing import Annotated

import typer

from dicehall_client.cli.common import (
    DEFAULT_PROFILE,
    DEFAULT_SERVER,
    Profile,
    Server,
    connect,
    say,
)
from dicehall_client.cli.tournament import display
from dicehall_client.cli.tournament.lookup import Which, look_up

Undo = Annotated[bool, typer.Option("--undo", help="Take it back.")]


def reissue(
    which: Which,
    who: Annotated[
        str | None, typer.Argument(metavar="[ENTRY]", help="If left out, all that are unclaimed.")
    ] = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Make new claim links. The old ones stop working."""
    with look_up(which, server, profile) as lookup:
        if who is None:
            display.links(lookup.calls.reissue_links(lookup.id))
        else:
            display.links([lookup.calls.reissue_link(lookup.id, lookup.entry(who).id)])


def claim(
    link: Annotated[str, typer.Argument(help="The claim link that the organiser sent you.")],
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Play as an entry that was added by name."""
    with connect(server, profile) as client:
        claimed = client.tournaments.claim(link)
        say(f"You play as {claimed.entry.name} in {claimed.tournament.name}.")


def invite(
    which: Which,
    accounts: Annotated[list[str] | None, typer.Argument(metavar="[ACCOUNT]...")] = None,
    undo: Undo = False,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Invite accounts by name, and list who is invited."""
    with look_up(which, server, profile) as lookup:
        for account in [lookup.account(name) for name in accounts or ()]:
            (lookup.calls.uninvite if undo else lookup.calls.invite)(lookup.id, account)
        display.columns(
            ("Invited",), ((person.name,) for person in lookup.calls.invitations(lookup.id))
        )


def organiser(
    which: Which,
    account: Annotated[str, typer.Argument(help="The account's name.")],
    undo: Undo = False,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Make an account a co-organiser."""
    with look_up(which, server, profile) as lookup:
        call = lookup.calls.remove_organiser if undo else lookup.calls.add_organiser
        people = call(lookup.id, lookup.account(account)).organisers
        display.columns(("Organisers",), ((person.name,) for person in people))


COMMANDS = {"reissue": reissue, "claim": claim, "invite": invite, "organiser": organiser}
