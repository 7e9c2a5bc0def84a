"""Run an operator's command in this process, and read a node's metrics."""

import asyncio

import pytest
from prometheus_client.parser import text_string_to_metric_families
from typer.testing import CliRunner

from dicehall.cli import build
from dicehall.errors import CannotStart


async def command(*arguments):
    """The output of a command that must succeed. It runs in a thread, beside any test server."""
    arguments = [str(each) for each in arguments]
    result = await asyncio.to_thread(CliRunner().invoke, build(), arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


async def refused_command(*arguments):
    """The one line with which a command refuses to run."""
    with pytest.raises(CannotStart) as refusal:
        await command(*arguments)
    assert "\n" not in str(refusal.value)
    return str(refusal.value)


async def scrape(site):
    """Each sample's value, summed over its labels."""
    answer = await site.nobody.request("GET", "/metrics")
    assert answer.headers["content-type"].startswith("text/plain")
    values = {}
    for family in text_string_to_metric_families(answer.text):
        for sample in family.samples:
            values[sample.name] = values.get(sample.name, 0) + sample.value
    return values
