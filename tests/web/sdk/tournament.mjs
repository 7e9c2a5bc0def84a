// Runs a tournament through the SDK's calls, against the server named, and prints the final order.

import assert from "node:assert/strict";

import { Dicehall } from "../../../clients/web/dicehall_web/sdk/dicehall.mjs";

const hall = new Dicehall(process.argv[2], { WebSocket: null });
await hall.guest();
const calls = hall.tournaments;
const settings = { name: "Cup", game: "farkle", format: "swiss", rounds: 1, online: false };
const { id } = await calls.create(settings);
await calls.update(id, { then: [{ take: 2, format: "single_elimination" }], confirm_cuts: true });
for (const name of ["A", "B", "C", "D"]) await calls.add(id, { name });
await calls.start(id);
assert.equal((await calls.undo(id, 1, "Too soon")).status, "open");
await calls.start(id);
assert.equal((await calls.pause(id)).paused, true);
assert.equal((await calls.resume(id)).paused, false);

const [first] = await calls.pairings(id, { round: 1 });
assert.equal((await calls.postpone(id, first.id)).postponed, "organiser");
assert.equal((await calls.endPostponement(id, first.id)).postponed, null);

async function winInOrderOfName() {
  for (const pairing of await calls.pairings(id, { status: "playing" })) {
    const winner = pairing.entries[pairing.names.indexOf(pairing.names.toSorted()[0])];
    await calls.setResult(id, pairing.id, { winners: [winner] });
  }
}

await winInOrderOfName();
assert.equal((await calls.cut(id)).status, "waiting");
assert.equal((await calls.advance(id, 1)).stage, 2);
await winInOrderOfName();
assert.equal((await calls.crosstable(id, 1)).length, 4);
console.log((await calls.standings(id, 2)).map(({ name }) => name).join());

const other = await calls.create(settings);
assert.equal((await calls.cancel(other.id, "Rain")).status, "cancelled");
