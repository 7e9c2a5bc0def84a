"""The process that solves one table. It takes a game's id and options.

It prints the share that is done, a line at a time, then an empty line, and then the table.
"""

import os
import signal
import sys
import threading

from dicehall.games import GAMES
from dicehall.strategy import strategy_of


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends this
    if sys.platform != "win32":
        os.nice(10)
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # end quietly if the server was killed
    threading.Thread(target=_leave_with_the_server, daemon=True).start()

    game = GAMES[sys.argv[1]]
    recipe = strategy_of(game).recipe(game.options.model_validate_json(sys.argv[2]))
    assert recipe is not None
    solved = recipe.solve(lambda done: print(done, flush=True))
    sys.stdout.buffer.write(b"\n" + solved)


def _leave_with_the_server() -> None:
    # The server writes nothing, and its end of the pipe closes however it ends, even if killed.
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    main()
