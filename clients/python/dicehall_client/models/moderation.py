"""Reports, moderators' acts and invitation links."""

from datetime import datetime

from dicehall_client.models.accounts import Account
from dicehall_client.models.base import Model


class AccountStanding(Model):
    """What you may do in a hall. A `confined` guest is there for its tournaments alone."""

    moderator: bool
    muted_until: datetime | None = None
    confined: bool


class ModeratedAccount(Account):
    moderator: bool
    banned: bool
    muted_until: datetime | None = None


class AbuseReport(Model):
    """`account_id` and `name` are the reporter's. `text` is what was reported, as it stood."""

    id: str
    account_id: str
    name: str | None = None
    kind: str
    subject: str
    match: str | None = None
    accused_id: str | None = None
    accused_name: str | None = None
    text: str
    reason: str | None = None
    created_at: datetime


class ModeratorAct(Model):
    """A line of the log. `moderator_id` is None for the operator."""

    id: str
    at: datetime
    moderator_id: str | None = None
    moderator_name: str | None = None
    action: str
    account_id: str | None = None
    name: str | None = None
    subject: str | None = None
    detail: str | None = None
    reason: str | None = None


class ResetLink(Model):
    code: str
    url: str
    expires_at: datetime


class HallInvitation(Model):
    id: str
    uses_left: int
    created_at: datetime
    expires_at: datetime


class IssuedHallInvitation(HallInvitation):
    code: str
    url: str
