"""A player's side of a tournament. Organisers have `dicehall tournament`."""

from collections.abc import Awaitable, Callable
from functools import partial

from rich.text import Text

from dicehall_client.models.tournaments import Part, Tournament
from dicehall_client.terminal.forms import Question
from dicehall_client.terminal.page import GOLD, GREY, Menu, Row, caption, cell, item
from dicehall_client.terminal.session import Session
from dicehall_client.text import printable

_MOST_LISTED = 100


def _stage(tournament: Tournament) -> str:
    if tournament.status != "running":
        return tournament.status
    return f"round {tournament.round}{', paused' * tournament.paused}"


class Tournaments(Menu):
    heading = "Tournaments"

    async def rows(self) -> list[Row]:
        mine = await self.client.tournaments.mine(limit=_MOST_LISTED)
        public = await self.client.tournaments.public(limit=_MOST_LISTED)
        others = [other for other in public if all(other.id != own.id for own in mine)]
        return [
            *([caption("Yours"), *map(self._row, mine), Row()] if mine else []),
            caption("Public"),
            *(map(self._row, others) if others else [caption("  None just now.")]),
        ]

    def _row(self, tournament: Tournament) -> Row:
        details = f"{self.session.game(tournament.game).name} · {_stage(tournament)}"
        text = Text.assemble("  ", cell(tournament.name, 42), " ", cell(details, 29, GREY))
        return Row(text, self.go(partial(TournamentPage, tournament=tournament.id)), tournament.id)


class TournamentPage(Menu):
    heading = "Tournament"

    def __init__(self, session: Session, tournament: str) -> None:
        super().__init__(session)
        self._tournament = tournament

    def reload(self) -> None:
        self.attempt(self._follow, "tournament")

    def on_screen_suspend(self) -> None:
        self.workers.cancel_group(self, "tournament")

    async def _follow(self) -> None:
        async with self.client.tournaments.watch(self._tournament) as changes:
            async for _ in changes:
                if self.session.online and not changes.backlog:
                    self.show(await self.rows())

    async def rows(self) -> list[Row]:
        calls = self.client.tournaments
        tournament, part = await calls.get(self._tournament), await calls.my_part(self._tournament)
        facts = [
            self.session.game(tournament.game).name,
            tournament.format.replace("_", " "),
            f"{tournament.entry_count} entered",
            _stage(tournament),
        ]
        title = cell(tournament.name, 76, "bold")
        self.introduce(Text.assemble(title, "\n", (printable(" · ".join(facts)), GREY)))
        rows = [*self._steps(tournament, part), Row(), caption("Standings")]
        for standing in await calls.standings(self._tournament, limit=_MOST_LISTED):
            own = part.entry is not None and standing.entry_id == part.entry.id
            name = cell(standing.name, 44, GOLD if own else "")
            text = Text.assemble(f"{standing.rank:>4}  ", name, f"{standing.points:>8g}")
            rows.append(Row(text, lambda: None, standing.entry_id))
        return rows

    def _steps(self, tournament: Tournament, part: Part) -> list[Row]:
        calls, entry = self.client.tournaments, part.entry
        if tournament.over or (entry is not None and entry.status == "disqualified"):
            return []
        if entry is None:
            return [item("e", "Enter", partial(calls.enter, tournament.id))]
        steps = [item("p", "Play your match", self.table(part.match))] if part.match else []
        if tournament.check_in and not entry.checked_in:
            steps.append(item("c", "Check in", partial(calls.check_in, tournament.id, entry.id)))
        if entry.status == "active":
            steps.append(self._withdrawal(partial(calls.withdraw, tournament.id, entry.id)))
        return steps

    def _withdrawal(self, withdraw: Callable[[], Awaitable[None]]) -> Row:
        text = "Withdraw? A match that you have not finished is forfeited."
        ask = self.go(lambda _: Question("Tournament", text, lambda: self.attempt(withdraw)))
        return item("w", "Withdraw", ask)
