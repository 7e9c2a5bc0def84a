"""How a long computation lets itself be slowed down or stopped."""

from collections.abc import Callable
from contextvars import ContextVar

supervisor: ContextVar[Callable[[], None] | None] = ContextVar("supervisor", default=None)
"""Set by whoever runs the computation."""


def checkpoint() -> None:
    """Call this about once a millisecond in a long loop. It costs a fraction of a microsecond.

    In a server's thread for costly work it may pause, and it raises if the result is no longer
    wanted. Anywhere else it does nothing.
    """
    if check := supervisor.get():
        check()
