"""What the clients were told during a run, and what the service holds after it. Plain data."""

from dataclasses import dataclass, field


@dataclass
class Move:
    """An acknowledged action, with the `seq` that it was made on and the events in its answer."""

    match: str
    seat: int
    seq: int
    action: dict
    events: list[dict]
    sent_at: float


@dataclass
class Update:
    events: list[dict]
    seq: int


@dataclass
class Subscribe:
    after: int


@dataclass
class Deal:
    commitment: str
    attempts: dict[str, set[str]] = field(default_factory=dict)
    """For each account, the matches that it was given."""
    shown_while_open: list[str] = field(default_factory=list)
    opened_by_others: list[str] = field(default_factory=list)


@dataclass
class Post:
    """What the webhook of an account or a tournament, its `owner`, was sent."""

    owner: str
    id: str
    body: dict


@dataclass
class WrongClocks:
    """A time during which the nodes' clocks may take `cost` seconds from a turn."""

    began: float
    ended: float
    cost: float


@dataclass
class History:
    moves: list[Move] = field(default_factory=list)
    seated: dict[str, set[str]] = field(default_factory=dict)
    """For each account, the matches in which it was told that it had a seat."""
    salts: dict[str, dict[int, str]] = field(default_factory=dict)
    commitments: dict[str, str] = field(default_factory=dict)
    traffic: dict[tuple[str, str], list[list[Subscribe | Update]]] = field(default_factory=dict)
    """For each subscriber and match, what passed on each of its successive links."""
    tournaments: list[str] = field(default_factory=list)
    deals: dict[str, Deal] = field(default_factory=dict)
    with_webhooks: set[str] = field(default_factory=set)
    posts: list[Post] = field(default_factory=list)
    time_outs: dict[tuple[str, int, int], float] = field(default_factory=dict)
    """By match, `seq` and seat: when a turn was first seen to have timed out."""
    wrong_clocks: list[WrongClocks] = field(default_factory=list)


@dataclass
class Outcome:
    records: dict[str, dict] = field(default_factory=dict)
    states: dict[str, dict] = field(default_factory=dict)
    seated: dict[str, set[str]] = field(default_factory=dict)
    ratings: dict[tuple[str, str], dict] = field(default_factory=dict)
    """By account and game: the rating, its count of games, and those matches, oldest first."""
    tournaments: dict[str, dict] = field(default_factory=dict)
    profiles: dict[str, dict] = field(default_factory=dict)
    deals: dict[str, dict] = field(default_factory=dict)
    notices: dict[str, list[dict]] = field(default_factory=dict)
    """Of the accounts that have a webhook."""


async def gather(history, players):
    """Read everything back through the API."""
    outcome, reader = Outcome(), players[0].client
    for player in players:
        mine = await player.client.matches.mine()
        outcome.seated[player.id] = {state.id for state in mine}
        outcome.states |= {state.id: state.model_dump(mode="json") for state in mine}
    for deal in history.deals:
        table = [(row.match, row.total) for row in await reader.deals.results(deal)]
        outcome.deals[deal] = {**(await reader.deals.get(deal)).model_dump(), "table": table}
    for tournament in history.tournaments:
        calls = reader.tournaments
        outcome.tournaments[tournament] = held = {
            "state": (await calls.get(tournament)).model_dump(),
            "first_stage": [
                each.model_dump() for each in await calls.standings(tournament, stage=1)
            ],
            "entries": [each.model_dump() for each in await calls.entries(tournament)],
            "pairings": [each.model_dump() for each in await calls.pairings(tournament)],
            "standings": [each.model_dump() for each in await calls.standings(tournament)],
        }
        for match in {match for pairing in held["pairings"] for match in pairing["matches"]}:
            outcome.states[match] = (await reader.matches.get(match)).model_dump(mode="json")
    for match in outcome.states:
        outcome.records[match] = await reader.matches.record(match)
    await gather_what_follows(history, players, outcome)
    return outcome


async def gather_what_follows(history, players, outcome):
    """Read what may change for a while after the last match has ended."""
    for player in players:
        calls = player.client.players
        profile = await calls.profile(player.id)
        outcome.profiles[player.id] = profile.model_dump()
        for game, rating in profile.ratings.items():
            changes = await calls.rating_history(player.id, game)
            matches = [change.match for change in reversed(changes)]
            outcome.ratings[player.id, game] = {**rating.model_dump(), "matches": matches}
        if player.id in history.with_webhooks:
            notices = await player.client.account.notices()
            outcome.notices[player.id] = [notice.model_dump() for notice in notices]
