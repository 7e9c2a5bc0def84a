"""Guests, registration, logins, passwords and API tokens."""

from contextlib import suppress
from typing import Annotated, Any

from pydantic import Field
from sqlalchemy import Connection

from dicehall import errors
from dicehall.accounts import tokens
from dicehall.accounts.identity import Scope
from dicehall.api.call import Call
from dicehall.api.models.accounts import Account
from dicehall.api.routing import Routes
from dicehall.games.base import Json
from dicehall.moderation import invitations
from dicehall.moderation.accounts import use_reset_link
from dicehall.storage.database import Work
from dicehall.tournaments import claims
from dicehall.wire import Answer, Id, Name, Request, Time

routes = Routes("Accounts")

NewPassword = Annotated[
    str, Field(min_length=8, max_length=256, pattern=r"^[^\x00]*$", examples=["six dice, no luck"])
]
Password = Annotated[str, Field(max_length=256, examples=["six dice, no luck"])]


class NewGuest(Request):
    """A guest to make."""

    name: Name | None = None
    """Without it, the server makes one up."""
    claim_code: Id | None = None
    """Where guests are refused, a tournament's claim code admits one for that event alone."""


class Registration(Request):
    """An account to make."""

    name: Name
    """In any script, with no control characters."""
    password: NewPassword
    """From 8 to 256 characters."""
    invitation: Id | None = None
    """The code of an invitation link, where registration is by invitation."""


class PasswordReset(Request):
    """A new password, and the right to set it."""

    code: Id
    """From the link that a moderator issued."""
    password: NewPassword
    """The password from now on."""


class Credentials(Request):
    """A name and its password."""

    name: Name
    """In any case or Unicode form."""
    password: Password
    """The account's password."""


class Login(Answer):
    """A token that may do everything its account can."""

    token: str
    """Send it as `Authorization: Bearer TOKEN`. It is never shown again."""
    expires_at: Time | None
    """Null for a guest, who has no other way back in."""
    account: Account
    """Whose it is."""


class AccountChanges(Request):
    """What to change about your account."""

    name: Name | None = None
    """A new name."""
    bot: bool | None = None
    """True declares the account a bot, for good."""


class PasswordChange(Request):
    """The old password and the new."""

    old_password: Password
    """The password now."""
    password: NewPassword
    """The password from now on."""


class NewApiToken(Request):
    """An API token to make."""

    name: Name
    """What it is for."""
    scopes: list[Scope] = Field(min_length=1, max_length=3)
    """`play` and `organise` each include `read`."""


class ApiToken(Answer):
    """A personal API token."""

    id: str
    """Use it to revoke the token."""
    name: str
    """What it is for."""
    scopes: list[Scope]
    """What it may do."""
    created_at: Time
    """When it was made."""


class IssuedApiToken(ApiToken):
    """A new API token."""

    token: str
    """The secret itself. It is never shown again."""


class ApiTokens(Answer):
    """Your API tokens."""

    tokens: list[ApiToken]
    """Oldest first. There are 100 at most."""


_ISSUES: dict[str, Any] = {"status": 201, "creates": True, "issues_token": True}


@routes.post(
    "/v1/guests",
    "public",
    Login,
    errors=[errors.NameTaken, errors.NotFound, errors.RateLimited],
    **_ISSUES,
)
async def create_guest(call: Call, body: NewGuest) -> Any:
    """Start playing without signing up, if the hall has guests."""
    by_claim = not call.hall.gate.admits_guests
    if by_claim and body.claim_code is None:
        raise errors.Forbidden("This hall has no guests. Sign in to an account.")
    await call.core.limits.hit("guests", call.address)
    token = call.new_token()

    def add(conn: Connection) -> Json:
        if body.claim_code is not None:
            claims.find(conn, body.claim_code)
        return call.hall.accounts.add_guest(conn, body.name, token, by_claim=by_claim)

    return await call.create(add)


