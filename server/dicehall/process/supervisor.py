"""Several nodes on one port: start them, replace any that dies, and stop them all on exit."""

import gc
import logging
import multiprocessing
import os
import shutil
import socket
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from prometheus_client import multiprocess

from dicehall.errors import CannotStart
from dicehall.metrics import SHARED_FOLDER
from dicehall.process import runtime
from dicehall.settings import Settings

Work = Callable[[Settings, socket.socket, Connection], None]
"""Serves. It sends None on the connection once it is ready, or else the reason why it is not."""

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.1
_RETRY_SECONDS = 2
_STOP_SECONDS = 30


@dataclass
class _Worker:
    process: BaseProcess
    pipe: Connection
    ready: bool = False
    start_error: str | None = None


class Supervisor:
    def __init__(self, settings: Settings, listener: socket.socket, work: Work) -> None:
        self._settings = settings
        self._listener = listener
        self._work = work
        self._workers: list[_Worker] = []
        self._stopping = False
        self._next_spawn_at = 0.0

    def run(self, ready: Callable[[], object]) -> None:
        """Supervise until a signal comes. Raises `CannotStart` if the first workers cannot."""
        gc.enable()
        with (
            tempfile.TemporaryDirectory(prefix="dicehall-metrics-") as folder,
            runtime.on_stop_signals(self._stop, second_kills=True),
        ):
            os.environ[SHARED_FOLDER] = folder
            try:
                self._supervise(ready)
            finally:
                self._stop_workers()

    def _stop(self) -> None:
        self._stopping = True

    def _supervise(self, ready: Callable[[], object]) -> None:
        serving = False
        while not self._stopping:
            while len(self._workers) < self._settings.workers and self._may_spawn():
                self._workers.append(self._spawn())
            for worker in self._collect_ended():
                reason = worker.start_error or f"It ended with status {worker.process.exitcode}."
                if self._stopping:
                    return
                if not serving:
                    raise CannotStart(worker.start_error or f"A worker did not start. {reason}")
                log.warning("Replacing worker %s. %s", worker.process.pid, reason)
                if not worker.ready:
                    self._next_spawn_at = time.monotonic() + _RETRY_SECONDS
            if not serving and all(worker.ready for worker in self._workers):
                serving = True
                ready()

    def _may_spawn(self) -> bool:
        return time.monotonic() >= self._next_spawn_at

    def _spawn(self) -> _Worker:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        with theirs, _worker_socket(self._listener) as listener:
            child = context.Process(target=self._work, args=(self._settings, listener, theirs))
            child.start()
        return _Worker(child, ours)

    def _collect_ended(self) -> list[_Worker]:
        """Wait a moment for the workers to report, and give those that have ended."""
        if not self._workers:
            time.sleep(_POLL_SECONDS)
        readable = wait([worker.pipe for worker in self._workers], _POLL_SECONDS)
        gone = []
        for worker in [worker for worker in self._workers if worker.pipe in readable]:
            try:
                worker.start_error = worker.pipe.recv()
                worker.ready = worker.start_error is None
            except (EOFError, OSError):
                self._workers.remove(worker)
                self._reap(worker, _STOP_SECONDS)
                gone.append(worker)
        return gone

    def _stop_workers(self) -> None:
        for worker in self._workers:
            worker.pipe.close()
        deadline = time.monotonic() + _STOP_SECONDS
        for worker in self._workers:
            self._reap(worker, max(0, deadline - time.monotonic()))

    @staticmethod
    def _reap(worker: _Worker, timeout: float) -> None:
        worker.pipe.close()
        worker.process.join(timeout)
        worker.process.kill()
        worker.process.join()
        multiprocess.mark_process_dead(worker.process.pid)  # type: ignore[no-untyped-call]


def _worker_socket(listener: socket.socket) -> socket.socket:
    """A worker's socket for the port that `listener` holds."""
    if sys.platform != "linux":
        return listener.dup()
    # Linux deals connections evenly among such sockets. From one queue, one worker takes most.
    own = socket.socket(listener.family, listener.type, listener.proto)
    own.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    own.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
    try:
        own.bind(listener.getsockname())
    except OSError as error:
        own.close()
        raise CannotStart(f"Another program has taken the port: {error.strerror}.") from None
    return own


def on_supervisor_exit(supervisor: Connection, stop: Callable[[], object]) -> None:
    """In a worker: call `stop` when the supervisor closes the pipe, as any exit does."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            supervisor.recv()
        parent = multiprocessing.parent_process()
        if parent is not None and wait([parent.sentinel], _POLL_SECONDS):
            shutil.rmtree(os.environ[SHARED_FOLDER], ignore_errors=True)  # it was killed
        with suppress(RuntimeError):  # the loop has ended already
            stop()

    threading.Thread(target=watch, name="supervisor-watch", daemon=True).start()
