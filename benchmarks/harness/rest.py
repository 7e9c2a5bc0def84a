"""REST calls with little overhead of their own, which would flatten a ratio of times."""

import json
import time
from http.client import HTTPConnection
from typing import Any

from benchmarks.harness.machine import CannotMeasure


class Rest:
    def __init__(self, port: int) -> None:
        self._connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self.seconds = 0.0
        """How long the last call took."""

    def call(self, path: str, body: object = None, token: str | None = None) -> Any:
        """A POST if there is a body, and otherwise a GET."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        began = time.perf_counter()
        if body is None:
            self._connection.request("GET", path, headers=headers)
        else:
            headers["Content-Type"] = "application/json"
            self._connection.request("POST", path, json.dumps(body).encode(), headers)
        response = self._connection.getresponse()
        answer = response.read()
        self.seconds = time.perf_counter() - began
        if response.status >= 300:
            raise CannotMeasure(f"{path} answered {response.status}: {answer.decode()}")
        return json.loads(answer)

    def close(self) -> None:
        self._connection.close()
