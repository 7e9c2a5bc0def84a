"""`dicehall verify`."""

import json
import re
import sys
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

FAULTY, UNCHECKED = 1, 2


def register(app: typer.Typer) -> None:
    app.command()(verify)


def verify(
    record: Annotated[Path, typer.Argument(help="A match's record; - reads standard input.")],
    commitment: Annotated[
        str | None, typer.Option(metavar="HEX", help="The commitment that you saw before play.")
    ] = None,
    salt: Annotated[
        list[str] | None, typer.Option(metavar="SEAT=SALT", help="A salt that you sent.")
    ] = None,
) -> None:
    """Check a match's record offline. Exit 0: sound; 1: faulty; 2: cannot be checked."""
    from dicehall.games import verify as checker

    commitment, salts = _commitment(commitment), _salts(salt or [])
    try:
        found = checker.verify(_load(record), commitment, salts)
    except checker.Fault as fault:
        _end(FAULTY, f"Faulty: {fault}")
    except checker.CannotCheck as reason:
        _unchecked(str(reason))
    totals = ", ".join(map(str, found.totals))
    typer.echo(f"Sound: {found.events} events and {found.dice} dice check out. Totals: {totals}.")
    if found.replayed_dice:
        typer.echo(f"The roster's {found.replayed_dice} dice were checked for legality alone.")
    if found.deal is not None:
        typer.echo(
            "It is an attempt at a deal. All attempts with its commitment had the same dice."
        )
    elif commitment is None or not salts:
        typer.echo(
            "This shows that the record agrees with itself. To show that your dice were not "
            "steered, give the --commitment and --salt that you kept from play."
        )


def _load(path: Path) -> Any:
    try:
        data = sys.stdin.buffer.read() if str(path) == "-" else path.read_bytes()
    except OSError as error:
        _unchecked(f"{path}: {error.strerror}")
    try:
        return _decode(data)
    except (ValueError, RecursionError) as error:
        _unchecked(f"{path} is not JSON: {error}")


def _decode(data: bytes) -> Any:
    try:
        return json.loads(data, object_pairs_hook=_once_each)  # UTF-8, -16 or -32, with any BOM
    except UnicodeDecodeError:
        # Saved in a legacy code page. Only names can differ, and nothing checked depends on them.
        return json.loads(data.decode("latin-1"), object_pairs_hook=_once_each)


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Readers disagree on which of two equal keys counts, so a record must not have any."""
    fields = dict(pairs)
    if len(fields) != len(pairs):
        raise ValueError("an object has the same key twice")
    return fields


def _commitment(text: str | None) -> str | None:
    if text is not None and not re.fullmatch(r"[0-9a-f]{64}", text := text.strip().lower()):
        _unchecked("--commitment takes 64 hexadecimal digits")
    return text


def _salts(given: list[str]) -> dict[int, str]:
    salts: dict[int, str] = {}
    for text in given:
        if not (parts := re.fullmatch(r"([0-9]{1,3})=([\w-]{1,64})", text, re.ASCII)):
            _unchecked("--salt takes SEAT=SALT, such as 0=abc")
        if salts.setdefault(int(parts[1]), parts[2]) != parts[2]:
            _unchecked(f"--salt gives seat {parts[1]} two salts")
    return salts


def _unchecked(reason: str) -> NoReturn:
    _end(UNCHECKED, f"Cannot be checked: {reason}")


def _end(code: int, verdict: str) -> NoReturn:
    # A verdict can quote the record, which must not be able to drive the terminal.
    typer.echo("".join(char if char.isprintable() else "?" for char in verdict[:400]))
    raise typer.Exit(code)
