"""The process that solves one set of Farkle options: JSON as its argument, the table as output."""

import os
import signal
import sys
import threading

from dicehall.games.farkle import FarkleOptions


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends this
    if sys.platform != "win32":
        os.nice(10)
    threading.Thread(target=_leave_with_the_server, daemon=True).start()

    from dicehall.strategy.farkle.chances import WinTable
    from dicehall.strategy.farkle.solver import solve

    options = FarkleOptions.model_validate_json(sys.argv[1])
    sys.stdout.buffer.write(WinTable(options, solve(options)).dump())


def _leave_with_the_server() -> None:
    # The server writes nothing, and its end of the pipe closes however it ends, even if killed.
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    main()
