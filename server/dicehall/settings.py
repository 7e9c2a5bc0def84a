"""Everything that an operator can set. Each field is also a variable: `DICEHALL_PORT` and so on."""

import re
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

import limits
from pydantic import (
    AfterValidator,
    Field,
    PositiveInt,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from dicehall.errors import CannotStart
from dicehall.wire import Line, invalid


def _rate(text: str) -> str:
    try:
        if any(rate.amount < 1 for rate in limits.parse_many(text)):
            raise ValueError
    except ValueError:
        raise ValueError(
            "must be a rate such as 600/minute or 20/10 seconds, or several joined by ;"
        ) from None
    return text


Rate = Annotated[str, AfterValidator(_rate)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="DICEHALL_", env_ignore_empty=True, use_attribute_docstrings=True, frozen=True
    )

    host: str = "127.0.0.1"
    """The address to listen on."""
    port: int = Field(default=8000, ge=0, le=65535)
    """The port to listen on; 0 picks a free one."""
    database: str = Field(default="sqlite:///dicehall.db", repr=False)
    """`sqlite:///file.db` or `postgresql://user:password@host/name`."""
    bus: str | None = Field(default=None, repr=False)
    """`redis://host:port`, which joins several nodes into one service."""
    public_url: str | None = None
    """The address that links carry. If it has a path, the hall runs under that."""
    workers: PositiveInt = 1
    """How many nodes share the port. More than one needs PostgreSQL and a bus."""
    trusted_proxies: str = ""
    """The addresses or networks, comma-separated, whose `X-Forwarded-For` is believed."""
    webhook_networks: str = ""
    """The private networks, comma-separated, that webhooks and pushes may reach."""
    log_format: Literal["text", "json"] = "text"
    """How log lines are written."""
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    """The least severe lines that are logged."""
    cache_dir: Path | None = None
    """Where solved strategy tables are kept; by default, the user's cache folder."""
    chaos: bool = False
    """Misbehave on purpose, for client authors. Loopback only."""
    chaos_seed: int = 0
    """The seed of that misbehaviour."""

    name: Annotated[str, Field(max_length=60), Line] = "Dicehall"
    """What the hall is called."""
    welcome: Annotated[str, Field(max_length=300), Line] | None = None
    """A line that greets its visitors."""
    registration: Literal["open", "invite", "closed"] = "open"
    """Who may register: anyone, those with an invitation link, or nobody."""
    no_guests: bool = False
    """Refuse to make guests."""
    members_only: bool = False
    """Hide everything from those who are not signed in to a registered account."""

    no_rate_limits: bool = False
    """Lift every rate limit and cap, for load tests."""
    rate_guests: Rate = "600/minute"
    """New guests, per address."""
    rate_registrations: Rate = "400/minute"
    """Registrations, per address."""
    rate_logins: Rate = "600/minute"
    """Login attempts, per address."""
    rate_password_attempts: Rate = "20/minute"
    """Password attempts on one name, per address."""
    rate_actions: Rate = "30000/minute"
    """Actions in matches, per account."""
    rate_writes: Rate = "1200/minute"
    """Other requests that change something, per account."""
    rate_chat: Rate = "10/10 seconds"
    """Chat messages, per account."""
    rate_reports: Rate = "20/hour"
    """Reports to the moderators, per account."""
    rate_advice: Rate = "30000/minute"
    """Advice and analysis requests, per address."""
    rate_socket_messages: Rate = "5000/5 seconds"
    """Messages, per socket."""
    max_sockets_per_account: PositiveInt = 32
    """Open sockets of one account, on each node."""
    max_sockets_per_address: PositiveInt = 2000
    """Open sockets from one address, on each node."""
    max_subscriptions: PositiveInt = 256
    """Matches and topics followed on one socket."""
    max_open_matches: PositiveInt = 200
    """Unfinished matches of one account."""
    max_open_tournaments: PositiveInt = 50
    """Unfinished tournaments that one account has created."""

    login_seconds: PositiveInt = 90 * 86_400
    """How long a login lasts. Guests' tokens and API tokens do not expire."""
    waiting_seconds: PositiveInt = 86_400
    """How long a match waits for its seats to fill."""
    idle_seconds: PositiveInt = 14 * 86_400
    """How long a match with no clock lasts without a move."""
    unused_guest_seconds: PositiveInt = 30 * 86_400
    """How long a guest who never played is kept."""
    pack_after_seconds: PositiveInt = 60
    """How long an ended match waits for its log to be packed, and the rest between passes."""
    hello_seconds: float = Field(default=10, gt=0)
    """How long a new socket has to say hello."""
    ping_seconds: float = Field(default=20, gt=0)
    """A socket is pinged once it has been quiet for so long, and dropped if it misses three."""
    cached_matches: PositiveInt = 20_000
    """How many matches a node keeps in memory, besides those being watched."""
    database_seconds: float = Field(default=4, gt=0)
    """How long a caller waits for PostgreSQL before getting `unavailable`."""
    database_connections: PositiveInt = 10
    """The size of each node's pool of PostgreSQL connections."""
    max_pending: PositiveInt = 10_000
    """How many moves, and how many other queries, may wait for the database on each node."""
    max_requests: PositiveInt = 2000
    """How many HTTP requests each node works on at once."""
    body_seconds: float = Field(default=60, gt=0)
    """How long a client has to send a request's body."""

    @field_validator("rate_socket_messages")
    @classmethod
    def _one_rate(cls, text: str) -> str:
        if len(limits.parse_many(text)) > 1:
            raise ValueError("takes only one rate")
        return text

    @field_validator("public_url")
    @classmethod
    def _web_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ValueError("must be an address such as https://dice.example.org")
        if not re.fullmatch(r"(/[\w~-][\w.~-]*)*/?", parts.path, re.ASCII):
            raise ValueError("its path must be plain, such as /dice")
        return url.rstrip("/")

    @property
    def path_prefix(self) -> str:
        """The path that the hall runs under, or nothing."""
        return urlsplit(self.public_url or "").path

    @field_validator("bus")
    @classmethod
    def _redis_address(cls, url: str | None) -> str | None:
        if url is not None and urlsplit(url).scheme not in ("redis", "rediss", "unix"):
            raise ValueError("must be an address such as redis://host:6379")
        return url

    @field_validator("trusted_proxies", "webhook_networks")
    @classmethod
    def _networks(cls, text: str) -> str:
        for network in text.replace(",", " ").split():
            ip_network(network, strict=False)
        return text

    @model_validator(mode="after")
    def _can_be_correct(self) -> Self:
        if self.workers > 1 and not (self.database.startswith("postgres") and self.bus):
            raise CannotStart(
                "Several workers are several nodes, which need --database postgresql://... "
                "and --bus redis://... Without them, run one worker."
            )
        if self.chaos and not _is_loopback(self.host):
            raise CannotStart("--chaos breaks connections on purpose, so --host must be loopback.")
        return self


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def load_settings(**flags: Any) -> Settings:
    """The settings from the environment, overridden by those flags that were given."""
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        raise CannotStart(f"Bad setting: {invalid(error).detail}") from None
