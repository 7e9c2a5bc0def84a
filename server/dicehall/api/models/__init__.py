"""The request and answer models that several routes, or the socket, share."""

from pydantic.json_schema import SkipJsonSchema

Absent = SkipJsonSchema[None]
"""In place of None, for a field of an answer that may be left out but is never null."""
