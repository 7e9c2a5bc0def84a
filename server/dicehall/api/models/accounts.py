"""Accounts, statistics and notices, as clients get them."""

from typing import Literal

from pydantic import GetJsonSchemaHandler
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema, core_schema

from dicehall.api.models import Absent
from dicehall.games import GAMES
from dicehall.wire import Answer, Time


class Account(Answer):
    """A player."""

    id: str
    """It never changes, not even when a guest registers."""
    name: str
    """Unique, regardless of case and Unicode form."""
    guest: bool
    """A guest has no password, and cannot play rated matches."""
    bot: bool
    """Whether the account has declared itself a bot."""
    created_at: Time
    """When the account was made."""


class Stats(Answer):
    """An account's figures, by game."""

    @classmethod
    def __get_pydantic_json_schema__(
        cls, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        fields = {
            game.id: core_schema.typed_dict_field(game.stats_model.__pydantic_core_schema__)
            for game in GAMES.values()
        }
        by_game = handler(core_schema.typed_dict_schema(fields))
        return {**by_game, "title": cls.__name__, "description": cls.__doc__}


class Notice(Answer):
    """A hint that something needs an account's attention."""

    notice_id: int
    """It grows with time. Send the last one that you saw as `after`."""
    kind: Literal[
        "match_ready",
        "match_expired",
        "invited",
        "invitation_declined",
        "invitation_cancelled",
        "rematch_offered",
        "queue_dropped",
        "tournament_invited",
        "tournament_cancelled",
        "result_reported",
        "result_disputed",
        "bye_requested",
        "withdrawn",
        "your_turn",
        "deadline_near",
        "match_ended",
        "tournament_starting",
        "webhook_switched_off",
        "push_switched_off",
    ]
    """What happened."""
    at: Time
    """When."""
    match: str | Absent = None
    """The match that it is about."""
    tournament: str | Absent = None
    """The tournament that it is about."""
    account_id: str | Absent = None
    """Who sent the invitation or the offer."""
    rematch_of: str | Absent = None
    """The match that the one offered would follow."""
    seq: int | Absent = None
    """For `your_turn`: the match's `seq` when it was sent."""
    deadline: Time | Absent = None
    """When your time runs out, if a clock is running."""
    outcome: Literal["win", "loss", "draw"] | Absent = None
    """For `match_ended`: how it went for you, if anyone won."""
    starts_at: Time | Absent = None
    """When the tournament starts."""
    webhook: str | Absent = None
    """The webhook that was switched off."""
