"""The names that `dicehall_client` itself offers."""

from dicehall_client.blocking import BlockingClient
from dicehall_client.bots import Bot, load_bot
from dicehall_client.challenges import Terms
from dicehall_client.client import Client
from dicehall_client.errors import (
    BadAnswer,
    Conflict,
    DicehallError,
    Forbidden,
    IllegalAction,
    Internal,
    InvalidRequest,
    MatchFull,
    MatchNotStarted,
    MatchOver,
    MethodNotAllowed,
    NameTaken,
    NotFound,
    NotYourTurn,
    RateLimited,
    StaleSeq,
    TooLarge,
    Unauthenticated,
    Unavailable,
    Unreachable,
)
from dicehall_client.feed import Feed
from dicehall_client.models.accounts import Account, Login
from dicehall_client.models.actions import Action, Legal, Move
from dicehall_client.models.base import Page
from dicehall_client.models.matches import Event, Seat, State
from dicehall_client.models.offers import Rematch, WinClaim
from dicehall_client.models.pushes import (
    Chat,
    Connection,
    LobbyChange,
    Notice,
    Presence,
    Push,
    RematchChange,
    ResultListed,
    Update,
    YourTurn,
)
from dicehall_client.programs import BotFailure, Program
from dicehall_client.runner import Plan, Runner

__all__ = [
    "Account",
    "Action",
    "BadAnswer",
    "BlockingClient",
    "Bot",
    "BotFailure",
    "Chat",
    "Client",
    "Conflict",
    "Connection",
    "DicehallError",
    "Event",
    "Feed",
    "Forbidden",
    "IllegalAction",
    "Internal",
    "InvalidRequest",
    "Legal",
    "LobbyChange",
    "Login",
    "MatchFull",
    "MatchNotStarted",
    "MatchOver",
    "MethodNotAllowed",
    "Move",
    "NameTaken",
    "NotFound",
    "NotYourTurn",
    "Notice",
    "Page",
    "Plan",
    "Presence",
    "Program",
    "Push",
    "RateLimited",
    "Rematch",
    "RematchChange",
    "ResultListed",
    "Runner",
    "Seat",
    "StaleSeq",
    "State",
    "Terms",
    "TooLarge",
    "Unauthenticated",
    "Unavailable",
    "Unreachable",
    "Update",
    "WinClaim",
    "YourTurn",
    "load_bot",
]
