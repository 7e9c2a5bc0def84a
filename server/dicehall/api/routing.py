"""How a route is declared. The same declaration serves it and documents it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeVar, get_type_hints

from pydantic import BaseModel

from dicehall.errors import Problem
from dicehall.wire import MAX_BODY

Handler = Callable[..., Awaitable[Any]]
H = TypeVar("H", bound=Handler)

RouteAccess = Literal["public", "read", "play", "organise", "login"]


@dataclass(frozen=True)
class Operation:
    """One method on one path.

    The handler takes a `Call`, then by keyword each parameter of the path, and `body` and `query`
    if it annotates them with models (`body: bytes` gets the raw bytes). Its name is the
    operation's id, and its docstring the description. It returns JSON data, a model, a `Response`,
    or None for 204.
    """

    method: str
    path: str
    handler: Handler
    tag: str
    access: RouteAccess
    answer: type[BaseModel] | None = None
    status: int = 200
    errors: Sequence[type[Problem]] = ()
    """The refusals particular to this operation, besides those that any request can get."""
    creates: bool = False
    """It honours `Idempotency-Key`, by making its answer inside `Call.create`."""
    issues_token: bool = False
    """Its answer has a `token`, from `Call.new_token`."""
    media: Sequence[str] = ()
    """The types other than JSON that it can answer with."""
    max_body: int = MAX_BODY
    guards_itself: bool = False
    """The service checks the token's scope and counts the request against a limit of its own."""
    moderators: bool = False
    """Only the hall's moderators may call it."""

    @cached_property
    def body(self) -> Any:
        return get_type_hints(self.handler).get("body")

    @cached_property
    def query(self) -> type[BaseModel] | None:
        return get_type_hints(self.handler).get("query")


def described(name: str, about: str, body: type[BaseModel] | None = None) -> Callable[[H], H]:
    """Give a handler that is made for one game its operation's id, description and body."""

    def describe(handler: H) -> H:
        handler.__name__, handler.__doc__ = name, about
        if body is not None:
            handler.__annotations__["body"] = body
        return handler

    return describe


class Routes:
    """The operations of one module, under one heading of the reference."""

    def __init__(self, tag: str) -> None:
        self.tag = tag
        self.operations: list[Operation] = []

    def add(
        self,
        method: str,
        path: str,
        access: RouteAccess,
        answer: type[BaseModel] | None = None,
        **options: Any,
    ) -> Callable[[H], H]:
        if answer is None and not options.get("media"):
            options.setdefault("status", 204)

        def declare(handler: H) -> H:
            operation = Operation(method, path, handler, self.tag, access, answer, **options)
            self.operations.append(operation)
            return handler

        return declare

    def get(
        self, path: str, access: RouteAccess, answer: type[BaseModel] | None = None, **options: Any
    ) -> Callable[[H], H]:
        return self.add("GET", path, access, answer, **options)

    def post(
        self, path: str, access: RouteAccess, answer: type[BaseModel] | None = None, **options: Any
    ) -> Callable[[H], H]:
        return self.add("POST", path, access, answer, **options)

    def put(
        self, path: str, access: RouteAccess, answer: type[BaseModel] | None = None, **options: Any
    ) -> Callable[[H], H]:
        return self.add("PUT", path, access, answer, **options)

    def patch(
        self, path: str, access: RouteAccess, answer: type[BaseModel] | None = None, **options: Any
    ) -> Callable[[H], H]:
        return self.add("PATCH", path, access, answer, **options)

    def delete(
        self, path: str, access: RouteAccess, answer: type[BaseModel] | None = None, **options: Any
    ) -> Callable[[H], H]:
        return self.add("DELETE", path, access, answer, **options)
