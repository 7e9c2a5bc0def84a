"""The API's calls, in groups that hang off `Client`."""

from collections.abc import Iterator
from contextlib import contextmanager

from dicehall_client.errors import DicehallError
from dicehall_client.http import Http
from dicehall_client.live import Live


class Calls:
    """A group of calls. The blocking client gives each group its blocking form."""

    def __init__(self, http: Http, live: Live) -> None:
        self._http = http
        self._live = live


@contextmanager
def already_done(*signs: type[DicehallError]) -> Iterator[None]:
    """Pass over the errors by which a resent call learns that its first try worked."""
    try:
        yield
    except signs as error:
        if not error.resent:
            raise
