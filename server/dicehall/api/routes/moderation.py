"""Reports, and the moderators' work."""

from collections.abc import Callable
from typing import Any

from dicehall.accounts import Account
from dicehall.accounts.muting import muted_until
from dicehall.api.call import Call, paged
from dicehall.api.models import moderation as shown
from dicehall.api.routes.accounts import change_account
from dicehall.api.routing import Routes
from dicehall.errors import Conflict, NameTaken, NotFound
from dicehall.games.base import Json
from dicehall.moderation import accounts, invitations, log, reports
from dicehall.moderation.log import Act
from dicehall.wire import Page

routes = Routes("Moderation")

_ACCOUNT = "/v1/moderation/accounts/{account_id}"


async def _act(call: Call, reason: str | None, work: Callable[[Act], Any]) -> Any:
    answer = await change_account(
        call, lambda conn: work(Act(conn, call.core.now(), call.account.id, reason))
    )
    await call.hall.moderation.sanctions.job.run()
    return answer


async def _act_on(
    call: Call, account_id: str, body: shown.ModeratorReason, work: Callable[[Act, Account], Any]
) -> Any:
    """Gives what the work does, or else the account as it then stands."""

    def on_account(act: Act) -> Any:
        answer = work(act, accounts.subject_to_moderators(act.conn, account_id))
        return answer or accounts.describe(act.conn, account_id, act.now)

    return await _act(call, body.reason, on_account)


@routes.get("/v1/me/standing", "read", shown.AccountStanding)
async def get_my_standing(call: Call) -> Json:
    """Read whether you are a moderator, muted, or here for a tournament alone."""
    now = call.core.now()
    return {
        "moderator": call.caller.moderator,
        "muted_until": await call.db.read(lambda conn: muted_until(conn, call.account.id, now)),
        "confined": call.hall.gate.confines(call.caller),
    }


@routes.post("/v1/reports", "play", errors=[NotFound, Conflict])
async def send_report(call: Call, body: shown.NewAbuseReport) -> None:
    """Report a chat line, a name or a tournament to the moderators."""
    me, now = call.account.id, call.core.now()
    await call.core.limits.hit("reports", me)
    what = await call.hall.moderation.look_up(me, body.kind, body.subject, body.match)
    await call.db.write(lambda conn: reports.add(conn, me, what, body.reason, now))


@routes.get("/v1/moderation/reports", "login", shown.AbuseReports, moderators=True)
async def list_reports(call: Call, query: Page) -> Json:
    """List the open reports. For moderators."""
    found = await call.db.read(lambda conn: reports.oldest(conn, query.cursor, query.limit + 1))
    page, following = paged(found, query.limit, lambda report: report["id"])
    return {"reports": page, "next": following}


@routes.delete("/v1/moderation/reports/{report_id}", "login", moderators=True)
async def dismiss_report(call: Call, report_id: str) -> None:
    """Close a report, and all others of the same thing. For moderators."""
    await _act(call, None, lambda act: reports.dismiss(act, report_id))


@routes.post("/v1/moderation/matches/{id}/chat/{chat_id}/removal", "login", moderators=True)
async def delete_chat_line(call: Call, id: str, chat_id: str, body: shown.ModeratorReason) -> None:
    """Delete a chat line. For moderators."""
    await _act(call, body.reason, lambda act: call.hall.moderation.delete_line(act, id, chat_id))


@routes.post("/v1/moderation/tournaments/{id}/removal", "login", moderators=True)
async def remove_tournament(call: Call, id: str, body: shown.ModeratorReason) -> None:
    """Cancel a tournament, make it private and erase its name and description. For moderators."""
    await _act(call, body.reason, lambda act: call.hall.moderation.remove_event(act, id))


@routes.get(_ACCOUNT, "login", shown.ModeratedAccount, moderators=True)
async def get_moderated_account(call: Call, account_id: str) -> Json:
    """Read whether an account is muted or banned. For moderators."""
    return await call.db.read(lambda conn: accounts.describe(conn, account_id, call.core.now()))


@routes.put(f"{_ACCOUNT}/mute", "login", shown.ModeratedAccount, moderators=True)
async def mute_account(call: Call, account_id: str, body: shown.Muting) -> Any:
    """Stop an account from chatting and changing its name, for a time. For moderators."""
    return await _act_on(
        call, account_id, body, lambda act, account: accounts.mute(act, account, body.seconds)
    )


@routes.put(
    f"{_ACCOUNT}/name", "login", shown.ModeratedAccount, errors=[NameTaken], moderators=True
)
async def rename_account(call: Call, account_id: str, body: shown.Renaming) -> Any:
    """Rename an account and its entries. It cannot take the old name back. For moderators."""
    rename = call.hall.moderation.rename
    return await _act_on(
        call, account_id, body, lambda act, account: rename(act, account, body.name)
    )


@routes.put(f"{_ACCOUNT}/ban", "login", shown.ModeratedAccount, moderators=True)
async def ban_account(call: Call, account_id: str, body: shown.Banning) -> Any:
    """Shut an account out and withdraw it from its tournaments, or let it back. For moderators."""
    return await _act_on(
        call, account_id, body, lambda act, account: accounts.set_banned(act, account, body.banned)
    )


@routes.post(f"{_ACCOUNT}/reset-link", "login", shown.ResetLink, errors=[Conflict], moderators=True)
async def issue_reset_link(call: Call, account_id: str, body: shown.ModeratorReason) -> Any:
    """Make a password-reset link, in place of any earlier one. For moderators."""
    url = call.public_url
    return await _act_on(
        call, account_id, body, lambda act, account: accounts.issue_reset_link(act, account, url)
    )


@routes.post(f"{_ACCOUNT}/strike", "login", moderators=True)
async def strike_matches(call: Call, account_id: str, body: shown.ModeratorReason) -> None:
    """Undo what each of an account's rated matches did to its players' ratings. For moderators.

    A long history is worked through after the answer. No match is undone twice.
    """
    await _act_on(call, account_id, body, accounts.strike_matches)


@routes.get("/v1/moderation/log", "login", shown.ModeratorActs, moderators=True)
async def list_moderator_acts(call: Call, query: Page) -> Json:
    """Read what the moderators and the operator have done. For moderators."""
    found = await call.db.read(lambda conn: log.newest(conn, query.cursor, query.limit + 1))
    page, following = paged(found, query.limit, lambda act: act["id"])
    return {"acts": page, "next": following}


@routes.post(
    "/v1/moderation/invitations",
    "login",
    shown.IssuedHallInvitation,
    errors=[Conflict],
    moderators=True,
)
async def issue_hall_invitation(call: Call, body: shown.NewHallInvitation) -> Json:
    """Make a link with which to register where that is by invitation. For moderators."""
    issued = await _act(call, None, lambda act: invitations.issue(act, body.uses, body.days))
    return {**issued, "url": invitations.link(call.public_url, issued["code"])}


@routes.get("/v1/moderation/invitations", "login", shown.HallInvitations, moderators=True)
async def list_hall_invitations(call: Call) -> Json:
    """List the invitation links that still work. For moderators."""
    now = call.core.now()
    return {"invitations": await call.db.read(lambda conn: invitations.all_good(conn, now))}


@routes.delete("/v1/moderation/invitations/{invitation_id}", "login", moderators=True)
async def revoke_hall_invitation(call: Call, invitation_id: str) -> None:
    """Make an invitation link stop working. For moderators."""
    await _act(call, None, lambda act: invitations.revoke(act, invitation_id))
