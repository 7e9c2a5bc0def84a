"""What a chat program shows of a shared link. It holds only what anyone with the link can read."""

from typing import NamedTuple

from dicehall.api.call import Call
from dicehall.games import GAMES
from dicehall.matches import Match


class Preview(NamedTuple):
    title: str
    description: str


async def preview(call: Call) -> Preview | None:
    """None for a page that is not about one match or tournament."""
    kind, subject = call.request.scope["path"].split("/")[1], call.request.path_params.get("id", "")
    if not subject.isalnum() or len(subject) > 128:
        return None
    if kind == "m":
        return _of_match(await call.hall.matches.view(subject, None))
    if kind == "t":
        found = await call.db.read(lambda conn: call.hall.tournaments.find(conn, subject, None))
        game = GAMES[found.settings.game]
        return Preview(found.settings.name, f"A tournament of {game.name}.")
    return None


def _of_match(match: Match) -> Preview:
    setup = match.setup
    names = [seat.wire()["name"] or "An unnamed player" for seat in setup.seats]
    if match.status == "waiting":
        return Preview(f"{setup.game.name} with {names[0]}", "Take a seat.")
    totals = " – ".join(f"{total:,}" for total in match.play.totals)
    about = f"It ended {totals}." if match.ended else "Watch it live."
    return Preview(f"{setup.game.name}: {' v '.join(names)}", about)
