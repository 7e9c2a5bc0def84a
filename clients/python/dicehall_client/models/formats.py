"""The tournament formats that a server offers."""

from dicehall_client.models.base import Json, Model


class FormatTraits(Model):
    """The ways in which running one format differs from running another."""

    needs_winner: bool = False
    bracket: bool = False
    late_entries: bool = False
    requested_byes: bool = False
    half_point_byes: bool = False
    schedules_ahead: bool = False
    ranks_by_totals: bool = False
    continuous: bool = False
    dealt: bool = False


class FormatInfo(Model):
    """`settings` is a JSON Schema of its own settings, which `create` takes as keywords."""

    id: str
    name: str
    summary: str
    settings: Json
    live_settings: list[str]
    """Those of its own settings that may change after the start."""
    tiebreaks: list[str]
    """Its default order."""
    max_entries: int
    traits: FormatTraits


class TiebreakInfo(Model):
    id: str
    name: str
    summary: str


class Formats(Model):
    formats: list[FormatInfo]
    tiebreaks: list[TiebreakInfo]
