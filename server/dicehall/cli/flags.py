"""Flags that come from the registered games, and the checking of what they are given."""

import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from inspect import Parameter, signature
from typing import Annotated, Any, Literal, TypeVar

import typer
from pydantic import BaseModel, ValidationError

from dicehall.games import GAMES
from dicehall.games.base import Game, Json, Options
from dicehall.games.strategy import Flag

M = TypeVar("M", bound=BaseModel)

_RULE = "rule_"  # keeps a game's options apart from the command's own parameters
_PRESET = "preset"


def with_parameters(
    command: Callable[..., None], parameters: Iterable[Parameter]
) -> Callable[..., None]:
    """The command, with these parameters in place of its `**flags` and of any of the same name."""

    def run(**given: Any) -> None:
        command(**given)

    own = signature(command).parameters.values()
    merged = {
        each.name: each.replace(kind=Parameter.KEYWORD_ONLY)
        for each in (*own, *parameters)
        if each.kind is not Parameter.VAR_KEYWORD
    }
    run.__doc__ = command.__doc__
    run.__signature__ = signature(command).replace(parameters=list(merged.values()))  # type: ignore[attr-defined]
    run.__annotations__ = {name: each.annotation for name, each in merged.items()}
    return run


def game_parameter(default: object = Parameter.empty) -> Parameter:
    ids: Any = Literal[tuple(GAMES)]
    return _parameter("game", ids, typer.Argument(help="Which game."), default)


def flag_parameters(flags: Iterable[Flag]) -> list[Parameter]:
    return [
        _parameter(name, kind, typer.Option(help=about, metavar=metavar), default)
        for name, kind, default, about, metavar, _ in flags
    ]


def rule_parameters(games: Iterable[Game[Any, Any]]) -> list[Parameter]:
    """A flag for each option of these games. `house_rules` reads their values."""
    found: dict[str, Parameter] = {}
    for game in games:
        helps = {name: _rule_help(field) for name, (_, field) in _rule_fields(game).items()}
        if game.presets:
            names = ", ".join(preset.id for preset in game.presets)
            helps = {_PRESET: f"Rules to start from. One of {names}.", **helps}
        for name, about in helps.items():
            option = typer.Option(
                _spelled(name),
                help=about,
                metavar="VALUE",
                rich_help_panel=f"{game.name}'s house rules",
            )
            found.setdefault(name, _parameter(_RULE + name, str | None, option, None))
    return list(found.values())


def _rule_fields(game: Game[Any, Any]) -> dict[str, tuple[tuple[str, ...], Json]]:
    """By its flag's name, the path and the schema of each option and of each field within one."""
    fields: dict[str, tuple[tuple[str, ...], Json]] = {}
    for name, field in game.options.model_json_schema().get("properties", {}).items():
        fields[name] = (name,), field
        for inner, part in field.get("properties", {}).items():
            fields[f"{name}_{inner}"] = (name, inner), part
    return fields


def given_rules(flags: Json) -> dict[str, str]:
    return {
        name.removeprefix(_RULE): value
        for name, value in flags.items()
        if name.startswith(_RULE) and value is not None
    }


def house_rules(game: Game[Any, Any], flags: Json) -> Options:
    rules, fields = given_rules(flags), _rule_fields(game)
    chosen = _preset_options(game, rules.pop(_PRESET, None))
    for name in sorted(rules):
        if name not in fields:
            games = [other.name for other in GAMES.values() if name in _rule_fields(other)]
            raise typer.BadParameter(f"{_spelled(name)} is for {' and '.join(games)}.")
        (option, *inner), value = fields[name][0], _value(rules[name])
        if not inner:
            chosen[option] = value
        elif isinstance(others := chosen.get(option, {}), dict):
            chosen[option] = {**others, inner[0]: value}
    options: Options = validated(game.options, chosen)
    return options


def _preset_options(game: Game[Any, Any], name: str | None) -> Json:
    presets = {preset.id: preset.options for preset in game.presets}
    if name is not None and name not in presets:
        known = ", ".join(presets) or "none"
        raise typer.BadParameter(f"{game.name} has no such preset. It has: {known}.")
    return {} if name is None else dict(presets[name])


def validated(model: type[M], fields: Json, flags: Sequence[Flag] = ()) -> M:
    """The model, or a usage error that names the flag at fault."""
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        field = "_".join(part for part in fault["loc"] if isinstance(part, str))
        filling = " or ".join(_spelled(flag.name) for flag in flags if flag.field == field)
        hint = "DICE" if field == "dice" else filling or _spelled(field)
        raise typer.BadParameter(fault["msg"], param_hint=hint if field else None) from None


def _parameter(name: str, kind: Any, info: Any, default: object) -> Parameter:
    annotation = Annotated[kind, info]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def _spelled(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _rule_help(field: Json) -> str:
    sentences = [field.get("description", "")]
    if "enum" in field:
        sentences.append(f"One of {', '.join(map(str, field['enum']))}.")
    if "properties" in field:
        sentences.append("A JSON object, or use the flag of each field.")
    elif field.get("default") is not None:
        sentences.append(f"By default {field['default']}.")
    return " ".join(sentences)


def _value(text: str) -> object:
    """A whole number or any other JSON, or else the text itself."""
    for read in (int, json.loads):
        with suppress(ValueError):
            return read(text)
    return text
