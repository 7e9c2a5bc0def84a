"""The folder of `--save`: a record for each game, and a journal from which a run resumes."""

import json
import shlex
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import file_digest
from pathlib import Path
from typing import BinaryIO, NoReturn

import typer
from filelock import FileLock, Timeout
from pydantic import TypeAdapter

from dicehall import __version__
from dicehall.cli.arena.plan import Pair, Plan
from dicehall.cli.arena.referee import Played
from dicehall.games.base import Json
from dicehall.games.strategy import LEVELS
from dicehall.strategy.arena import Outcome
from dicehall_client.programs import EXEC

JOURNAL = "results.jsonl"
"""Its first line has the run's terms. Each later one has a pair, a game's number and its result."""

_ENTRY = TypeAdapter(tuple[Pair, int, Outcome])


class SavedRun:
    def __init__(self, folder: Path, journal: BinaryIO, plan: Plan) -> None:
        self._folder, self._journal = folder, journal
        self.outcomes: defaultdict[Pair, list[Outcome]] = defaultdict(list)
        """Those that earlier runs left."""
        journal.seek(0)
        *lines, torn = journal.read().split(b"\n")
        terms = _terms(plan)
        if lines:
            self._read(lines, terms)
        journal.truncate(journal.tell() - len(torn))
        if not lines:
            self._append(terms)

    def keep(self, pair: Pair, number: int, played: Played) -> None:
        """The record goes first, so a game in the journal always has a whole one."""
        assert played.record is not None
        name = f"{pair[0] + 1}-v-{pair[1] + 1}-{number:06}.json"
        with _refusing_os_errors():
            unfinished = self._folder / "record.part"
            unfinished.write_bytes(played.record)
            unfinished.replace(self._folder / name)
            self._append((pair, number, played.outcome))

    def _append(self, entry: object) -> None:
        self._journal.write(json.dumps(entry).encode() + b"\n")
        self._journal.flush()

    def _read(self, lines: list[bytes], terms: Json) -> None:
        try:
            saved = dict(json.loads(lines[0]))
            entries = [_ENTRY.validate_python(json.loads(line)) for line in lines[1:]]
        except (ValueError, TypeError):
            _refuse(f"{self._folder / JOURNAL} is damaged. Save to another folder.")
        if changed := [name for name, value in terms.items() if saved.get(name) != value]:
            _refuse(
                f"{self._folder} holds a run that differs in: {', '.join(changed)}. "
                "Resume it as it was, or save to another folder."
            )
        for pair, number, outcome in entries:
            self.outcomes[pair].append(outcome)
            if number != len(self.outcomes[pair]):
                _refuse(f"{self._folder / JOURNAL} lacks a game. Save to another folder.")


@contextmanager
def saved_run(folder: Path, plan: Plan) -> Iterator[SavedRun]:
    with ExitStack() as stack:
        with _refusing_os_errors():
            folder.mkdir(parents=True, exist_ok=True)
            try:
                stack.enter_context(FileLock(folder / ".lock", blocking=False))
            except Timeout:
                _refuse(f"Another arena is saving to {folder}.")
            run = SavedRun(folder, stack.enter_context((folder / JOURNAL).open("a+b")), plan)
        yield run


def _terms(plan: Plan) -> Json:
    """What must stay the same for games of two runs to be counted together."""
    return {
        "version": __version__,
        "game": plan.game,
        "options": plan.options.model_dump(mode="json"),
        "players": list(plan.players),
        "pairs": [list(pair) for pair in plan.pairs],
        "seed": plan.seed,
        "duplicate": plan.duplicate,
        "review": plan.review,
        "the bots' files": [_digests(name) for name in plan.players if name not in LEVELS],
    }


def _digests(player: str) -> list[str]:
    """Of the files that a player's name mentions."""
    place = player.rpartition(":")[0]
    words = [player, place, f"{(place or player).replace('.', '/')}.py"]
    if player.startswith(EXEC):
        words = shlex.split(player.removeprefix(EXEC))
    digests = []
    for word in words:
        with suppress(OSError, RuntimeError):
            if (path := Path(word).expanduser()).is_file():
                with path.open("rb") as file:
                    digests.append(file_digest(file, "sha256").hexdigest())
    return digests


@contextmanager
def _refusing_os_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        _refuse(str(error))


def _refuse(reason: str) -> NoReturn:
    raise typer.BadParameter(reason, param_hint="--save") from None
