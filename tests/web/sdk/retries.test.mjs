import assert from "node:assert/strict";
import { test } from "node:test";

import { Dicehall } from "../../../clients/web/dicehall_web/sdk/dicehall.mjs";

/** A client whose calls get these answers in turn. An Error stands for no answer. */
function scripted(answers, options) {
  const calls = [];
  const fetch = async (url, init) => {
    calls.push({ url: String(url), ...init });
    const answer = answers.length > 1 ? answers.shift() : answers[0];
    if (answer instanceof Error) throw answer;
    return answer;
  };
  return { calls, hall: new Dicehall("http://hall.test/", { fetch, token: "t", ...options }) };
}

const lost = new TypeError("fetch failed");
const problem = (status, code) => Response.json({ code, detail: "Because." }, { status });

test("a move is resent unchanged after no answer and after a proxy's error page", async () => {
  const proxy = new Response("<h1>Bad gateway</h1>", { status: 502 });
  const { hall, calls } = scripted([lost, proxy, Response.json({ events: [], state: {} })]);
  await hall.act({ id: "m", seq: 4 }, { type: "roll", hold: [] });
  assert.equal(calls.length, 3);
  assert.equal(new Set(calls.map(({ body }) => body)).size, 1);
  assert.equal(JSON.parse(calls[0].body).seq, 4);
  assert.match(JSON.parse(calls[0].body).action.salt, /^[0-9a-f]{32}$/);
});

test("a new match is resent with the same idempotency key", async () => {
  const { hall, calls } = scripted([lost, Response.json({ id: "m" })]);
  await hall.createMatch({ game: "farkle", opponents: [] });
  const [first, second] = calls.map(({ headers }) => headers.get("Idempotency-Key"));
  assert.ok(first);
  assert.equal(first, second);
});

test("a call that could happen twice is resent only after a rate limit", async () => {
  const { hall, calls } = scripted([problem(429, "rate_limited"), lost]);
  await assert.rejects(hall.request("POST", "/v1/matches/m/chat"), { code: "unreachable" });
  assert.equal(calls.length, 2);
});

test("a refusal is not retried, and keeps an unknown code", async () => {
  const { hall, calls } = scripted([problem(409, "brand_new")]);
  await assert.rejects(hall.me(), { status: 409, code: "brand_new", message: "Because." });
  assert.equal(calls.length, 1);
});

test("patience runs out, and the error names the server", async () => {
  const { hall } = scripted([lost], { patience: 100 });
  await assert.rejects(hall.me(), { status: 0, message: /http:\/\/hall\.test/ });
});

test("an abort ends the retries", async () => {
  const leaving = new AbortController();
  const { hall } = scripted([lost]);
  const options = { signal: leaving.signal, onRetry: () => leaving.abort() };
  await assert.rejects(hall.request("GET", "/v1/me", options), { name: "AbortError" });
});

test("an address without a scheme is refused", () => {
  assert.throws(() => new Dicehall("localhost:8000"), /starts with http/);
});
