import asyncio
import logging
from contextlib import closing

import pytest

from dicehall.bus.redis import RedisBus
from dicehall.ids import new_id
from tests.support.cluster import Cluster


class Node(RedisBus):
    """A bus that keeps what it hears."""

    def __init__(self, url):
        super().__init__(url)
        self.heard = []
        self.listen("note", lambda message: self.heard.append(message["text"]))

    def say(self, text, channel):
        self.tell_others("note", {"text": text}, channel)

    async def hear(self, *channels):
        for channel in channels:
            self.follow(channel)
        for channel in channels:
            await self.in_effect(channel)


@pytest.fixture(scope="session")
def cluster():
    """Shared. A test that harms it leaves it whole again."""
    with closing(Cluster()) as servers:
        yield servers


@pytest.fixture
def service():
    return new_id()


@pytest.fixture
async def join(service, caplog, monkeypatch):
    """`await join(url)` starts one more node's bus. It must log no error."""
    monkeypatch.setattr("dicehall.bus.redis._WAIT_SECONDS", 60)
    monkeypatch.setattr("dicehall.bus.redis.BEAT_SECONDS", 0.1)
    monkeypatch.setattr("dicehall.bus.counters._TIMEOUT", 60)
    nodes = []

    async def start(url, service=service):
        nodes.append(Node(url))
        await nodes[-1].start(service)
        return nodes[-1]

    yield start
    await asyncio.gather(*(node.close() for node in nodes))
    assert [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []
