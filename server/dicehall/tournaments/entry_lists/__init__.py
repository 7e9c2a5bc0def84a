"""Reading a list of entries from whatever file an organiser has: CSV, text or a workbook."""

from dicehall.tournaments.entry_lists.columns import Choices, Layout
from dicehall.tournaments.entry_lists.reader import EntryList, Listed, read, survey
from dicehall.tournaments.entry_lists.sheet import MAX_BYTES, refuse

__all__ = ["MAX_BYTES", "Choices", "EntryList", "Layout", "Listed", "read", "refuse", "survey"]
