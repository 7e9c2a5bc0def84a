"""The building blocks of request and answer models."""

import re
import unicodedata
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, create_model

from dicehall.errors import InvalidRequest

M = TypeVar("M", bound=BaseModel)

MAX_BODY = 64 * 1024
MAX_NAME = 40

# Persian, Indic scripts and emoji need the two joiners; other format characters only deceive.
_JOINERS = "\u200c\u200d"
# The flag of a region, such as Wales, is a black flag and the region's code in tag characters.
_REGION_FLAG = re.compile("\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,7}\U000e007f")


class Request(BaseModel):
    """A request body: no unknown field, and no coercion between types."""

    model_config = ConfigDict(strict=True, extra="forbid", use_attribute_docstrings=True)


class Query(BaseModel):
    """A query string, whose values all arrive as text."""

    model_config = ConfigDict(use_attribute_docstrings=True)


class Answer(BaseModel):
    """The shape of an answer or a push, for the specifications."""

    # Few are ever used to validate, and building them all would slow every start.
    model_config = ConfigDict(use_attribute_docstrings=True, defer_build=True)


class Empty(Request):
    """An empty object."""


def derive_model(
    name: str, base: type[M], about: str | None, config: ConfigDict | None = None, /, **fields: Any
) -> type[M]:
    """A model that is made at run time. It has no source, so pydantic is spared the search."""
    config = (config or ConfigDict()) | ConfigDict(use_attribute_docstrings=False)
    return create_model(name, __base__=base, __doc__=about, __config__=config, **fields)


def one_line(text: str) -> str:
    """A user's text, trimmed and in NFC; refused if it is blank or has control characters."""
    for char in _REGION_FLAG.sub("", text):
        if unicodedata.category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") and char not in _JOINERS:
            raise ValueError(f"must not contain the control character U+{ord(char):04X}")
    text = unicodedata.normalize("NFC", text).strip()
    if not name_key(text):
        raise ValueError("must not be blank")
    return text


def name_key(name: str) -> str:
    """What two names have in common when they differ only in case, form or invisible marks."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return visible(folded)


def visible(text: str) -> str:
    """Without invisible marks, and with single spaces."""
    return " ".join("".join(char for char in text if not _invisible(char)).split())


def _invisible(char: str) -> bool:
    return (
        char in _JOINERS
        or char in "\u034f\u115f\u1160\u2800"
        or "\ufe00" <= char <= "\ufe0f"
        or "\U000e0100" <= char <= "\U000e01ef"
    )


Line = AfterValidator(one_line)
Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME, examples=["Ada"]), Line]
Id = Annotated[str, Field(min_length=1, max_length=128, pattern=r"^[^\x00-\x1f]+$")]
Seq = Annotated[int, Field(ge=0, lt=2**53)]
Time = Annotated[
    str, Field(json_schema_extra={"format": "date-time"}, examples=["2026-03-01T19:30:00.000Z"])
]


class Page(Query):
    limit: int = Field(default=50, ge=1, le=200)
    """How many entries to give at most."""
    cursor: Id | None = None
    """The `next` of the page before."""


_MOST_FAULTS = 500


def invalid(error: ValidationError, within: str = "") -> InvalidRequest:
    """The first few faults, each with the field that has it. Values are never echoed."""
    if (count := error.error_count()) > _MOST_FAULTS:  # listing even a few would build them all
        return InvalidRequest(f"It has {count:,} fields or items that are unknown or wrong.")
    faults = []
    for fault in error.errors(include_input=False, include_url=False)[:3]:
        place = ".".join(str(part)[:40] for part in (within, *fault["loc"]) if part != "")
        message = fault["msg"].removeprefix("Value error, ")[:200]
        faults.append(f"{place}: {message}" if place else message)
    return InvalidRequest("; ".join(faults))
