import asyncio

import pytest
import typer
from typer.testing import CliRunner

from dicehall_client import cli


@pytest.fixture(scope="module")
def app():
    cli.register(app := typer.Typer())
    return app


@pytest.fixture
def run(app, server):
    async def run(*words, stdin="", status=0, **variables):
        variables = {"DICEHALL_SERVER": server.url, **variables}
        result = await asyncio.to_thread(
            CliRunner().invoke, app, words, input=stdin, env=variables, catch_exceptions=False
        )
        assert result.exit_code == status, result.output
        return result.output

    return run
