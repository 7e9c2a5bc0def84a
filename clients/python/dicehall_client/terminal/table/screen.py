"""What the keys and the mouse do at the table."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.widgets import Input

from dicehall_client import words
from dicehall_client.errors import DicehallError, MatchOver, StaleSeq
from dicehall_client.models.actions import Action
from dicehall_client.models.pushes import Notice
from dicehall_client.terminal.forms import Dialog, Question
from dicehall_client.terminal.page import BLUE, GOLD, OpenMatch, key_line
from dicehall_client.terminal.reference import Reference
from dicehall_client.terminal.session import Session, save_here
from dicehall_client.terminal.table.board import DIE_KEYS, Board, Keys
from dicehall_client.terminal.table.company import Company
from dicehall_client.terminal.table.following import FollowingPage
from dicehall_client.terminal.table.solving import once_solved
from dicehall_client.terminal.table.summary import SummaryScreen

_HINT_HELP = "h      a hint, against the computer only\n"
_MORE_HELP = (
    "i      the rules of this match, and what scores\n"
    "t      talk; page up and page down scroll\n"
    "p      the players: profiles, blocking\n"
    "c      copy the match's link\n"
    "x      resign\n"
    "w      claim the win from an opponent who has timed out and left\n"
    "esc    leave the table; the match, and its clock, go on\n"
    "While the computer plays, space skips ahead."
)
_REMATCH_OFFERED = "You are offered a rematch: press r."


class TableScreen(FollowingPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"hold({position})") for position, key in enumerate(DIE_KEYS)),
        Binding("space", "move('roll')"),
        Binding("enter", "move('enter')"),
        Binding("b", "move('bank')"),
        Binding("up,k", "step(-1)"),
        Binding("down,j", "step(1)"),
        Binding("pageup", "scroll_story(-1)"),
        Binding("pagedown", "scroll_story(1)"),
        Binding("r", "rematch"),
        Binding("h", "hint"),
        Binding("i", "rules"),
        Binding("t", "talk"),
        Binding("p", "players"),
        Binding("c", "copy"),
        Binding("a", "accept"),
        Binding("x", "resign"),
        Binding("w", "claim"),
        Binding("s", "summary"),
        Binding("v", "save"),
        Binding("question_mark", "help"),
        Binding("q", "back"),
    ]

    def __init__(self, session: Session, match: str) -> None:
        super().__init__(session, match)
        self._acted_on = 0
        self._salted = False
        self._rematch_news = ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.board is not None or action == "back"

    @property
    def _board(self) -> Board:
        assert self.board is not None
        return self.board

    @property
    def _my_move(self) -> bool:
        scene = self._board.scene
        return scene.my_move and scene.state.seq > self._acted_on

    @property
    def _invited(self) -> bool:
        seats, me = self._board.scene.state.seats, self.session.me.id
        return any(seat.kind == "invite" and seat.account_id == me for seat in seats)

    def draw(self) -> None:
        super().draw()
        if self.board is not None:
            self.key_help.update(key_line(*self._keys()), layout=False)

    def _keys(self) -> Keys:
        scene = self._board.scene
        state, seated = scene.state, scene.seat is not None
        if self.view.say.display:
            return [("enter", "Send"), ("esc", "Cancel")]
        if state.over:
            keys = [("r", "Rematch")] if seated and not state.tournament else []
            keys += [("s", "Summary"), ("v", "Save")] if state.status == "finished" else []
        elif state.status == "waiting" and seated:
            keys = [("c", "Copy the link"), ("x", "Cancel" if scene.seat == 0 else "Stand up")]
        elif state.status == "waiting":
            keys = [("a", "Accept"), ("x", "Decline")] if self._invited else [("a", "Sit down")]
        elif scene.my_move:
            keys = self._board.keys()
            keys += [("h", "Hint")] if scene.dice and self._hint_refusal() is None else []
            return [*keys, ("i", "Rules"), ("t", "Talk"), ("?", "Help")]
        else:
            keys = [("x", "Resign")] if seated else []
            if seated and state.deadline and state.turn is not None and scene.away(state.turn):
                keys.append(("w", "Claim"))
        return [
            *keys,
            ("i", "Rules"),
            ("t", "Talk"),
            ("p", "Players"),
            ("?", "Help"),
            ("esc", "Leave"),
        ]

    def _remark(self, text: str | None = None, style: str = GOLD) -> None:
        self.view.remark = None if text is None else Text(text, style)
        self.draw()

    def action_hold(self, position: int) -> None:
        if self._my_move and self._board.can_hold() and position < len(self._board.scene.dice):
            self._board.scene.held ^= {position}
            self._remark()

    def action_step(self, by: int) -> None:
        if self._my_move:
            self._board.step(by)
            self._remark()

    def action_move(self, key: str) -> None:
        if self._my_move:
            self._make(self._board.action(key))
        elif self._board.scene.behind:
            self.view.hurry()

    def on_click(self, event: events.Click) -> None:
        if self.board is None or not self._my_move:
            return
        if event.widget is self.view.dice:
            column = event.screen_x - self.view.dice.content_region.x
            self.action_hold(column // self.view.die_width)
        elif event.widget is self.view.side:
            self._make(self._board.click(event.screen_y - self.view.side.content_region.y))

    def _make(self, move: Action | str | None) -> None:
        if not isinstance(move, Action):
            self._remark(move)
            return
        state = self._board.scene.state
        self._acted_on = state.seq  # A key that repeats must not send the move again.
        self.workers.cancel_group(self, "hint")

        async def send() -> None:
            try:
                made = await self.client.matches.act_live(state, move)
                self._salted |= any(event.salt for event in made)
            except (StaleSeq, MatchOver):
                self.tell("The match moved on before your move arrived.")
            except DicehallError:
                self._acted_on = 0
                raise

        self.attempt(send)

    def _hint_refusal(self) -> str | None:
        if not self._board.game.strategy:
            return "This game has no hints."
        if not self._board.scene.against_computer:
            return "Hints are for matches against the computer."
        return None

    def action_hint(self) -> None:
        scene = self._board.scene
        state = scene.state

        async def advise() -> None:
            ask = partial(self.client.matches.advice, self.match)
            advice = await once_solved(ask, partial(self._remark, style=BLUE))
            if self._my_move and scene.state.seq == state.seq:
                action = advice.choices[0].action
                worth = words.outlook(advice, scene.totals[scene.seat or 0])
                self._board.suggest(action)
                move = words.move(self._board.game, action, state.table.dice)
                self._remark(f"Hint: {move}.\n{worth}", BLUE)

        if refusal := self._hint_refusal():
            self._remark(refusal)
        elif self._my_move and scene.dice:
            self._remark("Thinking…", BLUE)
            self.attempt(advise, "hint")

    def action_talk(self) -> None:
        self.view.say.display = True
        self.set_focus(self.view.say)
        self.draw()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        async def send() -> None:
            self.hear(await self.client.matches.say(self.match, event.value))
            self.view.say.clear()

        if event.value.strip():
            self.attempt(send)
        self.action_back()

    def action_back(self) -> None:
        if not self.view.say.display:
            super().action_back()
            return
        self.view.say.display = False
        self.set_focus(None)
        self.draw()

    def action_scroll_story(self, by: int) -> None:
        self.view.story.page(by)

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self.view.link)
        self.tell(f"Copied, if your terminal allows it: {self.view.link}")

    def action_players(self) -> None:
        scene = self._board.scene
        people = {account: (name, "watching") for account, name in self.speakers.items()}
        for number, seat in enumerate(scene.state.seats):
            if seat.account_id is not None:
                people[seat.account_id] = (words.seat_name(seat), "away" * scene.away(number))
        people.pop(self.session.me.id, None)
        self.app.push_screen(Company(self.session, people))

    def action_rules(self) -> None:
        if self.view.rules is not None:
            self.app.push_screen(Reference(self._board.game, self.view.rules))

    def action_help(self) -> None:
        board, game = self._board, self._board.game
        text = f"{board.help()}\n{_HINT_HELP * game.strategy}{_MORE_HELP}"
        self.app.push_screen(Dialog(game.name, text))

    def action_accept(self) -> None:
        if self._board.scene.state.status == "waiting":
            self.attempt(partial(self.client.matches.join, self.match))

    def action_resign(self) -> None:
        scene, matches = self._board.scene, self.client.matches
        if scene.state.over or (scene.seat is None and not self._invited):
            return
        if scene.seat is None:
            question, call = "Decline this invitation?", matches.decline
        elif scene.state.status == "waiting":
            question = "Call this match off?" if scene.seat == 0 else "Give up your seat?"
            call = matches.cancel
        else:
            question, call = "Resign this match?", matches.resign
        leave = partial(self.attempt, partial(call, self.match))
        self.app.push_screen(Question(self._board.game.name, question, leave))

    def action_claim(self) -> None:
        self.attempt(partial(self.client.matches.claim, self.match))

    def ended(self) -> None:
        if self.is_active and not self.view.say.display:
            self.action_summary()

    def action_summary(self) -> None:
        scene = self._board.scene
        if scene.state.status == "finished":
            summary = SummaryScreen(self.client, self._board.game, scene.state, scene.seat)
            if self._rematch_news:
                summary.add(self._rematch_news)
            self.app.push_screen(summary, self._after_summary)

    def _after_summary(self, wish: str | None) -> None:
        steps = {"rematch": self.action_rematch, "save": self.action_save, "back": self.action_back}
        if wish in steps:
            self.call_later(steps[wish])

    def takes(self, notice: Notice) -> bool:
        """Whether this table shows what a notice tells, so that it need not be announced."""
        return self.match in (notice.match, notice.rematch_of)

    async def read_rematch(self) -> None:
        following = (await self.client.matches.find_rematch(self.match)).match
        seated = self._board.scene.seat is not None
        if following is None:
            news = self._rematch_news and "The rematch is off, or over."
        elif not seated:
            news = "There is a rematch: press r to watch it."
        elif following.seat_of(self.session.me.id) is None:
            news = _REMATCH_OFFERED
        else:
            news = "The rematch is set: press r to go to it."
        if news != self._rematch_news:
            self._rematch_news = news
            self._remark(news)
            if isinstance(self.app.screen, SummaryScreen):
                self.app.screen.add(news)

    def action_rematch(self) -> None:
        async def rematch() -> None:
            self.post_message(OpenMatch((await self.client.matches.rematch(self.match)).id))

        async def watch() -> None:
            if following := (await self.client.matches.find_rematch(self.match)).match:
                self.post_message(OpenMatch(following.id))

        scene = self._board.scene
        if scene.state.over:
            self.attempt(watch if scene.seat is None else rematch, "rematch")

    def action_save(self) -> None:
        scene = self._board.scene

        async def save() -> None:
            path = save_here(f"match-{self.match}", await self.client.matches.record(self.match))
            command = f"dicehall verify {path} --commitment {self.commitment}"
            if self._salted:
                command += f" --salt {scene.seat}={self.client.matches.salt(self.match)}"
            self.session.exit_lines.append(command)
            text = f"Saved as {path}. To check every die:\n\n{command}\n\n"
            self.app.push_screen(
                Dialog("The record", f"{text}This is printed again when you quit.").add_class(
                    "wide"
                )
            )

        if scene.state.over:
            self.attempt(save)
