"""The moves and the chat, newest last."""

from collections import deque
from itertools import islice

from rich.text import Text
from textual.widget import Widget

_KEPT = 500


class Story(Widget):
    """Wraps only the lines that show, so that a move costs the same however long the match is."""

    def __init__(self) -> None:
        super().__init__(id="story")
        self._told: deque[Text] = deque(maxlen=_KEPT)
        self._paged_back = 0

    def add(self, line: Text | None) -> None:
        if line is not None:
            self._told.appendleft(line)
            self._paged_back = 0
            self.refresh()

    def take_back(self, line: Text) -> None:
        self._told = deque((told for told in self._told if told is not line), _KEPT)
        self._paged_back = 0
        self.refresh()

    def page(self, by: int) -> None:
        """Look further back (-1), or further on (1)."""
        lines = self._paged_back - by * max(1, self.size.height // 2)
        self._paged_back = max(0, min(lines, len(self._told) - 1))
        self.refresh()

    def on_mouse_scroll_up(self) -> None:
        self.page(-1)

    def on_mouse_scroll_down(self) -> None:
        self.page(1)

    def render(self) -> Text:
        width, height = self.size
        rows: list[Text] = []
        for line in islice(self._told, self._paged_back, self._paged_back + height):
            rows[:0] = line.wrap(self.app.console, max(1, width))
        return Text("\n").join(rows[-height:])
