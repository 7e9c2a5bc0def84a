"""Keeping a set of rules under a name, and handing it on as a link."""

from dicehall_client.links import rules_link
from dicehall_client.models.base import Json
from dicehall_client.models.games import Game
from dicehall_client.schemas import changed_values
from dicehall_client.terminal.forms import Answers, Dialog, Field, Form
from dicehall_client.terminal.page import Page
from dicehall_client.terminal.session import Session


def save_form(session: Session, game: Game, options: Json, name: str = "") -> Form:
    async def save(answers: Answers) -> None:
        await session.client.account.save_rules(game.id, answers["name"], options)
        await session.load_saved_rules()

    text = "If you have saved rules under this name, these replace them."
    return Form("Save these rules", [Field("name", "Name", default=name)], save, text)


async def share(page: Page, game: Game, options: Json, name: str = "") -> None:
    server = (await page.client.info()).public_url or page.client.server
    link = rules_link(server, game.id, changed_values(game.options, options), name)
    page.app.copy_to_clipboard(link)
    page.session.exit_lines.append(link)
    text = f"{link}\n\nIt is copied, if your terminal allows it, and printed again when you quit."
    page.app.push_screen(Dialog("A link to these rules", text).add_class("wide"))
