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


@dataclass
class Update:
    events: list[dict]
    seq: int


@dataclass
class Subscribe:
    after: int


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


@dataclass
class Outcome:
    records: dict[str, dict] = field(default_factory=dict)
    states: dict[str, dict] = field(default_factory=dict)
    seated: dict[str, set[str]] = field(default_factory=dict)
    ratings: dict[tuple[str, str], dict] = field(default_factory=dict)
    """By account and game: the rating, its count of games, and those matches, oldest first."""
    tournaments: dict[str, dict] = field(default_factory=dict)
    profiles: dict[str, dict] = field(default_factory=dict)


async def gather(history, players):
    """Read everything back through the API."""
    outcome, reader = Outcome(), players[0].client
    for player in players:
        mine = await player.client.matches.mine()
        outcome.seated[player.id] = {state.id for state in mine}
        outcome.states |= {state.id: state.model_dump(mode="json") for state in mine}
        profile = await reader.players.profile(player.id)
        outcome.profiles[player.id] = profile.model_dump()
        for game, rating in profile.ratings.items():
            changes = await reader.players.rating_history(player.id, game)
            matches = [change.match for change in reversed(changes)]
            outcome.ratings[player.id, game] = {**rating.model_dump(), "matches": matches}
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
    return outcome
