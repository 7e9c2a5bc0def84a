"""Profiles, histories and leaderboards."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field
from sqlalchemy import Connection

from dicehall.accounts.identity import find_account, find_by_name
from dicehall.api.call import Call, paged
from dicehall.api.models.accounts import Account
from dicehall.api.models.matches import GameId, States
from dicehall.api.models.online import Leader, Profile, RatingChange
from dicehall.api.routing import Routes
from dicehall.errors import NotFound
from dicehall.games import GAMES
from dicehall.games.base import Json
from dicehall.matches import totals
from dicehall.ratings import profiles, records
from dicehall.wire import Answer, Name, Page, Query

routes = Routes("Players")


class NameWanted(Query):
    name: Name
    """The whole name, in any case or Unicode form."""


class HistoryWanted(Page):
    game: GameId | None = None
    """Only matches of this game."""


class RatingsWanted(Page):
    cursor: Annotated[str, Field(pattern=r"^[0-9]{1,18}$")] | None = None
    """The `next` of the page before."""


class BoardWanted(Page):
    cursor: Annotated[str, Field(pattern=records.BOARD_CURSOR)] | None = None
    """The `next` of the page before."""
    bots: bool = False
    """The board of accounts that have declared themselves bots, in place of people's."""


class AccountsFound(Answer):
    """The outcome of looking for a name."""

    accounts: list[Account]
    """One, or none."""


class RatingHistory(Answer):
    """A page of a rating's past."""

    history: list[RatingChange]
    """Newest first."""
    next: str | None
    """The `cursor` for the next page; null on the last."""


class Tally(Answer):
    """One account's results against another. A match that a third seat won counts for neither."""

    wins: int
    """Matches that the first account won."""
    losses: int
    """Matches that the second won."""
    draws: int
    """Matches in which they shared first place."""


class HeadToHead(Answer):
    """The record between two accounts."""

    games: dict[str, Tally]
    """By game."""


class Leaderboard(Answer):
    """A page of a leaderboard."""

    leaders: list[Leader]
    """By rating, with provisional ratings after all the others."""
    next: str | None
    """The `cursor` for the next page; null on the last."""


@routes.get("/v1/accounts", "public", AccountsFound)
async def find_accounts(call: Call, query: NameWanted) -> Json:
    """Find the account that has a name, to invite it or read its profile."""
    account = await call.db.read(lambda conn: find_by_name(conn, query.name))
    return {"accounts": [] if account is None else [account.wire()]}


@routes.get("/v1/accounts/{account_id}", "public", Profile)
async def get_profile(call: Call, account_id: str) -> Json:
    """Read a player's ratings and statistics."""

    def read(conn: Connection) -> Json:
        return {
            **find_account(conn, account_id).wire(),
            "ratings": records.ratings_of(conn, account_id),
            "stats": totals.stats(conn, account_id),
            **totals.hidden(conn, account_id),
        }

    return await call.db.read(read)


@routes.get("/v1/accounts/{account_id}/matches", "public", States)
async def list_player_matches(call: Call, account_id: str, query: HistoryWanted) -> Json:
    """List a player's finished matches that are public, or rated and not private."""

    def read(conn: Connection) -> list[str]:
        find_account(conn, account_id)
        return profiles.public_match_ids(
            conn, account_id, query.game, query.cursor, query.limit + 1
        )

    ids, following = paged(await call.db.read(read), query.limit, str)
    return {"matches": await call.hall.matches.reading.states(ids), "next": following}


@routes.get("/v1/accounts/{account_id}/ratings/{game}", "public", RatingHistory)
async def list_rating_history(call: Call, account_id: str, game: str, query: RatingsWanted) -> Json:
    """List what each rated match did to a player's rating."""
    _check_game(game)

    def read(conn: Connection) -> list[records.Listed]:
        find_account(conn, account_id)
        return records.rating_history(conn, account_id, game, query.cursor, query.limit + 1)

    return _page("history", await call.db.read(read), query.limit)


@routes.get("/v1/accounts/{account_id}/versus/{other_id}", "public", HeadToHead)
async def get_head_to_head(call: Call, account_id: str, other_id: str) -> Json:
    """Read one player's record against another.

    For the two of them it counts every finished match; for others, those on their profiles.
    """

    def read(conn: Connection) -> Json:
        find_account(conn, account_id)
        find_account(conn, other_id)
        return {"games": profiles.versus(conn, account_id, other_id, call.viewer)}

    return await call.db.read(read)


@routes.get("/v1/leaderboards/{game}", "public", Leaderboard)
async def get_leaderboard(call: Call, game: str, query: BoardWanted) -> Json:
    """List the best at a game. People and bots have a board each."""
    _check_game(game)
    found = await call.db.read(
        lambda conn: records.leaders(conn, game, query.bots, query.cursor, query.limit + 1)
    )
    return _page("leaders", found, query.limit)


def _check_game(game: str) -> None:
    if game not in GAMES:
        raise NotFound(f"There is no such game. The games are: {', '.join(GAMES)}.")


def _page(name: str, found: Sequence[records.Listed], limit: int) -> Json:
    listed, following = paged(found, limit, lambda each: each.cursor)
    return {name: [each.entry for each in listed], "next": following}
