"""Identifiers."""

import base64
import secrets
import time


def new_id() -> str:
    """An unguessable id, with 88 random bits, that sorts by the moment when it was made.

    The order keeps live rows together at one end of each index, however large the table is.
    """
    raw = (time.time_ns() // 1000).to_bytes(7) + secrets.token_bytes(11)
    return base64.b32hexencode(raw).decode().rstrip("=").lower()
