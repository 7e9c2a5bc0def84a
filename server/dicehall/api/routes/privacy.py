"""Exporting and deleting your account."""

from typing import Any

from starlette.responses import Response, StreamingResponse

from dicehall.api.call import Call
from dicehall.api.models.accounts import Account, Notice, Stats
from dicehall.api.models.deals import Deal
from dicehall.api.models.matches import Event, GameId, State
from dicehall.api.models.notices import PushSubscription, Webhook
from dicehall.api.models.online import ChatLine, QueueEntry, Rating, RatingChange
from dicehall.api.routes.accounts import ApiToken, Password
from dicehall.api.routes.roster import Recording
from dicehall.api.routes.saved_rules import SavedRules
from dicehall.api.routing import Routes
from dicehall.errors import Forbidden
from dicehall.privacy import export_account
from dicehall.wire import Answer, Request, Time

routes = Routes("Your account")


class ExportedMatch(State):
    """A match's state, with its log."""

    events: list[Event]
    """The whole log."""


class ExportedRatingChange(RatingChange):
    """What one match did to one of your ratings."""

    game: GameId
    """Which rating."""


class Export(Answer):
    """What the server keeps about you. Passwords and tokens are kept only as hashes."""

    format: int
    """The version of this layout: 1."""
    exported_at: Time
    """When it was made."""
    account: Account
    """Your account."""
    tokens: list[ApiToken]
    """Your API tokens, without their secrets."""
    blocks: list[Account]
    """Those whom you block."""
    stats: Stats
    """Your statistics."""
    ratings: dict[str, Rating]
    """Your ratings, by game."""
    roster: list[Recording]
    """Your thirteen recordings."""
    saved_rules: list[SavedRules]
    """The rules that you have saved."""
    webhooks: list[Webhook]
    """Those that you have set up, without their secrets."""
    push_subscriptions: list[PushSubscription]
    """The browsers to which your notices are pushed, without their keys."""
    muted_notices: list[str]
    """The kinds of notice that you do not want pushed."""
    read_notices: list[int]
    """The ids of the notices that you have read."""
    practice: dict[str, list[dict[str, Any]]]
    """The `reviews` of your matches, and the `positions` that you practise."""
    queue: QueueEntry
    """Where you stand in the queue."""
    moderation: dict[str, Any]
    """`moderator`, `muted_until`, your open `reports`, and the moderators' `acts` about you."""
    seasons: list[dict[str, Any]]
    """The seasons that it organises or plays in, each with its own `members`."""
    tournaments: list[dict[str, Any]]
    """Each `tournament` that you have a part in, with your `entry` or null."""
    matches: list[ExportedMatch]
    """Every match in which you have a seat, newest first."""
    rating_history: list[ExportedRatingChange]
    """By game, newest first."""
    deals: list[Deal]
    """Those that you made or played, newest first."""
    chat: list[ChatLine]
    """Everything that you said, oldest first."""
    notices: list[Notice]
    """Those of the last 30 days."""


class Deletion(Request):
    """The confirmation of a deletion."""

    password: Password | None = None
    """Your password. A guest has none."""


@routes.get("/v1/me/export", "login", Export)
async def export_me(call: Call) -> Response:
    """Download everything that the server keeps about you."""
    await call.core.limits.hit("writes", call.account.id)  # it is far dearer than other reads
    headers = {
        "Cache-Control": "no-store",
        "X-Content-Type-Options": "nosniff",
        "Content-Disposition": 'attachment; filename="dicehall-account.json"',
    }
    reading = call.hall.matches.reading
    document = await export_account(call.core, reading, call.hall.notices, call.account)
    return StreamingResponse(document, headers=headers, media_type="application/json")


@routes.post("/v1/me/deletion", "login")
async def delete_me(call: Call, body: Deletion) -> None:
    """Delete your account, for good.

    Your unfinished matches are resigned. Opponents keep their records, without your name.
    """
    if not call.account.guest:
        if body.password is None:
            raise Forbidden("Send your password, to confirm that you want this account deleted.")
        await call.hall.accounts.confirm_password(call.account, body.password, call.address)
    await call.hall.deletions.delete(call.account.id)
