"""When players may need reminding, and what they have been reminded of."""

from sqlalchemy import Column, ForeignKey, Integer, Table

from dicehall.storage.tables.base import Key, Millis, metadata

# A turn is known by the time at which it began.
turn_reminders = Table(
    "turn_reminders",
    metadata,
    Column("match_id", Key, primary_key=True),
    Column("due_at", Millis, index=True),  # never later than the next reminder
    Column("version", Integer, nullable=False),  # counts the row's changes
    Column("told_of", Millis),  # the last turn to get `your_turn`
    Column("warned_of", Millis),  # the last turn to get `deadline_near`
)

start_reminders = Table(
    "start_reminders",
    metadata,
    Column(
        "tournament_id", Key, ForeignKey("tournaments.id", ondelete="CASCADE"), primary_key=True
    ),
    Column("sent_at", Millis, nullable=False),
)
