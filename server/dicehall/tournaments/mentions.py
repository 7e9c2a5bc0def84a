"""How the audit log refers to entries: by id, with the name put in when a line is read."""

import re
from collections.abc import Sequence
from typing import Any

import orjson
from sqlalchemy import Connection, select, update

from dicehall.storage.tables.tournaments import audit, entries
from dicehall.tournaments.records import Entry

Line = dict[str, Any]

REMOVED = "Removed entry"

_MARK = "\x1f"  # no name or reason can hold a control character
_MENTION = re.compile(f"{_MARK}([^{_MARK}]+){_MARK}")
_RENAMED = " was renamed "


def mention(entry_id: str) -> str:
    """What stands for an entry in the text of an audit line, and nowhere else."""
    return _quoted(f"{_MARK}{entry_id}{_MARK}")


def renaming(old: str, new: str) -> str:
    """The text of the one kind of line that must hold names."""
    return f"{_quoted(old)}{_RENAMED}{_quoted(new)}."


def resolved(conn: Connection, lines: Sequence[Line]) -> list[Line]:
    """The lines, with each entry under its present name."""
    wanted = {entry_id for line in lines for entry_id in _MENTION.findall(line["text"])}
    query = select(entries.c.id, entries.c.name).where(entries.c.id.in_(wanted))
    names = {row.id: row.name for row in conn.execute(query)}
    return [
        line | {"text": _MENTION.sub(lambda found: names.get(found[1], REMOVED), line["text"])}
        for line in lines
    ]


def remove_name(conn: Connection, entry: Entry, instead: str = REMOVED) -> None:
    """Take an entry's names out of the lines that spell them: renamings, and those of 0.1.0."""
    ours, body = audit.c.tournament_id == entry.tournament_id, audit.c.body
    marked = body.contains(orjson.dumps(_MARK).decode().strip('"'), autoescape=True)
    about_it = body.contains(entry.id, autoescape=True) | body.contains('"pairing":')
    rows = conn.execute(select(audit.c.seq, body).where(ours, about_it, ~marked))
    lines = {row.seq: orjson.loads(row.body) for row in rows}
    names = {_quoted(entry.name)} | {
        line["text"].partition(_RENAMED)[0]
        for line in lines.values()
        if line["action"] == "entry_renamed"
    }
    spelt = re.compile("|".join(map(re.escape, names)))
    for seq, line in lines.items():
        text = spelt.sub(lambda _: _quoted(instead), line["text"])
        if text != line["text"]:
            changed = orjson.dumps(line | {"text": text}).decode()
            conn.execute(update(audit).where(ours, audit.c.seq == seq).values(body=changed))


def _quoted(name: str) -> str:
    return f"“{name}”"
