// Runs a season through the SDK's calls, against the server named, and prints its table.

import assert from "node:assert/strict";

import { Dicehall } from "../../../clients/web/dicehall_web/sdk/dicehall.mjs";

const hall = new Dicehall(process.argv[2], { WebSocket: null });
await hall.guest();
const { seasons, tournaments } = hall;
const names = (/** @type {{name: string}[]} */ rows) => rows.map(({ name }) => name).join();

const { id } = await seasons.create({ name: "Winter" });
await seasons.update(id, { name: "Spring", visibility: "public" });
assert.equal((await seasons.get(id)).name, "Spring");
assert.equal(names([...(await seasons.public()), ...(await seasons.mine())]), "Spring,Spring");

await seasons.importMembers(id, new Blob(["name\nAda\nBo\n"]));
const [twin, gone] = [
  await seasons.addMember(id, { name: "Ada M" }),
  await seasons.addMember(id, { name: "Cy" }),
];
const ada = (await seasons.members(id)).find(({ name }) => name === "Ada");
assert.ok(ada);
await seasons.mergeMembers(id, twin.id, ada.id);
await seasons.removeMember(id, gone.id);
assert.equal((await seasons.updateMember(id, ada.id, { rating: 1800 })).rating, 1800);

const settings = { name: "Week 1", game: "farkle", format: "round_robin", online: false };
await seasons.addEvent(id, { settings });
const [{ tournament: event }] = await seasons.events(id);
await tournaments.importEntries(event, new Blob(["name\nDee\n"]), { dryRun: true });
await tournaments.start(event);
const [pairing] = await tournaments.pairings(event);
const winners = [pairing.entries[pairing.names.indexOf("Bo")]];
await tournaments.setResult(event, pairing.id, { winners });
console.log(names((await seasons.standings(id)).slice(0, 2)));
assert.match(await (await seasons.export(id)).text(), /Bo/);

await seasons.removeEvent(id, event);
assert.deepEqual(await seasons.events(id), []);
await seasons.delete(id);
assert.deepEqual(await seasons.mine(), []);
