"""Reporting a result as a player, and seeing the reports that wait."""

from typing import TYPE_CHECKING, Annotated

import typer

from dicehall_client.cli.common import DEFAULT_PROFILE, DEFAULT_SERVER, Profile, Server, fail, say
from dicehall_client.cli.tournament import display
from dicehall_client.cli.tournament.lookup import Lookup, Which, look_up

if TYPE_CHECKING:
    from dicehall_client.models.tournaments import Pairing, PairingReport

Round = Annotated[int | None, typer.Option(help="If you have several pairings open.")]


def report(
    which: Which,
    total: Annotated[
        list[str] | None, typer.Option(metavar="NAME=POINTS", help="For each; the highest wins.")
    ] = None,
    winner: Annotated[list[str] | None, typer.Option(help="Twice for a draw.")] = None,
    forfeit: Annotated[list[str] | None, typer.Option(help="Who did not turn up.")] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take your report back.")] = False,
    round: Round = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Report your table's result, for another player to confirm."""
    with look_up(which, server, profile) as lookup:
        pairing = _own(lookup, round)
        if undo:
            lookup.calls.take_back_report(lookup.id, pairing.id)
            say("Your report is taken back.")
            return
        totals = {}
        for text in total or ():
            name, _, points = text.rpartition("=")
            if not (name and points.strip().removeprefix("-").isdecimal()):
                fail(f"Write {text!r} as NAME=POINTS, with a whole number.")
            totals[lookup.entry(name).id] = int(points)
        winners = [lookup.entry(name).id for name in winner or ()]
        forfeits = [lookup.entry(name).id for name in forfeit or ()]
        _tell(lookup.calls.report(lookup.id, pairing.id, winners, forfeits=forfeits, totals=totals))


def confirm(
    which: Which,
    round: Round = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Agree with what another player of your table has reported."""
    with look_up(which, server, profile) as lookup:
        pairing, own = _own(lookup, round), lookup.entry(None).id
        others = [each for each in pairing.reports if each.entry_id != own]
        if not others:
            fail("Nobody else has reported yet. Use `dicehall tournament report`.")
        for said in others:
            say(_in_words(pairing, said))
        if len(others) > 1:
            fail("These differ. Give your own word with `dicehall tournament report`.")
        if yes or typer.confirm("Is that right?", abort=True):
            result = others[0].model_dump(include={"winners", "forfeits", "totals"})
            _tell(lookup.calls.report(lookup.id, pairing.id, **result))


def waiting(
    which: Which, server: Server = DEFAULT_SERVER, profile: Profile = DEFAULT_PROFILE
) -> None:
    """List the players' reports that are unconfirmed or disputed."""
    with look_up(which, server, profile, need_login=False) as lookup:
        rows = [
            (p.round, p.table, "disputed" if p.disputed else "unconfirmed", _in_words(p, said))
            for p in lookup.calls.pairings(lookup.id)
            for said in p.reports
        ]
    display.columns(("Round", "Table", "State", "Report"), rows)


def _own(lookup: Lookup, round: int | None) -> "Pairing":
    listed = lookup.calls.pairings(lookup.id, round, entry=lookup.entry(None).id)
    found: list[Pairing] = [pairing for pairing in listed if pairing.status == "playing"]
    if len(found) > 1:
        fail(f"Say which with --round: {' or '.join(str(each.round) for each in found)}.")
    return found[0] if found else fail("You have no pairing that waits for a result.")


def _in_words(pairing: "Pairing", said: "PairingReport") -> str:
    reporter = pairing.names[pairing.entries.index(said.entry_id)]
    return f"{reporter} says: {display.outcome(pairing.model_copy(update={'result': said}))}."


def _tell(pairing: "Pairing") -> None:
    if pairing.result:
        say(f"Round {pairing.round}, table {pairing.table}: {display.outcome(pairing)}.")
    elif pairing.disputed:
        say("That differs from another player's report, so an organiser will decide.")
    else:
        say("Reported. It stands once another player of your table confirms it.")


COMMANDS = {"report": report, "confirm": confirm, "reports": waiting}
