"""A game's options, as a request gives them."""

from typing import Any

from pydantic import ValidationError

from dicehall.games.base import Game, Options
from dicehall.wire import invalid


def parse_options(game: Game[Any, Any], given: dict[str, Any] | None) -> Options:
    """The options with their defaults filled in, or `InvalidRequest`."""
    try:
        options: Options = game.options.model_validate(given or {})
    except ValidationError as error:
        raise invalid(error, "options") from None
    return options
