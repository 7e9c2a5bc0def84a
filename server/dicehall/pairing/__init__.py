"""Tournament formats and tie-breaks, as pure functions of entries and results.

`progress.next_step` says what an event does next, and `standings.standings` who leads it.
"""
