"""The rules that the player has saved, and what can be done with one set of rules."""

from functools import partial

from rich.text import Text

from dicehall_client import words
from dicehall_client.models.games import NamedRules, SavedRules
from dicehall_client.terminal.forms import Question
from dicehall_client.terminal.new_match import NewMatch
from dicehall_client.terminal.page import GOLD, GREY, Menu, Row, caption, cell, item
from dicehall_client.terminal.reference import Reference
from dicehall_client.terminal.session import Session
from dicehall_client.terminal.sharing import save_form, share
from dicehall_client.text import printable


class SavedRulesMenu(Menu):
    heading = "Saved rules"

    async def rows(self) -> list[Row]:
        await self.session.load_saved_rules()
        rows = [
            Row(
                Text.assemble(
                    cell(saved.name, 42), cell(self.session.game(saved.game).name, 30, GREY)
                ),
                self.go(partial(RulesMenu, game=saved.game, rules=saved)),
                saved.id,
            )
            for saved in self.session.saved_rules
        ]
        return rows or [caption("None yet. Press ctrl+s in a form that starts a match.")]


class RulesMenu(Menu):
    """For rules that were saved, or that came with a link."""

    def __init__(self, session: Session, game: str, rules: NamedRules) -> None:
        super().__init__(session)
        self._game, self._rules = session.game(game), rules
        self.heading = f"{self._game.name}: {rules.name}"

    async def rows(self) -> list[Row]:
        game, chosen = self._game, self._rules
        rules = await self.client.games.rules(game.id, chosen.options)
        self.introduce(Text("; ".join(words.differences(rules)) or "The usual rules.", GOLD))
        new, go = partial(NewMatch, self, game.id, chosen), self.go
        return [
            item("c", "Play the computer", go(lambda _: new().against_computer())),
            item("f", "Play a friend", go(lambda _: new().with_people())),
            item("o", "Find an opponent", go(lambda _: new().from_queue())),
            item("i", "What scores", go(lambda _: Reference(game, rules))),
            item("l", "Share as a link", partial(share, self, game, rules.options, chosen.name)),
            item("d", "Delete", partial(self._ask_to_delete, chosen))
            if isinstance(chosen, SavedRules)
            else item("s", "Save", go(lambda it: save_form(it, game, rules.options, chosen.name))),
        ]

    def _ask_to_delete(self, saved: SavedRules) -> None:
        async def delete() -> None:
            await self.client.account.delete_rules(saved.id)
            self.action_back()

        text = f"Delete “{printable(saved.name)}”? Links to these rules keep working."
        self.app.push_screen(Question("Saved rules", text, lambda: self.attempt(delete)))
