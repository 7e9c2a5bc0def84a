"""What a moderator or the operator can do to an account."""

from sqlalchemy import Connection, delete, select, update

from dicehall.accounts.changes import mark_changed
from dicehall.accounts.identity import Account, find_account, find_by_name
from dicehall.accounts.muting import muted_until
from dicehall.errors import Conflict, Forbidden, NotFound
from dicehall.games.base import Json
from dicehall.lobby import entries
from dicehall.moderation import sanctions
from dicehall.moderation.log import Act, fields_of
from dicehall.storage import upsert
from dicehall.storage.tables.accounts import accounts, tokens
from dicehall.storage.tables.moderation import password_resets, reports
from dicehall.times import DAY, SECOND, to_wire
from dicehall.tournaments.claims import digest, new_code


def named(conn: Connection, name: str) -> Account:
    # Bytes on a command line that are not UTF-8 arrive as lone surrogates.
    storable = not any("\ud800" <= char <= "\udfff" for char in name)
    if not storable or (account := find_by_name(conn, name)) is None:
        raise NotFound(f"No account is called {name!r}.")
    return account


def describe(conn: Connection, account_id: str, now: int) -> Json:
    account = find_account(conn, account_id)
    flags = select(accounts.c.moderator, accounts.c.banned).where(accounts.c.id == account_id)
    muted = muted_until(conn, account_id, now)
    return {**account.wire(), **fields_of(conn.execute(flags).one()), "muted_until": muted}


def subject_to_moderators(conn: Connection, account_id: str) -> Account:
    """Lock the account. One moderator must not be able to shut out, or sign in as, another."""
    this = select(accounts.c.moderator).where(accounts.c.id == account_id)
    if conn.scalar(this.with_for_update(key_share=True)):
        raise Forbidden("Only the hall's operator can do that to a moderator.")
    return find_account(conn, account_id)


def moderators(conn: Connection) -> list[str]:
    query = select(accounts.c.name).where(accounts.c.moderator).order_by(accounts.c.name_key)
    return list(conn.scalars(query))


def set_moderator(act: Act, account: Account, moderator: bool) -> None:
    if account.guest:
        raise Conflict(f"{account.name} is a guest. Only a registered account can moderate.")
    _change(act, account, moderator=moderator)
    _void_reset_link(act.conn, account.id)
    act.log("appointed" if moderator else "dismissed", account.id)


def set_banned(act: Act, account: Account, banned: bool) -> None:
    _change(act, account, banned=banned)
    if banned:
        entries.leave(act.conn, account.id)
        sanctions.impose(act.conn, account.id, "withdraw")
        _void_reset_link(act.conn, account.id)
        # Its chat is hidden from now on, and its own reports are not to be trusted.
        against = (reports.c.accused_id == account.id) & (reports.c.kind == "chat")
        act.conn.execute(delete(reports).where(against | (reports.c.account_id == account.id)))
    else:
        sanctions.lift(act.conn, account.id, "withdraw")
    act.log("banned" if banned else "unbanned", account.id)


def mute(act: Act, account: Account, seconds: int) -> None:
    until = act.now + seconds * SECOND
    _change(act, account, muted_until=until if seconds else None)
    if seconds:
        act.log("muted", account.id, detail=to_wire(until))
    else:
        act.log("unmuted", account.id)


def strike_matches(act: Act, account: Account) -> None:
    sanctions.impose(act.conn, account.id, "strike")
    act.log("matches_struck", account.id)


def reset_password(act: Act, account: Account, password_hash: str) -> None:
    _check_registered(account)
    _replace_password(act, account, password_hash)
    act.log("password_reset", account.id)


def issue_reset_link(act: Act, account: Account, hall_url: str) -> Json:
    """It takes the place of any earlier one. The old password works until the link is used."""
    _check_registered(account)
    code, until = new_code(), act.now + DAY
    row = {"code_hash": digest(code), "expires_at": until}
    statement = upsert(act.conn, password_resets).values(account_id=account.id, **row)
    act.conn.execute(statement.on_conflict_do_update(index_elements=["account_id"], set_=row))
    act.log("reset_link_issued", account.id)
    return {"code": code, "url": f"{hall_url}/reset#{code}", "expires_at": to_wire(until)}


def use_reset_link(conn: Connection, code: str, password_hash: str, now: int) -> Account:
    good = (password_resets.c.code_hash == digest(code), password_resets.c.expires_at > now)
    used = delete(password_resets).where(*good).returning(password_resets.c.account_id)
    if (account_id := conn.scalar(used)) is None:
        raise NotFound("This link is used, expired or cut short. Ask a moderator for another.")
    account = find_account(conn, account_id)
    _replace_password(Act(conn, now), account, password_hash)
    return account


def _replace_password(act: Act, account: Account, password_hash: str) -> None:
    _change(act, account, password_hash=password_hash)
    _void_reset_link(act.conn, account.id)
    # API tokens go too: whoever made the reset necessary may have issued some.
    act.conn.execute(delete(tokens).where(tokens.c.account_id == account.id))


def _check_registered(account: Account) -> None:
    if account.guest:
        raise Conflict(f"{account.name} is a guest, and a guest has no password.")


def _void_reset_link(conn: Connection, account_id: str) -> None:
    conn.execute(delete(password_resets).where(password_resets.c.account_id == account_id))


def _change(act: Act, account: Account, **values: object) -> None:
    act.conn.execute(update(accounts).where(accounts.c.id == account.id).values(**values))
    mark_changed(act.conn, account.id, act.now)
