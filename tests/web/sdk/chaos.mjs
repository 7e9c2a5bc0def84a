// Plays matches against a server in chaos mode, and fails if a move is lost or doubled:
//   node tests/web/sdk/chaos.mjs SERVER MATCHES
import assert from "node:assert/strict";
import { WebSocket } from "ws";

import { Dicehall, verifyDice } from "../../../clients/web/dicehall_web/sdk/dicehall.mjs";

const [server, count] = process.argv.slice(2);
const AT_ONCE = 25;
const EVENT_OF = { roll: "rolled", score: "scored", bank: "banked" };
const SHORT = { game: "farkle", options: { target: 1000, entry: 0 } };
const tally = { matches: 0, moves: 0, lost_answers: 0, dropped_sockets: 0 };

async function countingFetch(url, init) {
  const response = await fetch(url, init).catch((error) => error);
  if (response instanceof Error || response.status >= 500) tally.lost_answers++;
  if (response instanceof Error) throw response;
  return response;
}

async function player(socket) {
  const hall = new Dicehall(server, { WebSocket: socket, fetch: countingFetch });
  await hall.guest();
  const stop = socket && hall.on("connection", ({ online }) => online || tally.dropped_sockets++);
  return { hall, stop };
}

/** Every move decided on, as the event that it must become. */
async function decisions(hall, id) {
  const moves = [];
  await hall.play(id, ({ legal, seq, turn }) => {
    const { action } = legal.at(seq % 5 ? -1 : 0);
    moves.push([seq + 1, turn, EVENT_OF[action.type], action.category ?? action.hold]);
    return action;
  });
  return moves;
}

async function heard(hall, id) {
  const log = [];
  for await (const { events, state } of hall.follow(id, { after: 0 })) {
    log.push(...events);
    if (state.result) return log;
  }
}

const gist = ({ seq, seat, type, category, hold }) => [seq, seat, type, category ?? hold];

async function playOne(host, guest, number) {
  const game = number % 10 ? SHORT : { game: "poker_dice" };
  const { id, commitment } = await host.createMatch({ ...game, opponents: [{ kind: "open" }] });
  await guest.join(id);
  const [log, ...sides] = await Promise.all([
    heard(guest, id),
    decisions(host, id),
    decisions(guest, id),
  ]);
  const record = await host.record(id);
  const made = record.events.filter(({ type }) => Object.values(EVENT_OF).includes(type));
  assert.deepEqual(
    made.map(gist),
    sides.flat().sort(([a], [b]) => a - b),
  );
  assert.deepEqual(
    log.map(({ seq }) => seq),
    record.events.map(({ seq }) => seq),
  );
  assert.equal(record.events.at(-1).result.reason, "completed");
  assert.equal(verifyDice(record, { commitment }).verdict, "sound");
  tally.moves += made.length;
  tally.matches++;
}

let started = 0;
async function table(index) {
  // One host polls, as on Node 20 without the ws package.
  const [host, guest] = await Promise.all([player(index ? WebSocket : null), player(WebSocket)]);
  let created = 0;
  for (; started < Number(count); created++) await playOne(host.hall, guest.hall, started++);
  assert.equal((await host.hall.all("/v1/me/matches", "matches")).length, created);
  host.stop?.();
  guest.stop();
}

await Promise.all(Array.from({ length: AT_ONCE }, (_, index) => table(index)));
console.log(JSON.stringify(tally));
