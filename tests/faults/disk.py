"""A folder that loses, at a power cut, whatever was written to its files and not synced."""

import os
import shutil
import struct
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import pytest

from tests.support.services import require_program

_HEAD = struct.Struct("=3q")


class Disk:
    """It watches the programs that are started with `environment`."""

    def __init__(self, owner=None):
        library = _library()
        self._root = Path(tempfile.mkdtemp(prefix="dicehall-disk-")).resolve()
        self.files, self._undo = self._root / "files", self._root / "undo"
        for folder in (self._root, self.files, self._undo):
            folder.mkdir(exist_ok=True)
            if owner:
                shutil.chown(folder, owner)
        (preload := self._root / "power_cut.so").write_bytes(library)
        self.environment = {"LD_PRELOAD": str(preload), "POWER_CUT_DISK": str(self._root)}

    def lose_unsynced(self):
        """Call it once every writer is dead."""
        for log in list(self._undo.glob("*.log")):
            link, records = log.with_suffix(""), list(_records(log.read_bytes()))
            if records and link.exists():
                with link.open("r+b", buffering=0) as file:
                    for size, offset, old in reversed(records):
                        os.pwrite(file.fileno(), old, offset)
                        file.truncate(size)
            link.unlink(missing_ok=True)
            log.unlink()

    def close(self):
        shutil.rmtree(self._root)


def _records(log):
    """The last may be cut short, in which case its write had not begun."""
    at = 0
    while at + _HEAD.size <= len(log):
        size, offset, count = _HEAD.unpack_from(log, at)
        at += _HEAD.size + count
        if at <= len(log):
            yield size, offset, log[at - count : at]


@cache
def _library():
    if sys.platform != "linux":
        pytest.skip("the fault test needs Linux")
    compiler, source = require_program("cc", package="gcc"), Path(__file__).with_name("power_cut.c")
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder, "power_cut.so")
        subprocess.run([compiler, "-shared", "-fPIC", "-o", built, source, "-ldl"], check=True)
        return built.read_bytes()
