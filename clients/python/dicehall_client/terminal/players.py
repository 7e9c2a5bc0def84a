"""Leaderboards and public profiles."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from dicehall_client import words
from dicehall_client.models.accounts import Profile, Rating
from dicehall_client.terminal.charts import sparkline
from dicehall_client.terminal.forms import Answers, Field, Form
from dicehall_client.terminal.new_match import NewMatch
from dicehall_client.terminal.page import BLUE, GOLD, GREY, Menu, Row, Step, caption, cell, item
from dicehall_client.terminal.records import PAGE_SIZE, History
from dicehall_client.terminal.session import Session


def rating_text(rating: Rating) -> str:
    return f"{rating.rating:.0f}{'?' if rating.provisional else ' '}"


class Leaderboard(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("g", "other_game"),
        Binding("b", "other_kind"),
        Binding("f", "find"),
    ]
    heading = "Leaderboards"
    keys = (
        ("enter", "Profile"),
        ("g", "Game"),
        ("b", "People or bots"),
        ("f", "Find a player"),
        ("esc", "Back"),
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._games = list(session.games)
        self._bots = False
        self._shown = PAGE_SIZE

    async def rows(self) -> list[Row]:
        game = self._games[0]
        leaders = await self.client.players.leaderboard(game.id, bots=self._bots, limit=self._shown)
        title = f"{words.game_name(game)}: {'bots' if self._bots else 'people'}"
        self.introduce(Text.assemble((title, "bold"), ("    ? marks a provisional rating", GREY)))
        rows = [
            Row(
                Text.assemble(
                    f"{leader.rank:>4}  ",
                    cell(leader.name, 41, GOLD if leader.account_id == self.session.me.id else ""),
                    f"{rating_text(leader):>7}",
                    (f"{leader.games:>7} played", GREY),
                ),
                self.go(partial(Player, account_id=leader.account_id)),
                leader.account_id,
            )
            for leader in leaders
        ]
        if leaders.next is not None:
            rows.append(Row("More…", self._more))
        return rows or [caption("Nobody is ranked yet.")]

    def _more(self) -> None:
        self._shown += PAGE_SIZE
        self.reload()

    def action_other_game(self) -> None:
        self._games.append(self._games.pop(0))
        self.reload()

    def action_other_kind(self) -> None:
        self._bots = not self._bots
        self.reload()

    def action_find(self) -> None:
        async def find(answers: Answers) -> Step:
            account = await self.client.players.named(answers["name"].strip())
            return self.go(partial(Player, account_id=account.id))

        self.app.push_screen(Form("Find a player", [Field("name", "Name")], find))


class Player(Menu):
    heading = "Profile"

    def __init__(self, session: Session, account_id: str) -> None:
        super().__init__(session)
        self._account_id = account_id

    async def rows(self) -> list[Row]:
        profile = await self.client.players.profile(self._account_id)
        blocked = any(other.id == profile.id for other in await self.client.account.blocked())
        self.introduce(await self._card(profile))
        rows = [
            item("h", "Finished matches", self.go(partial(History, account_id=self._account_id)))
        ]
        if self._account_id == self.session.me.id:
            return rows
        toggle = partial(self._set_blocked, not blocked)
        return [
            item("i", "Invite to a match", self.go(lambda _: NewMatch(self).with_people(profile))),
            *rows,
            item("b", "Unblock", toggle, "their chat and invitations are kept from you")
            if blocked
            else item("b", "Block", toggle, "hide their chat, refuse their invitations"),
        ]

    async def _set_blocked(self, blocked: bool) -> None:
        account = self.client.account
        await (account.block if blocked else account.unblock)(self._account_id)
        self.reload()

    async def _card(self, profile: Profile) -> Text:
        kind = "a bot" if profile.bot else "a guest" if profile.guest else "a member"
        since = f" since {profile.created_at.astimezone():%d %b %Y}" if profile.created_at else ""
        name = cell(profile.name, 44, f"bold {GOLD}")
        name.rstrip()
        lines = [Text.assemble(name, (f"  {kind}{since}", GREY))]
        if profile.hidden_matches:
            hidden = f"{profile.hidden_matches}, of which {profile.hidden_rated_matches} rated"
            lines.append(Text(f"Finished matches that are not public: {hidden}", GREY))
        me = self.session.me.id
        tallies = (
            await self.client.players.versus(me, self._account_id) if me != self._account_id else {}
        )
        for game in self.session.games:
            stats = profile.stats.of(game.id)
            if not stats.played:  # Every game at once would leave no room for the menu.
                continue
            played = f"{stats.played} played, {stats.wins} won, best {stats.best_total or 0:,}"
            lines += [Text.assemble((f"{words.game_name(game):<12}  ", "bold"), played)]
            if rating := profile.ratings.get(game.id):
                history = await self.client.players.rating_history(
                    self._account_id, game.id, limit=24
                )
                note = "provisional, " if rating.provisional else ""
                lines.append(
                    Text.assemble(
                        cell("  Rating", 14),
                        f"{rating.rating:.0f} ({note}{rating.games} rated)  ",
                        (sparkline([change.rating for change in reversed(history)], 24), BLUE),
                    )
                )
            if (tally := tallies.get(game.id)) and tally.wins + tally.losses + tally.draws:
                record = f"you won {tally.wins}, lost {tally.losses}, drew {tally.draws}"
                lines.append(Text.assemble(cell("  Head to head", 14), f" {record}"))
        return Text("\n").join(lines)
