"""A throwaway cluster of Valkey or Redis, with three shards, on loopback."""

import shutil
import subprocess
import tempfile
import time
from contextlib import suppress

from redis import Redis, RedisError
from redis.crc import REDIS_CLUSTER_HASH_SLOTS as SLOTS
from redis.crc import key_slot

from tests.support.services import free_port, require_program

PASSWORD = "three-shards"


def _wait_until(ready, what):
    deadline = time.monotonic() + 90
    while True:
        with suppress(RedisError):
            if ready():
                return
        assert time.monotonic() < deadline, what
        time.sleep(0.03)


class Member:
    """One server. It keeps its place in the cluster through a restart."""

    def __init__(self):
        self._program = require_program("valkey-server", "redis-server", package="redis-server")
        self._folder = tempfile.mkdtemp(prefix="dicehall-shard-")
        self.port = self.gossip_port = free_port()
        while self.gossip_port == self.port:
            self.gossip_port = free_port()
        self.url = f"redis://:{PASSWORD}@127.0.0.1:{self.port}"
        self._client = Redis.from_url(self.url, protocol=2, decode_responses=True)
        self._client.response_callbacks.clear()
        self.do = self._client.execute_command
        self.start()
        self.id = self.do("CLUSTER", "MYID")

    def start(self):
        settings = {
            "bind": "127.0.0.1",
            "port": self.port,
            "save": "",
            "requirepass": PASSWORD,
            "masterauth": PASSWORD,
            "repl-diskless-sync-delay": 0,
            "cluster-enabled": "yes",
            "cluster-port": self.gossip_port,
            "cluster-require-full-coverage": "no",
        }
        flags = [word for name, value in settings.items() for word in (f"--{name}", str(value))]
        self.process = subprocess.Popen(
            [self._program, *flags], stdout=subprocess.DEVNULL, cwd=self._folder
        )
        _wait_until(lambda: self.do("PING"), "a shard did not start")

    def stop(self):
        self.process.kill()
        self.process.wait()

    def close(self):
        self.stop()
        self._client.close()
        shutil.rmtree(self._folder)


class Cluster:
    def __init__(self):
        self.shards = [Member() for _ in range(3)]
        self.url = self.shards[0].url
        for n, shard in enumerate(self.shards):
            shard.do("CLUSTER", "ADDSLOTSRANGE", SLOTS * n // 3, SLOTS * (n + 1) // 3 - 1)
            shard.do("CLUSTER", "SET-CONFIG-EPOCH", n + 1)
        for n, shard in enumerate(self.shards):
            self._introduce(shard, self.shards[:n])
        self.wait_until_whole()

    def wait_until_whole(self):
        def whole():
            reports = [shard.do("CLUSTER", "INFO") for shard in self.shards]
            return all("state:ok" in each and f"slots_ok:{SLOTS}" in each for each in reports)

        _wait_until(whole, "the cluster did not form")

    def owner(self, channel):
        slot = key_slot(channel.encode())
        ranges = self.shards[-1].do("CLUSTER", "SLOTS")
        (port,) = (server[1] for first, last, server, *_ in ranges if first <= slot <= last)
        return next(shard for shard in self.shards if shard.port == port)

    def move(self, channel):
        """Give the slot of this channel to another shard."""
        slot, source = key_slot(channel.encode()), self.owner(channel)
        target, third = (shard for shard in self.shards if shard is not source)
        target.do("CLUSTER", "SETSLOT", slot, "IMPORTING", source.id)
        source.do("CLUSTER", "SETSLOT", slot, "MIGRATING", target.id)
        for shard in (target, source, third):
            shard.do("CLUSTER", "SETSLOT", slot, "NODE", target.id)

    def replace(self, dying):
        """Give a shard's server a replica, kill the server, and promote the replica."""
        replica = Member()
        self.shards.append(replica)
        self._introduce(replica, self.shards[:-1])
        _wait_until(lambda: replica.do("CLUSTER", "REPLICATE", dying.id), "no replica")
        self.shards.remove(dying)
        dying.close()
        replica.do("CLUSTER", "FAILOVER", "TAKEOVER")
        self.url = self.shards[0].url

    def close(self):
        for shard in self.shards:
            shard.close()

    def _introduce(self, new, others):
        for other in others:
            new.do("CLUSTER", "MEET", "127.0.0.1", other.port, other.gossip_port)

        def known():
            seen = new.do("CLUSTER", "NODES")
            return all(o.id in seen and new.id in o.do("CLUSTER", "NODES") for o in others)

        _wait_until(known, "the servers did not meet")
