"""The people at a table, each a step from their profile."""

from functools import partial

from rich.text import Text

from dicehall_client.terminal.page import GREY, Menu, Row, caption, cell
from dicehall_client.terminal.players import Player
from dicehall_client.terminal.session import Session


class Company(Menu):
    heading = "At the table"
    keys = (("enter", "Profile: ratings, invite, block"), ("esc", "Back"))

    def __init__(self, session: Session, people: dict[str, tuple[str, str]]) -> None:
        """`people` maps an account's id to its name and what it is doing here."""
        super().__init__(session)
        self._people = people

    async def rows(self) -> list[Row]:
        rows = [
            Row(
                Text.assemble(cell(name, 48), (role, GREY)),
                self.go(partial(Player, account_id=account_id)),
                account_id,
            )
            for account_id, (name, role) in self._people.items()
        ]
        return rows or [caption("Nobody else.")]
