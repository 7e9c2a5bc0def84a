"""The name under which tournaments hear that a match has ended."""

TOURNAMENT_MATCH_ENDED = "tournament_match_ended"
