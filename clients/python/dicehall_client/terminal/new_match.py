"""The forms that start a match, or ask the queue for one."""

from collections.abc import Awaitable, Callable
from functools import partial

from dicehall_client.calls.matches import Opponent
from dicehall_client.errors import NotFound
from dicehall_client.links import parse_match, parse_rules
from dicehall_client.models.accounts import Account
from dicehall_client.models.base import Json
from dicehall_client.models.games import Game, NamedRules
from dicehall_client.terminal.forms import Answers, Extra, Field, Form, Refusal
from dicehall_client.terminal.lobby import Queue
from dicehall_client.terminal.options import checked_rules, option_fields, playing
from dicehall_client.terminal.page import Menu, OpenRules, Step
from dicehall_client.terminal.reference import Reference
from dicehall_client.terminal.sharing import save_form, share
from dicehall_client.terminal.table.kinds import BOARDS

_LEVELS = {
    "casual bot: makes mistakes": "casual",
    "greedy bot: plays for this turn": "greedy",
    "expert bot: plays for the game": "expert",
    "master bot: plays to win": "master",
}
_ROSTER = {"the roster: 13 recorded games": "roster"}
_SOLO = {"nobody: play alone": None}
_COUNTS = {str(count): count for count in range(1, 8)}
_CLOCKS = {
    "none": None,
    **{f"{seconds} seconds a turn": seconds for seconds in (15, 30, 60)},
    **{f"{minutes} minutes a turn": 60 * minutes for minutes in (2, 5, 15)},
    "1 hour a turn": 3600,
    "1 day a turn": 86400,
    **{f"{days} days a turn": 86400 * days for days in (3, 7)},
}
_SEATING = {
    "anyone with the link": "unlisted",
    "anyone: list it in the lobby": "public",
    "players whom I invite by name": "invite",
}
_WATCHERS = {"anyone with the link": "unlisted", "anyone": "public", "nobody": "private"}


