"""Many entries with their claim links, as an answer shows them."""

from collections.abc import Iterable

from dicehall.api.call import Call
from dicehall.tournaments import views
from dicehall.tournaments.claims import Issued


def all_issued(call: Call, added: Iterable[Issued]) -> list[views.Json]:
    page = f"{call.public_url.rstrip('/')}/claim"
    return [
        views.entry(entry) | {"claim_code": code, "claim_url": code and f"{page}#{code}"}
        for entry, code in added
    ]
