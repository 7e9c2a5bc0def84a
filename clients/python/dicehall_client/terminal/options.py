"""A game's options as the fields of a form, built from the server's schema."""

from collections.abc import Callable
from typing import Any

from dicehall_client.models.base import Json
from dicehall_client.models.games import Game
from dicehall_client.schemas import SchemaField, fields_of
from dicehall_client.terminal.forms import Answers, Field, Refusal

_MOST_DIGITS = 9


def playing(game: Game) -> Callable[[Answers], bool]:
    """The condition of a field that belongs to one game."""
    return lambda answers: answers["game"] == game.id


def option_fields(game: Game) -> list[Field]:
    return [
        Field(
            f"{game.id}.{option.name}",
            option.title,
            {option.label(value): value for value in option.choices},
            "" if option.default is None else option.default,
            placeholder=option.label(None) if option.nullable else "",
            when=playing(game),
        )
        for option in _askable(game)
    ]


def read_options(game: Game, answers: Answers) -> Json:
    return {
        option.name: _value(option, answers[f"{game.id}.{option.name}"])
        for option in _askable(game)
    }


def _askable(game: Game) -> list[SchemaField]:
    """The options that a form can ask for. Any other keeps its default."""
    return [each for each in fields_of(game.options) if each.choices or each.type == "integer"]


def _value(option: SchemaField, answer: Any) -> Any:
    if option.choices:
        return answer
    number = answer.replace(",", "").replace(" ", "")
    if option.nullable and not number:
        return None
    if not number.removeprefix("-").isdecimal() or len(number) > _MOST_DIGITS:
        example = "" if option.default is None else f", such as {option.default}"
        raise Refusal(f"The {option.title.lower()} must be a whole number{example}.")
    return int(number)
