"""Drawing the table, and playing updates out on it at a pace that the eye can follow."""

import asyncio
import random
import time
from contextlib import suppress

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, Static

from dicehall_client import words
from dicehall_client.links import is_local
from dicehall_client.models.games import Rules
from dicehall_client.models.matches import Event
from dicehall_client.models.pushes import Update
from dicehall_client.terminal.page import BLUE, GOLD, GREEN, GREY, RED
from dicehall_client.terminal.table.board import Board
from dicehall_client.terminal.table.dice import FULL_WIDTH, die_width, draw_dice
from dicehall_client.terminal.table.scene import Scene
from dicehall_client.terminal.table.story import Story

_BARS_AND_PADDING = 3


class TableView(Horizontal):
    def __init__(self) -> None:
        super().__init__()
        self.link = ""
        self.rules: Rules | None = None
        self.remark: Text | None = None
        """Shown in place of the prompt until the next key or move."""
        self.say = Input(placeholder="Say something", id="say", compact=True, max_length=500)
        self.dice = Static(id="dice")
        self.die_width = FULL_WIDTH
        self.side = Static(id="side")
        self._status = Static("Loading…", id="status")
        self._prompt = Static(id="prompt")
        self.story = Story()
        self._shown_at = 0.0
        self._hurry = asyncio.Event()

    def compose(self) -> ComposeResult:
        yield Vertical(self._status, self.dice, self._prompt, self.story, self.say, id="play")
        yield self.side

    def draw(self, board: Board) -> None:
        scene = board.scene
        waiting = scene.state.status == "waiting"
        self.set_class(waiting, "waiting")
        self._fit(board)
        self._status.update(_status(scene), layout=False)
        prompt = self._waiting_room(board) if waiting else self.remark or board.prompt()
        self._prompt.update(prompt, layout=waiting)
        self.side.update(board.side(), layout=False)
        style = RED if scene.bust else "" if scene.dice else GREY
        keys = scene.my_move and board.can_hold()
        faces = scene.dice or [0] * board.game.dice
        dice = draw_dice(faces, scene.held, style, keys=keys, width=self.die_width)
        self.dice.update(dice, layout=False)

    def _fit(self, board: Board) -> None:
        """Size the dice and the side panel for this game and this screen."""
        width, height = self.app.size
        self.side.styles.width = board.side_width
        board.side_height = height - _BARS_AND_PADDING
        self.die_width = die_width(board.game.dice, width - board.side_width - 1)

    def hurry(self) -> None:
        """Skip the pauses until the player's own move."""
        self._hurry.set()

    async def play_out(self, board: Board, update: Update, pace: float) -> None:
        scene = board.scene
        if clock := update.state.clock:  # Watching must not eat the player's own time.
            pace = min(pace, clock.turn_seconds / 100)
        if scene.state.status == "waiting":  # The seats' names come with the state.
            scene.state = scene.state.model_copy(update={"seats": update.state.seats})
        for event in update.events:
            scene.behind, self.remark = True, None
            if pace and event.type in ("rolled", "scored", "banked"):
                await self._lead_up_to(event, board, pace)
            self.story.add(scene.play(event))
            if pace:
                self.draw(board)
                self._shown_at = time.monotonic()
                await self._pause(2 * pace * event.bust)
        scene.settle(update.state)
        if scene.my_move or scene.state.over:
            self._hurry.clear()

    async def _lead_up_to(self, event: Event, board: Board, pace: float) -> None:
        scene = board.scene
        if event.seat != scene.seat:
            scene.actor = event.seat
            await self._pause(self._shown_at + pace - time.monotonic())
            if event.hold:
                scene.held = set(event.hold)
                self.draw(board)
                await self._pause(0.7 * pace)
        if event.type == "rolled":
            still = event.hold if board.held_dice_stay else []
            for _ in range(3):
                faces = [
                    face if position in still else random.randint(1, 6)
                    for position, face in enumerate(event.dice)
                ]
                self.dice.update(draw_dice(faces, still, GREY, width=self.die_width), layout=False)
                await self._pause(min(0.06, pace / 10))

    async def _pause(self, seconds: float) -> None:
        if seconds > 0:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._hurry.wait(), seconds)

    def _waiting_room(self, board: Board) -> Text:
        scene, state = board.scene, board.scene.state
        lines = [
            Text.assemble(
                f"  {words.seat_name(seat)}", (" (invited)" * (seat.kind == "invite"), GREY)
            )
            for seat in state.seats
        ]
        starter = words.starter(state)
        lines += [Text(), Text(f"{starter[0].upper()}{starter[1:]}.", GREY)]
        if state.waits_until:
            lines.append(Text(f"The table is kept until {words.when(state.waits_until)}.", GREY))
        if self.rules and self.rules.differences:
            lines.append(Text(f"House rules. {'; '.join(words.differences(self.rules))}.", GOLD))
        if self.link and scene.seat is not None and any(s.kind == "open" for s in state.seats):
            lines += [
                Text(),
                Text("Send this link. It opens in a browser, or with `dicehall play LINK`."),
            ]
            lines.append(Text(self.link, f"bold {BLUE}"))
            if is_local(self.link):
                lines += [Text(), Text(words.LOCAL_LINK_WARNING, GOLD)]
        return Text("\n").join(lines)


def _status(scene: Scene) -> Text:
    state = scene.state
    if state.over and not scene.behind:
        return Text(words.outcome(state, scene.seat), f"bold {GOLD}")
    if state.status == "waiting":
        return Text("Waiting for the seats to fill", "bold")
    if state.waits_until and scene.actor != scene.seat:
        return Text("The clock waits until everyone is here", "bold")
    if scene.actor == scene.seat:
        return Text("Your turn", f"bold {GREEN}")
    away = " (away)" if scene.actor is not None and scene.away(scene.actor) else ""
    return Text(f"{scene.name(scene.actor)} to play{away}", "bold")