class NewMatch:
    def __init__(self, page: Menu, game: str = "", rules: NamedRules | None = None) -> None:
        """The forms open on `game` and its `rules`, if they are given."""
        self._page = page
        self._given = {game: [rules]} if rules else {}
        self._client = page.client
        self._games = [each for each in page.session.games if each.kind in BOARDS]
        if not self._games:
            raise Refusal("This client can show none of this server's games: update the older one.")
        self._game = Field("game", "Game", {each.name: each.id for each in self._games}, game)
        self._rated = Field(
            "rated", "Rated", {"no": False, "yes": True}, when=lambda _: not page.session.me.guest
        )

    def against_computer(self) -> Form:
        fields = [
            self._game,
            *map(_rival_field, self._games),
            Field("count", "Bots", _COUNTS, when=lambda so: _rival(so) in _LEVELS.values()),
        ]
        return self._form("Play the computer", fields, self._start_against_computer)

    def with_people(self, invited: Account | None = None) -> Form:
        def by_name(answers: Answers) -> bool:
            return invited is not None or answers["seating"] == "invite"

        fields = [
            self._game,
            Field("seating", "Who may join", _SEATING, when=lambda _: invited is None),
            Field(
                "names",
                "Names",
                placeholder="with commas between",
                when=lambda so: by_name(so) and invited is None,
            ),
            Field("watchers", "Who may watch", _WATCHERS, when=by_name),
            Field("count", "Open seats", _COUNTS, when=lambda so: not by_name(so)),
            Field("bot", "Add a bot", {"no": None} | _LEVELS, when=self._has_bots),
            Field("clock", "Clock", _CLOCKS),
            self._rated,
        ]
        title = f"Invite {invited.name}" if invited else "Play a friend"
        return self._form(title, fields, partial(self._start_with_people, invited))

    def from_queue(self) -> Form:
        async def search(answers: Answers) -> Step:
            wish = (self._chosen(answers), await self._options(answers), answers["rated"])
            return self._page.go(lambda session: Queue(session, *wish))

        return self._form("Find an opponent", [self._game, self._rated], search)

    def by_link(self) -> Form:
        return Form("Join or watch", [Field("link", "Link or id")], self._join)

    async def _join(self, answers: Answers) -> Step:
        try:
            if linked := parse_rules(answers["link"]):
                return partial(self._page.post_message, OpenRules(linked))
            server, match = parse_match(answers["link"])
        except ValueError as error:
            raise Refusal(str(error)) from None
        try:
            await self._client.matches.get(match)
        except NotFound:
            if server in (None, self._client.server):
                raise
            raise Refusal(
                f"That match is on another server. Run: dicehall play {server}/m/{match}"
            ) from None
        return self._page.table(match, join=True)

    async def _start_against_computer(self, answers: Answers) -> Step:
        rival = _rival(answers)
        rivals = [] if rival is None else [rival] * (1 if rival == "roster" else answers["count"])
        state = await self._client.matches.create(
            answers["game"], rivals, options=await self._options(answers)
        )
        return self._page.table(state.id)

    async def _start_with_people(self, invited: Account | None, answers: Answers) -> Step:
        opponents: list[Opponent] = ["open"] * answers["count"]
        visibility = answers["seating"]
        if invited is not None or visibility == "invite":
            opponents = [invited] if invited else await self._look_up(answers["names"])
            visibility = answers["watchers"]
        if answers["bot"] and self._has_bots(answers):
            opponents.append(answers["bot"])
        state = await self._client.matches.create(
            answers["game"],
            opponents,
            options=await self._options(answers),
            turn_seconds=answers["clock"],
            visibility=visibility,
            rated=answers["rated"],
        )
        return self._page.table(state.id)

    async def _look_up(self, text: str) -> list[Opponent]:
        names = [name.strip() for name in text.split(",") if name.strip()]
        if not names:
            raise Refusal("Name at least one player.")
        try:  # One name may itself have a comma in it.
            return [await self._client.players.named(text.strip())]
        except NotFound:
            return [await self._client.players.named(name) for name in names]

    def _chosen(self, answers: Answers) -> Game:
        return self._page.session.game(answers["game"])

    def _has_bots(self, answers: Answers) -> bool:
        return self._chosen(answers).strategy

    def _form(
        self, title: str, fields: list[Field], submit: Callable[[Answers], Awaitable[Step]]
    ) -> Form:
        """A form with every game's rules after its own fields."""
        for game in self._games:
            given = self._given.get(game.id, [])
            saved = [it for it in self._page.session.saved_rules if it.game == game.id]
            others = [it for it in (*game.presets, *saved) if it not in given]
            fields += option_fields(game, [*given, *others])
        extras = [
            Extra("ctrl+r", "What scores", self._show_rules),
            Extra("ctrl+s", "Save the rules", self._save_rules),
            Extra("ctrl+l", "Share them as a link", self._share_rules),
        ]
        return Form(title, fields, submit, extras=extras).add_class("wide")

    async def _show_rules(self, answers: Answers) -> None:
        game = self._chosen(answers)
        rules = await checked_rules(self._client.games, game, answers)
        self._page.app.push_screen(Reference(game, rules))

    async def _save_rules(self, answers: Answers) -> None:
        form = save_form(self._page.session, self._chosen(answers), await self._options(answers))
        self._page.app.push_screen(form)

    async def _share_rules(self, answers: Answers) -> None:
        await share(self._page, self._chosen(answers), await self._options(answers))

    async def _options(self, answers: Answers) -> Json:
        return (await checked_rules(self._client.games, self._chosen(answers), answers)).options


def _rival_field(game: Game) -> Field:
    rivals = (_ROSTER if game.roster else {}) | (_LEVELS if game.strategy else {}) | _SOLO
    return Field(f"against {game.id}", "Against", rivals, when=playing(game))


def _rival(answers: Answers) -> str | None:
    rival: str | None = answers[f"against {answers['game']}"]
    return rival
