"""The games, and what dice score in them."""

from typing import Any, Literal

from dicehall.api.call import Call
from dicehall.api.routing import Routes, described
from dicehall.errors import NotFound
from dicehall.game_fields import GameId
from dicehall.games import GAMES
from dicehall.games.base import Game, Json
from dicehall.games.description import BonusInfo, BoxInfo, Preset, ScoringRow, Statistic
from dicehall.games.differences import Difference, differences
from dicehall.matches.options import parse_options
from dicehall.registry import cache_until_registration
from dicehall.wire import Answer, Request

routes = Routes("Games")


class SeatRange(Answer):
    """How many may play."""

    min: int
    """The fewest seats."""
    max: int
    """The most seats."""


class GameInfo(Answer):
    """A game that the server offers."""

    id: GameId
    """Use it as `game`."""
    name: str
    """Its name, for people."""
    seats: SeatRange
    """How many may play."""
    options: dict[str, Any]
    """Its options, as JSON Schema. An option's `title` is its label, `x-labels` names its values,
    and `x-summary` is how a match's terms show it, with `{}` for the value."""
    kind: Literal["sheet", "push_your_luck"]
    """Which board to draw it on. Games of one kind have the same moves, events and `table`."""
    summary: str
    """What it is about, in one line."""
    sample: list[int]
    """Dice to show beside its name."""
    dice: int
    """How many dice it is played with."""
    rolls: int | None
    """The most rolls in a turn; null if there is no limit."""
    bust: str | None
    """What a roll that loses the turn is called; null if there is none."""
    boxes: list[BoxInfo]
    """In the order of the sheet. Other kinds have none."""
    bonuses: list[BonusInfo]
    """What a sheet gives besides the points of its boxes."""
    rules: list[str]
    """How to play, step by step."""
    scoring: list[ScoringRow]
    """What scores, under the default options."""
    presets: list[Preset]
    """Sets of options that have names, the usual rules first. None if it has no options."""
    statistics: list[Statistic]
    """Its figures besides `played`, `wins` and `best_total`."""
    roster: bool
    """Whether it can be played against your roster."""
    strategy: bool
    """Whether it has bots, odds, advice and analysis."""


class Games(Answer):
    """The games that the server offers."""

    games: list[GameInfo]
    """Every one."""


class ChosenOptions(Request):
    """Options to describe."""

    options: dict[str, Any] | None = None
    """The game's options. Those left out keep their defaults."""


class Rules(Answer):
    """A game under one set of options."""

    options: dict[str, Any]
    """The options, with their defaults filled in."""
    rules: list[str]
    """How to play, step by step."""
    scoring: list[ScoringRow]
    """What scores."""
    differences: list[Difference]
    """How these rules differ from the usual ones."""


@routes.post("/v1/games/{game}/rules", "public", Rules)
async def describe_rules(call: Call, game: str, body: ChosenOptions) -> Rules:
    """Check a set of options, and describe the rules that result."""
    if game not in GAMES:
        raise NotFound(f"There is no such game. The games are: {', '.join(GAMES)}.")
    options = parse_options(GAMES[game], body.options)
    return Rules(
        options=options.model_dump(mode="json"),
        rules=GAMES[game].rules_in_words(options),
        scoring=GAMES[game].scoring(options),
        differences=differences(options),
    )


@routes.get("/v1/games", "public", Games)
async def list_games(call: Call) -> Json:
    """List the games, each described well enough to draw it."""
    return _catalogue()


@cache_until_registration
def _catalogue() -> Json:
    return Games(games=[_describe(game) for game in GAMES.values()]).model_dump()


def _describe(game: Game[Any, Any]) -> GameInfo:
    return GameInfo(
        id=game.id,
        name=game.name,
        seats=SeatRange(min=1, max=game.max_seats),
        options=game.options.model_json_schema(),
        kind=game.kind,
        summary=game.summary,
        sample=list(game.sample),
        dice=game.dice,
        rolls=game.rolls,
        bust=game.bust,
        bonuses=game.bonus_layout(),
        boxes=game.sheet_layout(),
        rules=game.rules_in_words(game.options()),
        scoring=game.scoring(game.options()),
        presets=list(game.presets),
        statistics=[game.feat] if game.feat else [],
        roster=game.has_roster,
        strategy=game.strategy() is not None,
    )


def game_routes(game: Game[Any, Any]) -> Routes:
    own, scorer = Routes(routes.tag), game.scorer

    @own.post(f"/v1/games/{game.id}/score", "public", scorer.answer)
    @described(f"score_{game.id}", scorer.about, body=scorer.request)
    async def score(call: Call, body: Request) -> Json:
        return scorer.run(body)

    return own
