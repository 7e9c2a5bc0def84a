"""The tournament formats, described so that a client needs to know none of them by name."""

from functools import cache
from typing import Any

from dicehall.api.call import Call
from dicehall.api.routing import Routes
from dicehall.pairing import FORMATS, Format, tiebreaks
from dicehall.pairing.model import Tiebreak
from dicehall.tournaments.format_fields import FormatId
from dicehall.tournaments.views import Json
from dicehall.wire import Answer

routes = Routes("Tournaments")


class FormatTraits(Answer):
    """What a format does and allows."""

    needs_winner: bool
    """A pairing cannot be drawn."""
    bracket: bool
    """It has a bracket to draw."""
    late_entries: bool
    """Entries may join while it runs, so the setting `late_entry` applies."""
    requested_byes: bool
    """An entry may ask to sit a round out."""
    half_point_byes: bool
    """Such a round may be worth half a point, so the setting `half_point_byes` applies."""
    schedules_ahead: bool
    """The pairings of later rounds are listed before those rounds begin."""
    ranks_by_totals: bool
    """A result places everyone at the table by their totals."""
    continuous: bool
    """Whoever is free is paired, for a set time. There are no rounds, and entries may pause."""
    dealt: bool
    """Each pairing is one entry, who plays alone on the dice of its round's deal."""


class FormatInfo(Answer):
    """A format that the server offers."""

    id: FormatId
    """Use it as a tournament's `format`."""
    name: str
    """Its name, for people."""
    summary: str
    """How it works, in a sentence."""
    settings: dict[str, Any]
    """Its own settings, as JSON Schema. They are sent beside a tournament's other settings."""
    live_settings: list[str]
    """Those of its own settings that may change after the start."""
    tiebreaks: list[Tiebreak]
    """Its default tie-breaks, in order."""
    max_entries: int
    """The most entries that it holds."""
    traits: FormatTraits
    """What it does and allows."""


class TiebreakInfo(Answer):
    """A tie-break that any format may use."""

    id: Tiebreak
    """Use it in a tournament's `tiebreaks`."""
    name: str
    """Its name, for people."""
    summary: str
    """What it measures."""


class Formats(Answer):
    """The formats and tie-breaks that the server offers."""

    formats: list[FormatInfo]
    """Every format. The first is the one to suggest."""
    tiebreaks: list[TiebreakInfo]
    """Every tie-break."""


@routes.get("/v1/formats", "public", Formats)
async def list_formats(call: Call) -> Json:
    """List the tournament formats with their settings, and the tie-breaks."""
    return {
        "formats": [_described(format) for format in FORMATS.values()],
        "tiebreaks": [
            {"id": id, "name": name, "summary": summary}
            for id, (name, summary) in tiebreaks.DESCRIPTIONS.items()
        ],
    }


def _described(format: type[Format]) -> Json:
    return {
        "id": format.id,
        "name": format.name,
        "summary": format.summary,
        "settings": _settings_schema(format),
        "live_settings": format.live_settings,
        "tiebreaks": format.default_tiebreaks,
        "max_entries": format.max_entries,
        "traits": {
            "needs_winner": format.needs_winner,
            "bracket": format.has_bracket,
            "late_entries": format.takes_late_entries,
            "requested_byes": format.takes_requested_byes,
            "half_point_byes": format.takes_half_point_byes,
            "schedules_ahead": format.schedules_ahead,
            "ranks_by_totals": format.ranks_by_totals,
            "continuous": format.continuous,
            "dealt": format.dealt,
        },
    }


@cache
def _settings_schema(format: type[Format]) -> Json:
    return format.model_json_schema() | {"title": format.name, "description": format.summary}
