"""QR codes for links."""

import segno
from pydantic import Field

from dicehall.api.call import Call
from dicehall.api.routing import Routes
from dicehall.games.base import Json
from dicehall.wire import Answer, Request

routes = Routes("Server")

_LONG_LINK = 256


class QrText(Request):
    """What a QR code is to say."""

    text: str = Field(min_length=1, max_length=512, examples=["https://dice.example/m/abc"])
    """Usually a link."""


class QrCode(Answer):
    """A square of modules, to draw with a light margin four modules wide."""

    rows: list[str]
    """From the top down, with `1` for a dark module and `0` for a light one."""


@routes.post("/v1/qr", "public", QrCode)
async def make_qr_code(call: Call, body: QrText) -> Json:
    """Make a QR code.

    Nothing is stored. It is a POST so that a private link, such as a claim link, stays out of
    URLs and logs.
    """
    await call.core.limits.hit("writes", f"qr {call.viewer or call.address}")
    return {"rows": await call.core.work.compute(lambda: _rows(body.text))}


def _rows(text: str) -> list[str]:
    # Choosing the best of the eight masks is most of the cost, and any of them can be read.
    mask = None if len(text.encode()) <= _LONG_LINK else 2
    code = segno.make_qr(text, error="m", encoding="utf-8", mask=mask)
    return ["".join(map(str, row)) for row in code.matrix]
