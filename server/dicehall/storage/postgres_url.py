"""From a PostgreSQL URL, as libpq reads it and hosts give it out, to asyncpg's arguments.

asyncpg sends each parameter that it does not know to the server as a setting, which fails for
those that are meant for the client.
"""

import os
import ssl
from pathlib import Path
from typing import Any

from sqlalchemy import URL

_IGNORED = (
    # Every transaction has a deadline, which finds a dead link sooner than these would.
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    # These change neither where we connect nor how safely.
    "gssdelegation",
    "load_balance_hosts",
    "sslcompression",
    "sslsni",
    # Hosts add these for other drivers.
    "pgbouncer",
    "supa",
)
_ONLY_AS = {
    "channel_binding": ("disable", "prefer", "require"),
    "gssencmode": ("disable", "prefer"),
    "sslcertmode": ("allow",),
    "hostaddr": (),
    "require_auth": (),
    "requirepeer": (),
    "sslcrldir": (),
}
"""The values that can be honoured. To ignore any other would be less safe than was asked."""
_NEED_A_ROOT_FILE = ("sslcrl", "ssl_min_protocol_version", "ssl_max_protocol_version")


def connect_arguments(url: URL, timeout: float) -> dict[str, Any]:
    """The keywords for `asyncpg.connect`, or a `ValueError` that names the parameter."""
    query = {name: values[-1] for name, values in url.normalized_query.items()}
    binding = query.get("channel_binding") == "require"
    for name in _IGNORED:
        query.pop(name, None)
    for name, allowed in _ONLY_AS.items():
        if name in query and (value := query.pop(name)) not in allowed:
            raise ValueError(f"{name}={value} is not supported, so take it out of the URL")
    if (name_for_lists := query.pop("fallback_application_name", None)) is not None:
        query.setdefault("application_name", name_for_lists)
    if query.get("ssl") == "true":
        del query["ssl"]
        query.setdefault("sslmode", "require")
    if binding and query.get("sslmode") != "verify-ca":
        # asyncpg cannot bind a channel. Checking the certificate keeps out the same impostors.
        query["sslmode"] = "verify-full"
    arguments: dict[str, Any] = {"timeout": _seconds(query.pop("connect_timeout", "0")) or timeout}
    if _trusts_system(query):
        arguments["ssl"] = _system_context(query)
    dsn = url.set(drivername="postgresql", query=query).render_as_string(hide_password=False)
    return {"dsn": dsn, **arguments}


def advice(url: URL, error: BaseException) -> str:
    """What to do about a failure of TLS, as a sentence to add; otherwise nothing."""
    if not isinstance(error, ssl.SSLError) and "SSL" not in str(error):
        return ""
    if url.query.get("channel_binding") == "require":
        return (
            " channel_binding=require is met by checking the server's certificate. Name its "
            "authority with sslrootcert=FILE, or take channel_binding out of the URL."
        )
    if isinstance(error, ssl.SSLCertVerificationError):
        return " Use the host name on the certificate, and give its authority as sslrootcert=FILE."
    return ""


def _seconds(text: str) -> int:
    try:
        return max(0, int(text))
    except ValueError:
        raise ValueError("connect_timeout must be a whole number of seconds") from None


def _given(query: dict[str, str], name: str) -> str | None:
    return query.get(name) or os.environ.get(f"PG{name.upper().replace('_', '')}")


def _trusts_system(query: dict[str, str]) -> bool:
    """Whether to check the certificate against the authorities that this machine trusts."""
    mode, root = _given(query, "sslmode"), _given(query, "sslrootcert")
    if root == "system":
        if mode not in (None, "verify-full"):  # anyone can get a certificate for some name
            raise ValueError(f"sslrootcert=system needs sslmode=verify-full, not {mode}")
        return True
    own_file = Path("~/.postgresql/root.crt")
    return mode == "verify-full" and not root and not os.path.exists(os.path.expanduser(own_file))


def _system_context(query: dict[str, str]) -> ssl.SSLContext:
    for name in _NEED_A_ROOT_FILE:
        if _given(query, name):
            raise ValueError(f"{name} needs sslrootcert=FILE")
    context = ssl.create_default_context()
    context.set_alpn_protocols(["postgresql"])
    if certificate := _given(query, "sslcert"):
        context.load_cert_chain(certificate, _given(query, "sslkey"), query.get("sslpassword", ""))
    return context
