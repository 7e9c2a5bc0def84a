"""The log: one line for each record, with its request's id and without secrets."""

from dicehall.logs.lines import request_id
from dicehall.logs.output import to_standard_error

__all__ = ["request_id", "to_standard_error"]
