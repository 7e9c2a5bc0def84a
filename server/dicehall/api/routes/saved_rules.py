"""The rules that you keep under names of your own."""

from typing import Any

from dicehall import errors, saved_rules
from dicehall.api.call import Call
from dicehall.api.routing import Routes
from dicehall.game_fields import GameId
from dicehall.games import GAMES
from dicehall.games.base import Json
from dicehall.matches.options import parse_options
from dicehall.wire import Answer, Name, Request, Time

routes = Routes("Your account")


class RulesToSave(Request):
    """Rules to keep."""

    game: GameId
    """The game that they are for."""
    name: Name
    """What you call them."""
    options: dict[str, Any]
    """The game's options, as `GET /v1/games` describes them."""


class SavedRules(Answer):
    """A game's options, under a name."""

    id: str
    """It stays the same when they are saved again."""
    game: GameId
    """The game that they are for."""
    name: str
    """What you call them."""
    options: dict[str, Any]
    """Use them as a match's `options`."""
    saved_at: Time
    """When they were last saved."""


class AllSavedRules(Answer):
    """Every set of rules that you have saved."""

    rules: list[SavedRules]
    """By game, and then by name."""


@routes.get("/v1/me/rules", "read", AllSavedRules)
async def list_saved_rules(call: Call) -> Json:
    """List the rules that you have saved."""
    return {"rules": await call.db.read(lambda conn: saved_rules.all_of(conn, call.account.id))}


@routes.put("/v1/me/rules", "play", SavedRules, errors=[errors.Conflict])
async def save_rules(call: Call, body: RulesToSave) -> Json:
    """Save one set of rules under a name.

    It replaces the set that has that name in that game, whatever its case. `max_saved_rules` in
    `GET /v1/server` says how many sets an account can keep.
    """
    options, now = parse_options(GAMES[body.game], body.options), call.core.now()
    return await call.db.write(
        lambda conn: saved_rules.save(conn, call.account.id, body.game, body.name, options, now)
    )


@routes.delete("/v1/me/rules/{rules_id}", "play")
async def delete_saved_rules(call: Call, rules_id: str) -> None:
    """Delete a saved set of rules. Matches and links that were made from it are not affected."""
    await call.db.write(lambda conn: saved_rules.forget(conn, call.account.id, rules_id))
