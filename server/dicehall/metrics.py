"""The measurements that a node publishes."""

from prometheus_client import Counter, Gauge, Histogram

MOVES = Counter("dicehall_moves", "Changes to matches that were committed.")
COMMIT_SECONDS = Histogram(
    "dicehall_commit_seconds",
    "The time to commit one batch of changes.",
    buckets=(0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
COMMIT_BATCH = Histogram(
    "dicehall_commit_batch_size",
    "The changes in one commit.",
    buckets=(1, 2, 4, 8, 16, 32, 64, 128, 256, 512),
)
SOCKETS = Gauge("dicehall_sockets", "Open WebSockets.")
SUBSCRIPTIONS = Gauge("dicehall_subscriptions", "Subscriptions to matches.")
MATCHES = Gauge("dicehall_live_matches", "Matches held in memory.")
