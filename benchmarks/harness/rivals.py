"""The rivals' packages, and a Node that is new enough for them. Both are installed on demand."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from benchmarks.harness.machine import CannotMeasure

ROOT = Path(__file__).parents[2]
RIVALS = ROOT / "benchmarks/rivals"
_TOOLS = ROOT / ".tools"
_FROM_CONDA = _TOOLS / "node22"
_FROM_NPM = _TOOLS / "node22-npm"


def node_version(node: str) -> str:
    return subprocess.run([node, "--version"], capture_output=True, text=True).stdout.strip()[1:]


def find_node(major: int) -> str | None:
    own = [_FROM_CONDA / "bin/node", _FROM_NPM / "node_modules/node/bin/node"]
    for node in filter(None, map(shutil.which, [*map(str, own), "node"])):
        if int(node_version(node).partition(".")[0] or 0) >= major:
            return node
    return None


@cache
def node(major: int) -> str:
    """A Node of at least this version, up to 22."""
    installers = [
        ["micromamba", "create", "-qy", "-p", str(_FROM_CONDA), "-c", "conda-forge", "nodejs=22"],
        # This package fetches its platform's binary in an install script.
        ["npm", "install", "--prefix", str(_FROM_NPM), "--ignore-scripts=false", "node@22"],
    ]
    for installer in installers:
        if find_node(major) is None and shutil.which(installer[0]):
            print(f"Installing Node 22 in {_TOOLS}, with {installer[0]}.", file=sys.stderr)
            subprocess.run(installer, stdout=sys.stderr)
    if found := find_node(major):
        return found
    raise CannotMeasure(
        f"This needs Node {major} or later, and neither micromamba nor npm could install it. "
        "Install it from https://nodejs.org, and put it first on the PATH."
    )


@cache
def install() -> None:
    stamp = RIVALS / "node_modules/.installed"
    wanted = hashlib.sha256((RIVALS / "package-lock.json").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    path = os.pathsep.join([str(Path(node(22)).parent), os.environ["PATH"]])
    npm = shutil.which("npm", path=path)
    print("Installing boardgame.io and Colyseus.", file=sys.stderr)
    env = {**os.environ, "PATH": path}
    if not npm or subprocess.run([npm, "ci"], cwd=RIVALS, env=env, stdout=sys.stderr).returncode:
        raise CannotMeasure(
            f"`npm ci` failed in {RIVALS}. `--only dicehall` measures without the rivals."
        )
    stamp.write_text(wanted)


def version(package: str) -> str:
    return str(json.loads((RIVALS / "package.json").read_text())["dependencies"][package])
