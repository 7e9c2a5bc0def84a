"""Notices in words, and the page that lists them."""

from functools import partial

from rich.text import Text

from dicehall_client import words
from dicehall_client.models.pushes import Notice
from dicehall_client.terminal.page import GREY, Menu, Row, Step, caption, cell
from dicehall_client.terminal.tournaments import TournamentPage

SENTENCES = {
    "match_ready": "A match of yours is ready.",
    "your_turn": "It is your turn in a match.",
    "deadline_near": "Your time is running out in a match.",
    "match_ended": "A match of yours has ended.",
    "tournament_starting": "A tournament of yours is about to start.",
    "invited": "You are invited to a match.",
    "invitation_declined": "Your invitation was declined.",
    "invitation_cancelled": "An invitation to you was withdrawn.",
    "rematch_offered": "You are offered a rematch.",
    "queue_dropped": "Your place in the queue lapsed.",
    "match_expired": "A match of yours expired.",
    "tournament_invited": "You are invited to a tournament.",
    "tournament_cancelled": "A tournament of yours was cancelled.",
}
CALLS_TO_TABLE = ("match_ready", "invited", "rematch_offered")
_MOST_LISTED = 200


def known(notices: list[Notice]) -> list[Notice]:
    return [notice for notice in notices if notice.kind in SENTENCES]


class Notices(Menu):
    heading = "Notices"
    keys = (("enter", "Open"), ("esc", "Back"))

    def news(self) -> None:
        self.reload()

    async def rows(self) -> list[Row]:
        notices = known(await self.client.account.notices())[-_MOST_LISTED:]
        return [self._row(notice) for notice in reversed(notices)] or [caption("Nothing lately.")]

    def _row(self, notice: Notice) -> Row:
        step: Step = self.reload
        if notice.match is not None:
            step = self.table(notice.match)
        elif notice.tournament is not None:
            step = self.go(partial(TournamentPage, tournament=notice.tournament))
        text = Text.assemble(cell(words.when(notice.at), 15, GREY), SENTENCES[notice.kind])
        return Row(text, step, f"notice {notice.notice_id}")
