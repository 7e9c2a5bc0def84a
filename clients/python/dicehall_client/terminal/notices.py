"""Notices in words, and the page that lists them."""

from rich.text import Text

from dicehall_client import words
from dicehall_client.models.pushes import Notice
from dicehall_client.terminal.page import GREY, Menu, Row, caption, cell

_SENTENCES = {
    "match_ready": "A match of yours is ready.",
    "invited": "You are invited to a match.",
    "invitation_declined": "Your invitation was declined.",
    "invitation_cancelled": "An invitation to you was withdrawn.",
    "rematch_offered": "You are offered a rematch.",
    "queue_dropped": "Your place in the queue lapsed.",
    "tournament_invited": "You are invited to a tournament.",
}
CALLS_TO_TABLE = ("match_ready", "invited", "rematch_offered")


def sentence(notice: Notice) -> str:
    return _SENTENCES.get(notice.kind) or f"{notice.kind.replace('_', ' ').capitalize()}."


class Notices(Menu):
    heading = "Notices"
    keys = (("enter", "Open the match"), ("esc", "Back"))

    def news(self) -> None:
        self.reload()

    async def rows(self) -> list[Row]:
        rows = [
            Row(
                Text.assemble(cell(words.when(notice.at), 15, GREY), cell(sentence(notice), 58)),
                self.table(notice.match) if notice.match else lambda: None,
                f"notice {notice.notice_id}",
            )
            for notice in reversed((await self.client.account.notices())[-200:])
        ]
        return rows or [caption("Nothing lately.")]
