import pytest

from dicehall.games import GAMES
from dicehall.pairing import FORMATS
from tests.clients.python.conftest import own_folders, player, terminal  # noqa: F401
from tests.extension.format import WinnerStays
from tests.extension.game import FOUR_SQUARE
from tests.web.conftest import visit  # noqa: F401


@pytest.fixture
async def server(serve, register):
    """Registering the two is all that is done to the project."""
    register(GAMES, FOUR_SQUARE)
    register(FORMATS, WinnerStays)
    return await serve()
