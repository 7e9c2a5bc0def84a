"""A match's channels on the bus."""

from dicehall.bus import Bus


def for_audience(match_id: str) -> str:
    """Its moves, revisions, chat and rematch. A node follows it while it has subscribers."""
    return f"match:{match_id}"


def for_presence(match_id: str) -> str:
    """Who comes and goes. A node also follows it for a while after it has used the match."""
    return f"presence:{match_id}"


def announce_revision(bus: Bus, match_id: str) -> None:
    """Tell of a committed change that is not in the log."""
    bus.publish("match", {"match": match_id}, for_audience(match_id))
