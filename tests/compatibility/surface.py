"""The names that programs and scripts use, and what may be passed to each.

A surface maps each name to None, or to a signature if it can be called.
"""

import importlib
import inspect
import json
import pkgutil
import subprocess
from pathlib import Path

import typer
from pydantic import BaseModel

import dicehall_client
import dicehall_client.models
import dicehall_web
from dicehall import cli
from dicehall.settings import Settings
from dicehall_client.calls import Calls
from dicehall_client.live import Live

_JAVASCRIPT = """
const sdk = await import(process.argv[1]);
const members = (name) => Object.getOwnPropertyNames(sdk[name].prototype ?? {})
  .filter((member) => member !== "constructor").map((member) => `${name}.${member}`);
console.log(JSON.stringify(Object.keys(sdk).flatMap((name) => [name, ...members(name)])));
"""


def surface():
    found = dict(_commands("dicehall", typer.main.get_command(cli.build())))
    found |= {f"DICEHALL_{name.upper()}": None for name in Settings.model_fields}
    found |= {f"python {name}": signature for name, signature in _python()}
    found |= {f"javascript {name}": None for name in _javascript()}
    return dict(sorted(found.items()))


def surface_breaks(old, new):
    found = []
    for name, before in old.items():
        if name not in new:
            found.append(f"{name}: is gone")
        elif (before is None) != (new[name] is None):
            found.append(f"{name}: is another kind of thing")
        elif before is not None:
            found += (f"{name}: {each}" for each in _signature_breaks(before, new[name]))
    return found


def _signature_breaks(old, new):
    if old["async"] != new["async"]:
        yield "is awaited differently"
    if new["positional"][: len(old["positional"])] != old["positional"]:
        yield "takes other arguments by position"
    for name, default in old["defaults"].items():
        if name not in new["defaults"]:
            yield f"{name} is gone"
        elif default not in (_REQUIRED, new["defaults"][name]):
            yield f"{name} has lost its default, {default}"
    for name, default in new["defaults"].items():
        if default == _REQUIRED and name not in old["defaults"]:
            yield f"now needs {name}"


_REQUIRED = "required"


def _default(value):
    return repr(value) if isinstance(value, str | int | float | None) else "optional"


def signature_of(function):
    parameters = inspect.signature(function).parameters.values()
    named = [each for each in parameters if each.name not in ("self", "cls")]
    variadic = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    return {
        "async": inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function),
        "positional": [each.name for each in named if each.kind <= each.POSITIONAL_OR_KEYWORD],
        "defaults": {
            variadic.get(each.kind, each.name): _REQUIRED
            if each.default is each.empty and each.kind not in variadic
            else _default(each.default)
            for each in named
        },
    }


def _commands(name, command):
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    # Nobody types an argument's name, so only its place counts.
    places = {each.name: f"argument {place}" for place, each in enumerate(arguments, 1)}
    defaults = {
        flag: _REQUIRED if each.required else _default(each.default)
        for each in command.params
        for flag in ([places[each.name]] if each in arguments else each.opts + each.secondary_opts)
    }
    yield name, {"async": False, "positional": list(places.values()), "defaults": defaults}
    for part, subcommand in getattr(command, "commands", {}).items():
        yield from _commands(f"{name} {part}", subcommand)


def _python():
    for name in dicehall_client.__all__:
        yield from _members(name, getattr(dicehall_client, name))
    for name, part in vars(dicehall_client.Client()).items():
        if isinstance(part, Calls | Live):
            yield from (
                each for each in _members(f"Client.{name}", type(part)) if "__" not in each[0]
            )
    for found in pkgutil.iter_modules(dicehall_client.models.__path__):
        module = importlib.import_module(f"dicehall_client.models.{found.name}")
        for name, model in inspect.getmembers(module, inspect.isclass):
            if model.__module__ == module.__name__ and not name.startswith("_"):
                yield from _members(f"models.{found.name}.{name}", model)


def _members(name, thing):
    yield name, signature_of(thing) if inspect.isfunction(thing) else None
    if not inspect.isclass(thing):
        return
    if issubclass(thing, BaseModel):
        yield from ((f"{name}.{field}", None) for field in thing.model_fields)
    ours = [each for each in thing.__mro__ if each.__module__.startswith("dicehall_client")]
    own = {member for each in ours for member in vars(each)} - set(dir(BaseModel)) | {"__init__"}
    for member in sorted(own):
        value = getattr(thing, member, None)
        if member == "__init__" and getattr(value, "__module__", "").startswith("dicehall_client"):
            yield f"{name}.{member}", signature_of(value)
        elif not member.startswith("_"):
            yield f"{name}.{member}", signature_of(value) if inspect.isroutine(value) else None


def _javascript():
    module = (Path(dicehall_web.__file__).parent / "sdk/dicehall.mjs").as_uri()
    command = ["node", "--input-type=module", "--eval", _JAVASCRIPT, module]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
