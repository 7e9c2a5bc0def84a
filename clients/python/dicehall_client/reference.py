"""The SDK's reference, written as Markdown from its own signatures and docstrings."""

import ast
import inspect
import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from dicehall_client import exports, models
from dicehall_client.calls import Calls
from dicehall_client.client import Client

_INTRODUCTION = """\
# The Python SDK's reference

`dicehall-client reference`, or `dicehall reference`, makes this page from the SDK's source.
`BlockingClient` has the same calls as `Client`, without `async`.

<!-- fmt:off -->"""

_Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_SHOWN_DECORATORS = ("property", "classmethod", "staticmethod")
_WIDTH = 100


def markdown() -> str:
    """The whole reference: the calls, the package's other names, and every model."""
    groups = {name: type(part) for name, part in vars(Client()).items() if isinstance(part, Calls)}
    parts = [_INTRODUCTION, "## Calls", _section("client", _class(Client))]
    parts += [_section(f"client.{name}", _class(group)) for name, group in sorted(groups.items())]

    names: dict[str, list[str]] = {}
    for name in exports.__all__:
        if name != Client.__name__ and not _home(name).startswith(models.__name__):
            names.setdefault(_home(name), []).append(name)
    parts.append("## Bots, feeds and errors")
    parts += [_section(module, _module(module, wanted)) for module, wanted in sorted(names.items())]

    parts.append("## Models")
    for found in iter_modules(models.__path__, f"{models.__name__}."):
        parts.append(_section(found.name, _module(found.name)))
    return "\n\n".join(parts) + "\n"


def _section(heading: str, lines: Iterator[str]) -> str:
    code = re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in lines)).strip()
    return f"### `{heading}`\n\n```python\n{code}\n```"


@cache
def _statements(module: str) -> list[ast.stmt]:
    return ast.parse(inspect.getsource(import_module(module))).body


def _home(name: str) -> str:
    """The module that an exported name is imported from."""
    imports = (each for each in _statements(exports.__name__) if isinstance(each, ast.ImportFrom))
    return next(str(each.module) for each in imports if name in {n.name for n in each.names})


def _class(group: type) -> Iterator[str]:
    """A class's own members, and those that it inherits."""
    for base in group.__mro__:
        if base not in (Calls, object):
            for node in _statements(base.__module__):
                if isinstance(node, ast.ClassDef) and node.name == base.__name__:
                    members = [n for n in node.body if base is Client or _name(n) != "__init__"]
                    yield from _members(members)


def _module(module: str, wanted: list[str] | None = None) -> Iterator[str]:
    return _members(_statements(module), wanted=wanted)


def _name(node: ast.stmt) -> str | None:
    match node:
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
            return name
        case ast.AnnAssign(target=ast.Name(name)) | ast.Assign(targets=[ast.Name(name)]):
            return name
    return None


def _members(
    body: list[ast.stmt], depth: int = 0, wanted: list[str] | None = None
) -> Iterator[str]:
    """The public definitions among these statements, each with the docstring that follows it."""
    indent, shown = "    " * depth, wanted is None
    for node in body:
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            if shown:
                yield from _docstring(str(node.value.value), indent)
            continue
        name = _name(node) or "_"
        public = name == "__init__" or not (name[0] == "_" or name.isupper())
        shown = public and name != "model_config" and (wanted is None or name in wanted)
        if shown and isinstance(node, _Definition):
            yield from _definition(node, depth)
        elif shown:
            yield indent + re.sub(r"[Ff]ield\(default_factory=(\w+)\)", r"\1()", ast.unparse(node))


def _definition(node: _Definition, depth: int) -> Iterator[str]:
    indent = "    " * depth
    yield ""
    for decorator in map(ast.unparse, node.decorator_list):
        if decorator in _SHOWN_DECORATORS or decorator.startswith("dataclass"):
            yield f"{indent}@{decorator}"
    if isinstance(node, ast.ClassDef):
        bases = ", ".join(base for base in map(ast.unparse, node.bases) if base[0] != "_")
        head = f"class {node.name}({bases}):" if bases else f"class {node.name}:"
        inside = list(_members(node.body, depth + 1))
    else:
        head = _signature(node, indent)
        inside = list(_docstring(ast.get_docstring(node) or "", indent + "    "))
    yield indent + head + ("" if inside else " ...")
    yield from inside
    yield ""


def _signature(node: ast.FunctionDef | ast.AsyncFunctionDef, indent: str) -> str:
    """On one line if it fits, and otherwise with a line for each parameter."""
    start = f"{'async ' * isinstance(node, ast.AsyncFunctionDef)}def {node.name}("
    end = f") -> {ast.unparse(node.returns)}:" if node.returns else "):"
    parameters = [each for each in _parameters(node.args) if each not in ("self", "cls")]
    if len(indent + (line := start + ", ".join(parameters) + end)) <= _WIDTH:
        return line
    return start + "".join(f"\n{indent}    {each}," for each in parameters) + f"\n{indent}{end}"


def _parameters(arguments: ast.arguments) -> Iterator[str]:
    def written(name: ast.arg, default: ast.expr | None) -> str:
        return ast.unparse(name) + (f" = {ast.unparse(default)}" if default else "")

    positional = [*arguments.posonlyargs, *arguments.args]
    defaults = [*[None] * (len(positional) - len(arguments.defaults)), *arguments.defaults]
    for count, (name, default) in enumerate(zip(positional, defaults, strict=True), 1):
        yield written(name, default)
        if count == len(arguments.posonlyargs):
            yield "/"
    if arguments.vararg or arguments.kwonlyargs:
        yield "*" + (ast.unparse(arguments.vararg) if arguments.vararg else "")
    yield from map(written, arguments.kwonlyargs, arguments.kw_defaults)
    if arguments.kwarg:
        yield f"**{ast.unparse(arguments.kwarg)}"


def _docstring(text: str, indent: str) -> Iterator[str]:
    if text:
        yield from (indent + line for line in f'"""{inspect.cleandoc(text)}"""'.splitlines())
