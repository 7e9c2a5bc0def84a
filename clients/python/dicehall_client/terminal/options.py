"""A game's options as the fields of a form, built from the server's schema."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from dicehall_client.calls.games import GameCalls
from dicehall_client.errors import InvalidRequest
from dicehall_client.models.base import Json
from dicehall_client.models.games import Game, NamedRules, Rules
from dicehall_client.schemas import SchemaField, leaves_of, nested
from dicehall_client.terminal.forms import Answers, Field, Refusal

_MOST_DIGITS = 9


def playing(game: Game) -> Callable[[Answers], bool]:
    """The condition of a field that belongs to one game."""
    return lambda answers: answers["game"] == game.id


def option_fields(game: Game, sets: Sequence[NamedRules]) -> list[Field]:
    """A choice among the sets, and then every option. They start as the first set has them."""
    options = _askable(game)
    fillings = [{_name(game, it): _answer(it, rules.options) for it in options} for rules in sets]
    fields = [
        Field(
            _name(game, option),
            option.title,
            {option.label(value): value for value in option.choices},
            _answer(option, sets[0].options if sets else {}),
            placeholder=option.label(None) if option.nullable else "",
            when=_in_use(game, option),
            optional=option.nullable,
            about=option.description,
        )
        for option in options
    ]
    if not sets:
        return fields
    choices: dict[str, int] = {}
    for number, rules in enumerate(sets):
        choices[f"{rules.name} ({number + 1})" if rules.name in choices else rules.name] = number
    start = Field(
        f"rules of {game.id}", "Start from", choices, when=playing(game), fills=fillings.__getitem__
    )
    return [start, *fields]


async def checked_rules(games: GameCalls, game: Game, answers: Answers) -> Rules:
    """The rules that the answers make, or a refusal that points at the option at fault."""
    used = [option for option in _askable(game) if _in_use(game, option)(answers)]
    options = nested({option.name: _value(game, option, answers) for option in used})
    try:
        return await games.rules(game.id, options)
    except InvalidRequest as error:
        fault = re.match(r"options\.([\w.]+): (.+?)(; options\b|$)", error.detail)
        for option in used:
            if fault and option.name == fault[1]:
                text = re.sub("^Input ", "It ", fault[2])
                raise Refusal(f"{option.title}: {text}", _name(game, option)) from None
        raise


def _askable(game: Game) -> list[SchemaField]:
    """The options that a form can ask for. Any other keeps its default."""
    return [each for each in leaves_of(game.options) if each.choices or each.type == "integer"]


def _name(game: Game, option: SchemaField) -> str:
    return f"{game.id}.{option.name}"


def _in_use(game: Game, option: SchemaField) -> Callable[[Answers], bool]:
    replacement = f"{game.id}.{option.unused_with}"
    return lambda answers: playing(game)(answers) and answers.get(replacement) in (None, "")


def _answer(option: SchemaField, chosen: Json) -> Any:
    value = option.value_in(chosen)
    return value if option.choices else "" if value is None else str(value)


def _value(game: Game, option: SchemaField, answers: Answers) -> Any:
    answer = answers[_name(game, option)]
    if option.choices:
        return answer
    number = answer.replace(",", "").replace(" ", "")
    if option.nullable and not number:
        return None
    if not number.removeprefix("-").isdecimal() or len(number) > _MOST_DIGITS:
        example = "" if option.default is None else f", such as {option.default}"
        text = f"The {option.title.lower()} must be a whole number{example}."
        raise Refusal(text, _name(game, option))
    return int(number)
