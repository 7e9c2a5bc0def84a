"""Judges each answer, and counts them."""

import re
from collections import Counter, defaultdict
from urllib.parse import unquote

import httpx
import orjson

from dicehall.api.http_protocol import MAX_HEAD
from dicehall.api.problems import MEDIA_TYPE
from tests.bad_inputs.script import targets
from tests.support.conformance import faults_in, mismatches, operation_for

_PROBLEM = {"$ref": "#/components/schemas/Problem"}
_MOST_TURNED_AWAY = 0.1
_SUCCESSES_JUDGED = 100
_LOGGED_ERROR = re.compile(r'"level": ?"(error|critical)"|^Traceback')


class Findings:
    def __init__(self):
        self.faults = {}
        """Each distinct fault, with the first input that showed it."""
        self.statuses = defaultdict(Counter)
        """By transport and database."""
        self.inputs = Counter()
        self.accepted = Counter()
        """The valid and bad inputs that succeeded, by operation."""
        self._judged = set()

    def count(self, target, database, status, times=1):
        self.statuses[target.transport, database][str(status)] += times
        self.inputs[target.name] += times

    def fault(self, what, shown_by):
        self.faults.setdefault(what, repr(shown_by)[:900])

    def judge_answer(self, target, request, answer):
        if answer is None:
            self.fault(f"{target.name}: no answer", bytes(request))
            return
        self.accepted[target.name] += answer.status < 300
        if answer.status < 300 and self.accepted[target.name] > _SUCCESSES_JUDGED:
            return
        key = hash((target.name, answer.status, answer.headers.get(b"content-type"), answer.body))
        if key not in self._judged and not (answer.status == 400 and _is_not_http(request)):
            self._judged.add(key)
            for fault in _faults_in_answer(request, answer):
                self.fault(f"{target.name}: {answer.status} {fault}", bytes(request))

    def judge_messages(self, target, frames, outcome):
        sent = {frame.id: frame.data for frame in frames}
        for message in (*outcome.replies, *outcome.pushes):
            faults = faults_in(message)
            if message["type"] == "error" and message["status"] >= 500:
                faults.append(message["code"])
            for fault in faults:
                self.fault(f"{target.name}: {fault}", sent.get(message.get("id"), message))
        self.accepted[target.name] += sum(each["type"] != "error" for each in outcome.replies)
        for frame in outcome.unanswered:
            if frame.closes_with is None or frame.closes_with != outcome.close_code:
                self.fault(f"{target.name}: no answer, close code {outcome.close_code}", frame.data)

    def judge_log(self, text):
        for line in filter(_LOGGED_ERROR.search, text.splitlines()):
            self.fault(f"the log: {line[-300:]}", line[-900:])

    def failures(self):
        """The faults, and any sign that the inputs did not get to where faults could be."""
        found = [f"{what}\n    {shown_by}" for what, shown_by in self.faults.items()]
        found += [f"{name} got no input" for name in targets() if not self.inputs[name]]
        for (transport, database), statuses in self.statuses.items():
            if statuses["401"] + statuses["429"] > _MOST_TURNED_AWAY * statuses.total():
                found.append(f"401 and 429 answered too much of {transport} on {database}")
        return found

    def report(self):
        lines = [f"{self.inputs.total():,} bad inputs to {len(self.inputs)} targets"]
        for (transport, database), statuses in sorted(self.statuses.items()):
            counts = ", ".join(f"{status}: {n:,}" for status, n in sorted(statuses.items()) if n)
            lines.append(f"{transport} on {database}: {statuses.total():,} ({counts})")
        least = min(targets(), key=self.inputs.__getitem__)
        lines.append(f"Least hit: {least}, {self.inputs[least]:,} times")
        never = [name for name in targets() if not self.accepted[name]]
        lines.append(f"Never succeeded, even unchanged: {', '.join(never) or 'none'}")
        failures = self.failures()
        return "\n".join([*lines, *failures, f"{len(failures)} failures"])


def _is_not_http(request):
    """Such a request, or one whose head is over the limit, is refused before the API sees it."""
    return request.malformed or len(bytes(request)) - len(request.body) > MAX_HEAD


def _faults_in_answer(request, answer):
    is_problem = answer.headers.get(b"content-type") == MEDIA_TYPE.encode()
    problem = orjson.loads(answer.body) if is_problem else {}
    # Of the causes of `unavailable`, only a table that is being solved is the input's doing.
    if answer.status >= 500 and not (answer.status == 503 and "progress" in problem):
        return [problem.get("detail") or answer.body[:80]]
    path = unquote(request.path.decode("latin-1").partition("#")[0])
    operation, _ = operation_for(request.method, path)
    if operation is None or answer.status == 405:
        if answer.status < 400:
            return []
        return mismatches("openapi", _PROBLEM, problem) if is_problem else ["is not a problem"]
    plain = httpx.Request(request.method, targets()[operation["operationId"]].path)
    headers = list(answer.headers.items())
    return faults_in(
        httpx.Response(answer.status, headers=headers, content=answer.body, request=plain)
    )
