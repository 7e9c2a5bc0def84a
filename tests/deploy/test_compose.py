"""The Dockerfile and docker-compose.yml, as far as they can be checked with no Docker engine."""

import json
import os
import re
import subprocess
import sys

import pytest

from dicehall.settings import Settings
from tests.support.services import ROOT, free_port, require_program
from tests.support.wire import eventually

DOCKERFILE = (ROOT / "Dockerfile").read_text()


def compose_config(**variables):
    program = require_program("docker-compose", package="docker-compose")
    command = [program, "--env-file", os.devnull, "config", "--format", "json"]
    environment = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}
    return subprocess.run(
        command, cwd=ROOT, env=environment | variables, capture_output=True, text=True
    )


@pytest.fixture(scope="module")
def services():
    result = compose_config(POSTGRES_PASSWORD="a/b@c")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)["services"]


def test_there_is_no_built_in_password():
    result = compose_config()
    assert result.returncode != 0
    assert "put POSTGRES_PASSWORD in .env" in result.stderr


def test_only_the_proxy_can_be_reached_and_the_data_is_on_a_volume(services):
    assert [name for name, each in services.items() if "ports" in each] == ["proxy"]
    assert [name for name, each in services.items() if "outside" in each["networks"]] == ["proxy"]
    assert services["postgres"]["volumes"][0]["type"] == "volume"
    assert all("healthcheck" in each or "build" in each for each in services.values())


def test_the_nodes_settings_are_ones_that_the_server_takes(services):
    assert services["node1"]["environment"] == services["node2"]["environment"]
    variables = dict(re.findall(r"(DICEHALL_\w+)=(\S+)", DOCKERFILE))
    variables |= services["node1"]["environment"]
    assert variables.pop("PGPASSWORD") == services["postgres"]["environment"]["POSTGRES_PASSWORD"]
    settings = Settings(
        **{key.removeprefix("DICEHALL_").lower(): v for key, v in variables.items()}
    )
    for node in ("node1", "node2"):
        assert f"server {node}:{settings.port} " in (ROOT / "deploy/nginx.conf").read_text()


def test_the_image_copies_only_what_is_there_and_runs_as_no_root():
    copied = {
        path for line in re.findall(r"^COPY (\w.*) \S+$", DOCKERFILE, re.M) for path in line.split()
    }
    assert copied == set(re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.M))
    assert all((ROOT / path).exists() for path in copied)
    assert re.findall(r"^USER (.*)", DOCKERFILE, re.M) == ["10001"]


async def test_the_images_health_check_tells_a_serving_node_from_none(server):
    _, *arguments = json.loads(re.search(r'CMD (\["python".*)', DOCKERFILE)[1])

    async def status(port):
        environment = {**os.environ, "DICEHALL_PORT": str(port)}
        command = [sys.executable, *arguments]
        with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as probe:
            await eventually(lambda: probe.poll() is not None)
            return probe.returncode

    assert (await status(server.port), await status(free_port())) == (0, 1)
