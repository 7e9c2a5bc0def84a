import pytest

from tests.support.deals import SECRET
from tests.support.servers import FixedChance


@pytest.fixture
async def server(serve):
    return await serve(FixedChance(SECRET))
