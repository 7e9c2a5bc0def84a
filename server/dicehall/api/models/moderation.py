"""Reports, moderators' acts and invitation links, as clients send and get them."""

from typing import Annotated, Literal

from pydantic import Field

from dicehall.api.models.accounts import Account
from dicehall.moderation.invitations import MAX_DAYS, MAX_USES
from dicehall.moderation.log import Action
from dicehall.moderation.reports import Kind
from dicehall.wire import Answer, Id, Line, Name, Request, Time

_YEAR = 365 * 86_400

Reason = Annotated[str, Field(min_length=1, max_length=500, examples=["Insults"]), Line]


class NewAbuseReport(Request):
    """Something for the moderators to look at."""

    kind: Kind
    """A chat line, an account's name, or a tournament."""
    subject: Id
    """The line's `chat_id`, the account's id, or the tournament's."""
    match: Id | None = None
    """For a chat line: where it was said."""
    reason: Reason | None = None
    """What is wrong with it."""


class AbuseReport(Answer):
    """A report that no moderator has dealt with yet."""

    id: str
    """Use it to dismiss the report."""
    account_id: str
    """Who reported it."""
    name: str | None
    """Their name."""
    kind: Kind
    """A chat line, an account's name, or a tournament."""
    subject: str
    """The line's `chat_id`, the account's id, or the tournament's."""
    match: str | None
    """Where a chat line was said."""
    accused_id: str | None
    """Who said the line, has the name, or created the tournament."""
    accused_name: str | None
    """Their name now."""
    text: str
    """The line, the name, or the tournament's name and description, when it was reported."""
    reason: str | None
    """What the reporter said of it."""
    created_at: Time
    """When it was reported."""


class AbuseReports(Answer):
    """A page of open reports."""

    reports: list[AbuseReport]
    """Oldest first."""
    next: str | None
    """The `cursor` for the next page; null on the last."""


class ModeratorReason(Request):
    """Why a moderator acts."""

    reason: Reason | None = None
    """For the log. The account that it concerns can read it in its export."""


class Muting(ModeratorReason):
    """How long to mute an account."""

    seconds: int = Field(ge=0, le=_YEAR)
    """From now, up to a year. 0 lifts the mute."""


class Renaming(ModeratorReason):
    """The name to give an account."""

    name: Name | None = None
    """Without it, the server makes one up."""


class Banning(ModeratorReason):
    """Whether an account is banned."""

    banned: bool
    """False lifts the ban."""


class ModeratedAccount(Account):
    """An account, as moderators see it."""

    moderator: bool
    """Whether it is a moderator's."""
    banned: bool
    """Whether it is shut out."""
    muted_until: Time | None
    """Null unless it is muted now."""


class AccountStanding(Answer):
    """What you may do in this hall."""

    moderator: bool
    """Whether you are one of its moderators."""
    muted_until: Time | None
    """Null unless you are muted now."""
    confined: bool
    """Whether you are a guest who can take part only in the tournaments that you are in."""


class ResetLink(Answer):
    """A link with which an account's owner chooses a new password, once."""

    code: str
    """For `POST /v1/password-resets`. It is never shown again."""
    url: str
    """The page that takes the code."""
    expires_at: Time
    """A day from now."""


class ModeratorAct(Answer):
    """A line of the moderators' log."""

    id: str
    """It grows with time."""
    at: Time
    """When."""
    moderator_id: str | None
    """Who acted. Null for the operator."""
    moderator_name: str | None
    """Their name, unless the account was deleted."""
    action: Action
    """What was done."""
    account_id: str | None
    """Whom it concerned."""
    name: str | None
    """Their name now, unless the account was deleted."""
    subject: str | None
    """The id of the match, tournament, invitation link or reported thing."""
    detail: str | None
    """The words that were removed or reported, or the end of a mute."""
    reason: str | None
    """Why."""


class ModeratorActs(Answer):
    """A page of the moderators' log."""

    acts: list[ModeratorAct]
    """Newest first."""
    next: str | None
    """The `cursor` for the next page; null on the last."""


class NewHallInvitation(Request):
    """An invitation link to make."""

    uses: int = Field(default=1, ge=1, le=MAX_USES)
    """How many accounts can register with it."""
    days: int = Field(default=14, ge=1, le=MAX_DAYS)
    """How long it lasts."""


class HallInvitation(Answer):
    """A link with which to register."""

    id: str
    """Use it to revoke the link."""
    uses_left: int
    """How many more accounts can register with it."""
    created_at: Time
    """When it was made."""
    expires_at: Time
    """When it stops working."""


class IssuedHallInvitation(HallInvitation):
    """A new invitation link."""

    code: str
    """The `invitation` of `POST /v1/accounts`. It is never shown again."""
    url: str
    """The page that takes the code."""


class HallInvitations(Answer):
    """The invitation links that still work."""

    invitations: list[HallInvitation]
    """Newest first. There are 200 at most."""


class ChatRemovedPush(Answer):
    """A moderator has deleted a line at a table that you follow."""

    type: Literal["chat_removed"]
    match: str
    """The match's id."""
    chat_id: str
    """The line to stop showing."""
