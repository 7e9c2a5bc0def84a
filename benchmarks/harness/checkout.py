"""Another commit of Dicehall, unpacked so that it runs on today's dependencies."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

from benchmarks.harness.machine import CannotMeasure


def unpack(repository: Path, commit: str, folder: Path) -> dict[str, str]:
    """Write the commit's files into a new folder. Gives the environment that imports from it."""
    git = ["git", "-C", str(repository), "archive", "--end-of-options", commit]
    archive = subprocess.run(git, capture_output=True)
    if archive.returncode:
        raise CannotMeasure(f"Git cannot read {commit!r}: {archive.stderr.decode().strip()}")
    folder.mkdir()
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    project = tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    env = {"PYTHONPATH": os.pathsep.join(str((folder / each).parent) for each in packages)}
    if not imported_from(env).is_relative_to(folder):
        raise CannotMeasure(f"Python imports the installed Dicehall, and not that of {commit}.")
    return env


def imported_from(env: dict[str, str]) -> Path:
    command = [sys.executable, "-c", "import dicehall; print(dicehall.__file__)"]
    return Path(subprocess.check_output(command, env=os.environ | env, text=True).strip())
