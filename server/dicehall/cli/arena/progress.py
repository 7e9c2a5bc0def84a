"""What the arena says on standard error while it plays."""

import time

import typer
from rich.progress import Progress

_LOG_SECONDS = 10
_MOST_INCIDENTS = 20


class ContestProgress:
    """A bar on a terminal, and elsewhere a line every few seconds."""

    def __init__(self, bars: Progress, title: str, games: int, seed: int) -> None:
        self._bars, self._title, self._seed = bars, title, seed
        self._task = bars.add_task(title, total=games)
        self._logged = time.monotonic()
        self._incidents = 0

    def update(self, games: int, score: float, forecast: int) -> None:
        text = f"{self._title}: {score / games:.1%} after {games:,} games"
        self._bars.update(self._task, completed=games, total=forecast, description=text)
        if self._bars.disable and time.monotonic() - self._logged >= _LOG_SECONDS:
            self._logged = time.monotonic()
            self._say(f"{text} of about {forecast:,}.")

    def incident(self, number: int, text: str) -> None:
        self._incidents += 1
        if self._incidents <= _MOST_INCIDENTS:
            self._say(f"{self._title}, game {number} of seed {self._seed}: {text}")
        elif self._incidents == _MOST_INCIDENTS + 1:
            self._say(f"{self._title}: further games that are not played out are only counted.")

    def _say(self, text: str) -> None:
        if self._bars.disable:
            typer.echo(text, err=True)
        else:
            self._bars.console.out(text, highlight=False)
