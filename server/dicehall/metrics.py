"""The measurements that a node publishes."""

import os

from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    multiprocess,
)

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
"""The variable that names where workers on one port pool their measurements."""

_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)

MOVES = Counter("dicehall_moves", "Changes to matches that were committed.")
COMMIT_SECONDS = Histogram(
    "dicehall_commit_seconds",
    "The time to commit one batch of changes.",
    buckets=_SECONDS,
)
COMMIT_BATCH = Histogram(
    "dicehall_commit_batch_size",
    "The changes in one commit.",
    buckets=(1, 2, 4, 8, 16, 32, 64, 128, 256, 512),
)
SOCKETS = Gauge("dicehall_sockets", "Open WebSockets.", multiprocess_mode="livesum")
SUBSCRIPTIONS = Gauge(
    "dicehall_subscriptions", "Subscriptions to matches.", multiprocess_mode="livesum"
)
MATCHES = Gauge("dicehall_live_matches", "Matches held in memory.", multiprocess_mode="livesum")
LOOP_LAG = Histogram(
    "dicehall_event_loop_lag_seconds", "How late the event loop ran a timer.", buckets=_SECONDS
)
REQUESTS = Counter("dicehall_http_requests", "HTTP requests answered.", ["route", "status"])
REQUEST_SECONDS = Histogram(
    "dicehall_http_request_seconds", "The time to answer an HTTP request.", buckets=_SECONDS
)
SHED = Counter("dicehall_shed_requests", "HTTP requests refused because too many were waiting.")
BUS_AWAY = Gauge(
    "dicehall_bus_away", "1 while the bus cannot be reached.", multiprocess_mode="livemax"
)
BUS_MESSAGES = Counter("dicehall_bus_messages", "Messages received from other nodes.")
MATCHES_CHECKED = Counter("dicehall_matches_checked", "Matches read to look for lost messages.")


def exposition() -> bytes:
    """Every measurement, in the text format. With several workers, of them all together."""
    if SHARED_FOLDER not in os.environ:
        return generate_latest(REGISTRY)
    pooled = CollectorRegistry()
    multiprocess.MultiProcessCollector(pooled)  # type: ignore[no-untyped-call]
    return generate_latest(pooled)
