"""The wheel works by itself, far from the checkout."""

import os
import subprocess
import sys
import sysconfig
import zipfile
from contextlib import suppress

import httpx

from tests.support.services import ROOT, free_port
from tests.support.wire import Site, eventually, play_out


async def test_a_built_wheel_migrates_and_serves_the_api_and_the_pages(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    # -S leaves out the editable install's paths, so only the wheel can supply our packages.
    paths = os.pathsep.join([str(tmp_path / "site"), sysconfig.get_path("purelib")])
    site = Site(free_port())
    command = [sys.executable, "-S", "-m", "dicehall", "serve", "--port", str(site.port)]
    process = subprocess.Popen(command, cwd=tmp_path, env={**os.environ, "PYTHONPATH": paths})

    async def healthy():
        assert process.poll() is None
        with suppress(httpx.TransportError):
            return (await site.http.get("/healthz")).is_success

    try:
        await eventually(healthy, 90)
        ada = await site.guest()
        match = await ada.create("farkle", [{"kind": "bot", "level": "master"}])
        assert (await play_out(match["id"], ada))["status"] == "finished"
        assert "<title>" in (await site.http.get("/")).text
        assert (
            await site.nobody.post(
                "/v1/games/farkle/advice", {"objective": "win", "totals": [0, 0]}
            )
        )["value"] > 0.5
        assert (tmp_path / "dicehall.db").exists()
    finally:
        process.kill()
        process.wait()
        await site.hang_up()