@routes.post(
    "/v1/accounts",
    "public",
    Login,
    errors=[errors.NameTaken, errors.Conflict, errors.RateLimited],
    **_ISSUES,
)
async def register(call: Call, body: Registration) -> Any:
    """Register. With a guest's token, that guest is upgraded and keeps everything."""
    accounts, token = call.hall.accounts, call.new_token()
    if call.visitor is not None:
        call.visitor.require("login")
    registration = call.core.settings.registration
    invitations.check_offered(registration, body.invitation)
    await call.core.limits.hit("registrations", call.address)
    hashed = await accounts.passwords.hash(body.password)

    def add(conn: Connection) -> Json:
        if registration == "invite":
            invitations.use(conn, body.invitation or "", call.core.now())
        return accounts.register(conn, call.visitor, body.name, hashed, token)

    login = await call.create(add)
    await accounts.changes.settle()
    return login


@routes.post(
    "/v1/password-resets", "public", Login, errors=[errors.NotFound, errors.RateLimited], **_ISSUES
)
async def reset_password(call: Call, body: PasswordReset) -> Any:
    """Choose a new password with a moderator's link, and log in. All other tokens end."""
    accounts, token = call.hall.accounts, call.new_token()
    await call.core.limits.hit("logins", call.address)
    hashed = await accounts.passwords.hash(body.password)

    def reset(conn: Connection) -> Json:
        account = use_reset_link(conn, body.code, hashed, call.core.now())
        return accounts.log_in(conn, account, hashed, token)

    login = await call.create(reset)
    await accounts.changes.settle()
    return login


@routes.post("/v1/logins", "public", Login, errors=[errors.RateLimited], **_ISSUES)
async def log_in(call: Call, body: Credentials) -> Any:
    """Log in."""
    accounts, token = call.hall.accounts, call.new_token()
    account, hashed = await accounts.check_login(body.name, body.password, call.address)
    return await call.create(lambda conn: accounts.log_in(conn, account, hashed, token))


@routes.delete("/v1/logins/current", "read")
async def log_out(call: Call) -> None:
    """Revoke the token that makes this call, and close its sockets."""
    caller = call.caller
    with suppress(errors.NotFound):  # another request has revoked it since this one was let in
        await change_account(
            call, lambda conn: call.hall.accounts.revoke(conn, caller.account.id, caller.token_id)
        )


@routes.get("/v1/me", "read", Account)
async def get_me(call: Call) -> Json:
    """Read your account."""
    return call.account.wire()


@routes.patch("/v1/me", "login", Account, errors=[errors.NameTaken, errors.Conflict])
async def change_me(call: Call, body: AccountChanges) -> Any:
    """Change your name, or declare your account a bot."""
    change = call.hall.accounts.change
    return await change_account(
        call, lambda conn: change(conn, call.account.id, body.name, body.bot).wire()
    )


@routes.put("/v1/me/password", "login", errors=[errors.Conflict])
async def change_password(call: Call, body: PasswordChange) -> None:
    """Change your password. Your other logins end; API tokens stay."""
    accounts = call.hall.accounts
    if call.account.guest:
        raise errors.Conflict("A guest has no password. Register to choose one.")
    await accounts.confirm_password(call.account, body.old_password, call.address)
    hashed = await accounts.passwords.hash(body.password)
    await change_account(call, lambda conn: accounts.set_password(conn, call.caller, hashed))


@routes.post("/v1/me/tokens", "login", IssuedApiToken, errors=[errors.Conflict], **_ISSUES)
async def create_token(call: Call, body: NewApiToken) -> Any:
    """Make a named, scoped token for a program of yours."""
    token, account_id, now = call.new_token(), call.account.id, call.core.now()
    return await call.create(
        lambda conn: tokens.add_api_token(conn, account_id, token, body.name, body.scopes, now)
    )


@routes.get("/v1/me/tokens", "login", ApiTokens)
async def list_tokens(call: Call) -> Json:
    """List your API tokens."""
    return {
        "tokens": await call.db.read(lambda conn: tokens.list_api_tokens(conn, call.account.id))
    }


@routes.delete("/v1/me/tokens/{token_id}", "login")
async def revoke_token(call: Call, token_id: str) -> None:
    """Revoke an API token, and close its sockets."""
    await change_account(call, lambda c: call.hall.accounts.revoke(c, call.account.id, token_id))


async def change_account(call: Call, work: Work[Any]) -> Any:
    """Commit a change to an account, and answer only once this node's sockets know of it."""
    answer = await call.db.write(work)
    await call.hall.accounts.changes.settle()
    return answer
