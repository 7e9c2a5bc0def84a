// Prints the verdict on a Poker Dice record after each change to it. Seat 1 must have begun with
// the salt "pepper", and then held its first die.
import { readFileSync } from "node:fs";

import { verifyDice } from "../../../clients/web/dicehall_web/sdk/dicehall.mjs";

const original = JSON.parse(readFileSync(process.argv[2], "utf8"));
const turn = (dice, at) => (dice[at] = (dice[at] % 6) + 1);

const CHANGES = {
  nothing: () => {},
  "a record of 0.1.0": ({ record }) => delete record.kind,
  "an unknown game": ({ record }) => (record.game = "unheard_of"),
  "an unknown kind": ({ record }) => (record.kind = "bluffing"),
  "another kind": ({ record }) => (record.kind = "push_your_luck"),
  "secret withheld": ({ record }) => (record.secret = null),
  "another secret": ({ record }) => (record.secret = "00".repeat(32)),
  "another commitment seen": ({ kept }) => (kept.commitment = "00".repeat(32)),
  "another salt sent": ({ kept }) => (kept.salts[1] = "salt"),
  "a thrown die": ({ rolls }) => turn(rolls.at(-1).dice, 4),
  "a held die": ({ rolls }) => turn(rolls[1].dice, 0),
  "an event left out": ({ record }) => record.events.splice(-2, 1),
  "a person's roll called replayed": ({ rolls }) => (rolls.at(-1).replayed = true),
  "a person's seat called a roster": ({ record }) => (record.seats[0].kind = "roster"),
};

const verdicts = Object.entries(CHANGES).map(([name, change]) => {
  const record = structuredClone(original);
  const kept = { commitment: record.commitment, salts: { 1: "pepper" } };
  change({ record, kept, rolls: record.events.filter(({ type }) => type === "rolled") });
  return [name, verifyDice(record, kept).verdict];
});
console.log(JSON.stringify(Object.fromEntries(verdicts)));
