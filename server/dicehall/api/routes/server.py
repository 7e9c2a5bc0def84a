"""What the server is, and whether it is well."""

from typing import Literal

from dicehall import __version__
from dicehall.api.call import Call
from dicehall.api.routing import Routes
from dicehall.games.base import Json
from dicehall.matches.length import MAX_EVENTS
from dicehall.saved_rules import MAX_SAVED_RULES
from dicehall.times import to_wire
from dicehall.wire import MAX_BODY, MAX_NAME, Answer, Time

routes = Routes("Server")

FEATURES = (
    "accounts",
    "advice",
    "analysis",
    "bots",
    "chat",
    "clocks",
    "deals",
    "lobby",
    "moderation",
    "notices",
    "practice",
    "queue",
    "ratings",
    "roster",
    "seasons",
    "tournaments",
    "verifiable_dice",
    "webhooks",
)
_CAPS = (
    "sockets_per_account",
    "sockets_per_address",
    "subscriptions",
    "open_matches",
    "open_tournaments",
)


class ServerInfo(Answer):
    """A server's description of itself."""

    name: str
    """What the hall is called."""
    welcome: str | None
    """Its line of welcome, if it has one."""
    registration: Literal["open", "invite", "closed"]
    """Who may register: anyone, those with an invitation link, or nobody."""
    guests: bool
    """Whether anyone may become a guest. The holder of a tournament's claim link always may."""
    members_only: bool
    """Whether everything is hidden from those who are not signed in to a registered account."""
    version: str
    """The version of Dicehall."""
    features: list[str]
    """What it offers. `chaos` means that it misbehaves on purpose."""
    limits: dict[str, int]
    """Its sizes, caps and rates. `rate_NAME` uses are allowed in each `rate_NAME_seconds`."""
    public_url: str | None
    """The address to put in links, if the operator has set one."""
    time: Time
    """Its clock, against which deadlines are set."""


class Health(Answer):
    """A sign of life."""

    status: Literal["ok"]
    """Always `ok`: any trouble is an error."""


@routes.get("/v1/server", "public", ServerInfo)
async def get_server(call: Call) -> Json:
    """Read the hall's name and ways in, and the server's version, features and limits."""
    settings = call.core.settings
    limits = {
        "max_body_bytes": MAX_BODY,
        "max_message_bytes": MAX_BODY,
        "max_match_events": MAX_EVENTS,
        "max_name": MAX_NAME,
        "max_saved_rules": MAX_SAVED_RULES,
    }
    if call.core.limits.enabled:
        limits |= {f"max_{cap}": getattr(settings, f"max_{cap}") for cap in _CAPS}
        for name, rate in call.core.limits.rates.items():
            limits |= {f"rate_{name}": rate.amount, f"rate_{name}_seconds": rate.get_expiry()}
    return {
        "name": settings.name,
        "welcome": settings.welcome,
        "registration": settings.registration,
        "guests": call.hall.gate.admits_guests,
        "members_only": settings.members_only,
        "version": __version__,
        "features": [*FEATURES, *(["chaos"] if settings.chaos else [])],
        "limits": limits,
        "public_url": settings.public_url,
        "time": to_wire(call.core.now()),
    }


@routes.get("/healthz", "public", Health)
async def check_health(call: Call) -> Json:
    """Readiness: 200 if this node can serve, and otherwise `unavailable`.

    It cannot while its database is away or locked, or a queue of costly work is stuck.
    """
    await call.core.check_health()
    return {"status": "ok"}


@routes.get("/livez", "public", Health)
async def check_life(call: Call) -> Json:
    """Liveness: 200 whenever the process answers, since a restart cannot mend a database."""
    return {"status": "ok"}
