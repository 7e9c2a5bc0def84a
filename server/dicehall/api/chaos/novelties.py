"""What a later release may send, and today's clients must ignore."""

from random import Random
from typing import Any
from zlib import crc32

from dicehall.games.base import Json

NEW_FIELD = 1 / 4
NEW_LEGAL_ENTRY = 1 / 4

_EPOCH = "1970-01-01T00:00:00.000Z"
_WORDS = ("juggle", "wager", "omen", "encore")
_VALUES: tuple[Any, ...] = (None, True, 7, 0.5, "<b>…</b>", [1, [2]], {"seq": 0, "type": "rolled"})

# An extra event would need a `seq` of its own, and so a different log. These two say nothing that
# the state does not, so they can stand in for events of the future.
_REDUNDANT_EVENTS = ("joined", "started")


class Novelties:
    def __init__(self, seed: int) -> None:
        self._seed = seed

    def add_to(self, message: Json, luck: Random) -> None:
        """Change an answer or a push in place. What a client sends back is left as it is."""
        if events := _objects(message.get("events")):
            message["events"] = events = [self._disguised(event) for event in events]
        for state in (message, message.get("state"), *_objects(message.get("matches"))):
            if isinstance(state, dict) and "legal" in state:
                _add_to_state(state, luck)
        for part in (message, *events):
            _add_field(part, luck)

    def message(self, after: Json, luck: Random) -> Json:
        """A push of a type, or a notice of a kind, that no client knows."""
        about = {"match": after["match"]} if "match" in after else {}
        if luck.random() < 1 / 4:
            return {"type": "notice", "kind": _word(luck), "notice_id": 0, "at": _EPOCH, **about}
        return {"type": _word(luck), **about, _word(luck): luck.choice(_VALUES)}

    def _disguised(self, event: Json) -> Json:
        if event.get("type") not in _REDUNDANT_EVENTS:
            return event
        # Not left to luck, so that an event is the same for every viewer and on every reading.
        lot = crc32(f"{self._seed}:{event['seq']}:{event['at']}".encode())
        if lot % 3 == 0:
            return event
        return {"seq": event["seq"], "type": f"chaos_{_WORDS[lot % 4]}", "at": event["at"]}


def _objects(value: object) -> list[Json]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _add_to_state(state: Json, luck: Random) -> None:
    legal = state["legal"]
    for part in (state, state["table"], *state["seats"], *legal[:1]):
        _add_field(part, luck)
    if legal and luck.random() < NEW_LEGAL_ENTRY:
        # Worth the most, to tempt a bot that takes the best entry without reading it.
        legal.insert(luck.randint(0, len(legal)), {"action": {"type": _word(luck)}, "points": 9999})


def _add_field(part: Json, luck: Random) -> None:
    if luck.random() < NEW_FIELD:
        part[_word(luck)] = luck.choice(_VALUES)


def _word(luck: Random) -> str:
    return f"chaos_{luck.choice(_WORDS)}"
