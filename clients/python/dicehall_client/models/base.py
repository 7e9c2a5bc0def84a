"""What all models share."""

from typing import Any, Self, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic.functional_validators import ModelWrapValidatorHandler

from dicehall_client.errors import BadAnswer

Json = dict[str, Any]
T = TypeVar("T")


class Model(BaseModel):
    """Unknown fields are kept, and enumerations are plain strings."""

    model_config = ConfigDict(extra="allow", frozen=True, defer_build=True)

    @classmethod
    def read(cls, answer: object) -> Self:
        """Parse something that the server sent."""
        try:
            return cls.model_validate(answer)
        except ValidationError as error:
            fault = error.errors()[0]
            field = ".".join(map(str, (cls.__name__, *fault["loc"])))
            raise BadAnswer(
                f"The server's answer is unreadable: {field}: {fault['msg']}."
            ) from error


class OpenModel(Model):
    """Its fields depend on a game or a type that may be newer than this SDK.

    If a familiar field comes in another shape, it takes its default and the rest is still read.
    """

    @model_validator(mode="wrap")
    @classmethod
    def _skip_misfits(cls, fields: Any, parse: ModelWrapValidatorHandler[Self]) -> Self:
        try:
            return parse(fields)
        except ValidationError as error:
            misfits = {fault["loc"][0] for fault in error.errors() if fault["loc"]}
            if not misfits:
                raise
            return parse({name: value for name, value in fields.items() if name not in misfits})


class Page(list[T]):
    """Items of a paged list. Pass `next` as `cursor` for more; it is None at the end."""

    next: str | None = None
