import pytest

from tests.support.receivers import LOOPBACK, listen  # noqa: F401


@pytest.fixture
async def server(serve):
    return await serve(webhook_networks=LOOPBACK)
