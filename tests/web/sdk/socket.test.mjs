import assert from "node:assert/strict";
import { test } from "node:test";

import { Dicehall } from "../../../clients/web/dicehall_web/sdk/dicehall.mjs";

/** A client whose sockets are played by the test, on a clock that the test moves. */
function connected(context) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const sockets = [];
  class WebSocket {
    sent = [];
    constructor() {
      sockets.push(this);
    }
    send(text) {
      this.sent.push(JSON.parse(text));
    }
    close() {
      this.closed = true;
    }
    push(message) {
      this.onmessage({ data: JSON.stringify(message) });
    }
    welcome() {
      this.onopen();
      this.push({ type: "welcome" });
    }
    update(...seqs) {
      const events = seqs.map((seq) => ({ seq, type: "unheard_of" }));
      this.push({ type: "update", match: "m", events, state: { seq: seqs.at(-1) } });
    }
    get subscribedAfter() {
      return this.sent.findLast(({ type }) => type === "subscribe").after;
    }
  }
  const updates = new Dicehall("http://hall.test", { WebSocket }).follow("m", { after: 1 });
  const next = async () => (await updates.next()).value.events.map(({ seq }) => seq);
  const first = next();
  sockets[0].welcome();
  return { sockets, updates, first, next, tick: (ms) => context.mock.timers.tick(ms) };
}

test("each event comes once and in order, through repeats and gaps", async (context) => {
  const { sockets, first, next } = connected(context);
  for (const seqs of [[2, 3], [3], [6], [3, 4, 5], [6]]) sockets[0].update(...seqs);
  assert.deepEqual([await first, await next(), await next()], [[2, 3], [4, 5], [6]]);
});

test("a dropped socket resumes after the last event", async (context) => {
  const { sockets, tick } = connected(context);
  sockets[0].update(2, 3);
  sockets[0].onclose();
  tick(100);
  sockets[1].welcome();
  assert.equal(sockets[1].subscribedAfter, 3);
});

test("a socket that falls silent is replaced", (context) => {
  const { sockets, tick } = connected(context);
  for (const ms of [10_000, 10_000, 100]) tick(ms);
  assert.ok(sockets[0].closed);
  assert.equal(sockets.length, 2);
});

test("a subscription that is refused for now is tried again", (context) => {
  const { sockets, tick } = connected(context);
  sockets[0].sent.length = 0;
  sockets[0].push({ type: "error", id: "m", code: "rate_limited", retry_after: 2 });
  tick(2000);
  assert.equal(sockets[0].subscribedAfter, 1);
});

test("a subscription that is refused for good throws, and the socket closes", async (context) => {
  const { sockets, first } = connected(context);
  sockets[0].push({ type: "error", id: "m", code: "not_found", detail: "No such match." });
  await assert.rejects(first, { status: 404, message: "No such match." });
  assert.ok(sockets[0].closed);
});

test("leaving the loop closes the socket", async (context) => {
  const { sockets, updates, first } = connected(context);
  sockets[0].update(2);
  await first;
  await updates.return();
  assert.ok(sockets[0].closed);
});
