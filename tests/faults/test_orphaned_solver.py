"""A solver whose server was killed leaves nothing in the log that they shared."""

import os
import signal
import subprocess
import sys


def test_a_solver_that_nobody_reads_ends_without_a_word():
    unread, output = os.pipe()
    os.close(unread)
    command = [sys.executable, "-m", "dicehall.coach.worker", "farkle", '{"target": 1000}']
    pipes = {"stdin": subprocess.PIPE, "stdout": output, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes) as solver:
        os.close(output)
        assert (solver.stderr.read(), solver.wait()) == (b"", -signal.SIGPIPE)
