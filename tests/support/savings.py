"""Costs that thousands of tests would each pay, though they test nothing by it."""

import os
import shutil
import tempfile
from functools import lru_cache
from pathlib import Path

import typer.testing
from sqlalchemy import Engine, event

_MEMORY = Path("/dev/shm")
_ROOM_NEEDED = 8 * 2**30


def keep_scratch_files_in_memory():
    """Every write and sync is still made, and outlives a killed process, but waits for no disk."""
    if "TMPDIR" in os.environ or not os.access(_MEMORY, os.W_OK) or not hasattr(os, "ST_NOEXEC"):
        return
    runs_programs = not os.statvfs(_MEMORY).f_flag & os.ST_NOEXEC
    if runs_programs and shutil.disk_usage(_MEMORY).free >= _ROOM_NEEDED:
        os.environ["TMPDIR"] = tempfile.tempdir = str(_MEMORY)


class _CompiledStatements(dict):
    """SQLAlchemy's keys begin with an engine's own dialect, of which only the kind matters here."""

    def get(self, key):
        return super().get(self._shared(key))

    def __setitem__(self, key, compiled):
        if len(self) >= 5000:
            self.clear()
        super().__setitem__(self._shared(key), compiled)

    @staticmethod
    def _shared(key):
        dialect, *statement = key
        return type(dialect), dialect.server_version_info, *statement


def share_compiled_statements():
    """Each node has engines of its own, which would compile every statement afresh."""
    compiled = _CompiledStatements()
    event.listen(Engine, "engine_connect", lambda it: it.execution_options(compiled_cache=compiled))


def share_command_trees():
    """Typer's test runner would inspect every command of an application on each call."""
    typer.testing._get_command = lru_cache(maxsize=16)(typer.testing._get_command)
