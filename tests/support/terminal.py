"""The terminal client at 80 by 24, worked by keys and judged by what is on its screen."""

import asyncio
import re
import time

from textual import events
from textual.keys import _character_to_key

from dicehall_client import Client, DicehallError
from dicehall_client.logins import LoginFile
from dicehall_client.terminal.app import DicehallApp
from dicehall_client.terminal.session import Session
from tests.support.wire import PATIENCE, eventually


async def no_analysis(match):
    raise DicehallError("This test has no need of one.")


class Terminal:
    def __init__(self, url, profile, match=None, pace=0, analysis=False):
        self.client = Client(url, patience=PATIENCE)
        if not analysis:  # Each server would first spend seconds on solving the game.
            self.client.matches.analysis = no_analysis
        self.session = Session(self.client, LoginFile(url, profile), pace)
        self._match = match
        self._quit = asyncio.Event()

    async def open(self):
        await self.session.begin()
        started = asyncio.get_running_loop().create_future()
        # A task each, because Textual keeps the running app in a context variable.
        self._task = asyncio.create_task(self._run(started))
        await asyncio.wait([started, self._task], return_when=asyncio.FIRST_COMPLETED)
        return self

    async def _run(self, started):
        self.app = DicehallApp(self.session, self._match)
        async with self.app.run_test(size=(80, 24), notifications=True) as self.pilot:
            started.set_result(None)
            await self._quit.wait()

    async def close(self):
        self._quit.set()
        try:
            await self._task
        finally:
            await self.client.close()

    @property
    def text(self):
        assert self.app.return_code is None, "The client has stopped."
        with self.app._context():
            return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def see(self, pattern, seconds=PATIENCE):
        """Wait for a regular expression to show."""
        start = time.monotonic()
        while not (found := re.search(pattern, self.text)):
            waited = time.monotonic() - start
            assert waited < seconds, f"{pattern!r} never showed:\n{self.text}"
            await asyncio.sleep(0.02 + waited / 10)  # Reading the screen is not cheap.
        return found

    async def press(self, *keys, until=None):
        """Unlike the pilot's own, this does not wait for a busy processor to fall idle."""
        for key in keys:
            character = {"space": " "}.get(key, key if len(key) == 1 else None)
            self.app.post_message(
                events.Key(_character_to_key(key) if character == key else key, character)
            )
            for _ in range(2):  # Down to the focused widget, and the bindings on the way back up.
                await self.pilot._wait_for_screen()
        return await self.see(until) if until else None

    async def type(self, text):
        self.app.post_message(events.Paste(text))
        await self.press("end")

    async def fill(self, *answers, until):
        """Answer a form's text fields in turn."""
        await self.see("esc Cancel")
        for answer in answers:
            await self.press("ctrl+u")
            await self.type(answer)
            await self.press("enter")
        return await self.see(until)

    async def play_to_the_end(self):
        """Take the best box or hold at once, going by the screen alone."""
        ready = r"Press space to roll|enter Fill|Set aside dice that score|Save the record"
        while "Save" not in (cue := (await self.see(ready))[0]):
            if cue.startswith("Set"):
                await self.press("down", until="space Roll")
            key = "enter" if "Fill" in cue else "b" if "b Bank" in self.text else "space"
            table = self.app.screen
            seq = table.board.scene.state.seq
            await self.press(key)
            await eventually(lambda table=table, seq=seq: table.board.scene.state.seq > seq)
