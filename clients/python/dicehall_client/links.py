"""Server addresses, and the links that people send each other."""

import ipaddress
import json
import re
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

DEFAULT_SERVER = "http://127.0.0.1:8000"

_MATCH_LINK = re.compile(r"(?P<server>\S+?)/m/(?P<id>[\w-]+)/?([?#]\S*)?")
_DEFAULT_PORTS = {"http": 80, "https": 443}


def server_address(text: str) -> str:
    """One spelling for each server: `Example.org:80/` becomes `http://example.org`."""
    text = text.strip()
    fault = ValueError(f"{text!r} is not a server's address, such as {DEFAULT_SERVER}.")
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        host, port = parts.hostname, parts.port
    except ValueError:
        raise fault from None
    if parts.scheme not in _DEFAULT_PORTS or not host or " " in text or not text.isprintable():
        raise fault
    host = f"[{host}]" if ":" in host else host
    suffix = "" if port in (None, _DEFAULT_PORTS[parts.scheme]) else f":{port}"
    return f"{parts.scheme}://{host}{suffix}{parts.path.rstrip('/')}"


def parse_match(text: str) -> tuple[str | None, str]:
    """The server (None for a bare id) and the match's id, from a link or an id."""
    text = text.strip().strip("<>\"'").rstrip(".,")
    if link := _MATCH_LINK.fullmatch(text):
        return server_address(link["server"]), link["id"]
    if re.fullmatch(r"[\w-]+", text):
        return None, text
    raise ValueError(f"{text!r} is neither a match's id nor a link such as {DEFAULT_SERVER}/m/ID.")


class LinkedRules(NamedTuple):
    server: str
    game: str
    name: str
    options: dict[str, Any]


def rules_link(server: str, game: str, options: dict[str, Any], name: str = "") -> str:
    """A link that opens the set-up with these options. It holds them itself."""
    query = {"game": game, "rules": json.dumps(options, separators=(",", ":"))}
    return f"{server.rstrip('/')}/?{urlencode(query | ({'name': name} if name else {}))}"


def parse_rules(text: str) -> LinkedRules | None:
    """What a `rules_link` holds; None for any other text."""
    server, _, rest = text.strip().strip("<>\"'").partition("?")
    query = dict(parse_qsl(rest))
    if "game" not in query or "rules" not in query:
        return None
    try:
        options = json.loads(query["rules"])
    except ValueError:
        options = None
    if not isinstance(options, dict):
        raise ValueError("The rules in this link cannot be read. It seems to be cut short.")
    name = query.get("name", "Shared rules")
    return LinkedRules(server_address(server), query["game"], name, options)


def is_local(url: str) -> bool:
    """Whether an address can work only on the machine that it was made on."""
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def code_of(link: str) -> str:
    """The code of an invitation link, given the link or the code itself."""
    return link.strip().rpartition("#")[2]
