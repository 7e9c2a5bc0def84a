/** @import {MatchEvent, MatchRecord} from "./types.mjs" */

import { hmacSha256, sha256 } from "./sha256.mjs";

/** @typedef {{verdict: "sound" | "faulty" | "unchecked", detail: string, rolls: number}} Verification */

/** @param {Uint8Array} bytes */
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @type {(secret: Uint8Array, label: string, count: number) => number[]} */
const facesFor = (secret, label, count) => {
  const faces = [];
  for (let block = 0; faces.length < count; block++) {
    const bytes = hmacSha256(secret, new TextEncoder().encode(`${label}:${block}`));
    for (const byte of bytes) if (byte < 252) faces.push((byte % 6) + 1);
  }
  return faces.slice(0, count);
};

/**
 * The first `count` dice of a seat's roll number `n`.
 * @type {(secret: Uint8Array, seat: number, salt: string, n: number, count: number) => number[]}
 */
export const drawDice = (secret, seat, salt, n, count) =>
  facesFor(secret, `${seat}:${salt}:${n}`, count);

/** A box that is filled for a seat belongs to the turn that its time-out ended. @param {MatchEvent} event */
const endsTurn = ({ type, auto, farkle }) =>
  !auto && (farkle || ["scored", "banked", "timed_out"].includes(type));

/**
 * What each roll of an attempt at a deal is drawn from, by the event's place in the log.
 * @param {MatchEvent[]} events
 */
function dealLabels(events) {
  let [turn, roll] = [0, 0];
  return events.map((event) => {
    const label = `deal:${turn}:${roll}`;
    if (event.type === "rolled") roll++;
    if (endsTurn(event)) [turn, roll] = [turn + 1, 0];
    return label;
  });
}

/** @typedef {(roll: MatchEvent & {type: "rolled"}, before: number[], fresh: number[]) => unknown[]} Expectation */

/**
 * The dice that a `rolled` event should show in each kind of game, given the dice before it and a
 * supply of fresh dice.
 * @type {Map<string, Expectation>}
 */
const EXPECTED = new Map([
  [
    "sheet",
    ({ dice, hold }, before, fresh) =>
      Array.from(dice, (_, at) => (hold.includes(at) ? before[at] : fresh.shift())),
  ],
  ["push_your_luck", (_roll, _before, fresh) => fresh],
]);

/**
 * A record of 0.1.0 has no `kind`. There, only push-your-luck rolls say whether they are a bust.
 * @param {MatchRecord} record
 */
const kindOf = ({ kind, events }) =>
  kind ?? (events.some((event) => event.farkle !== undefined) ? "push_your_luck" : "sheet");

/**
 * Check that every die thrown follows from the committed secret. It checks dice, not rules.
 * Without the commitment and salts kept from play, it shows only that a record agrees with itself.
 * @param {MatchRecord} record
 * @param {{commitment?: string, salts?: Record<number, string>}} [kept]
 * @returns {Verification}
 */
export function verifyDice(record, { commitment = record.commitment, salts = {} } = {}) {
  let rolls = 0;
  /** @type {(verdict: Verification["verdict"], detail: string) => Verification} */
  const say = (verdict, detail) => ({ verdict, detail, rolls });
  const expected = EXPECTED.get(kindOf(record));
  if (record.format !== 1 || !expected) return say("unchecked", "This kind of record is unknown.");
  const dealt = record.events[0]?.deal === undefined ? null : dealLabels(record.events);
  if (record.secret === null) {
    return say(
      "unchecked",
      `The secret is shown when the ${dealt ? "deal closes" : "match ends"}.`,
    );
  }
  const secret = Uint8Array.from(record.secret.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  if (hex(sha256(secret)) !== commitment || record.commitment !== commitment) {
    return say("faulty", "The secret is not the one that the server committed to.");
  }

  const streams = record.seats.map(() => ({ n: 0, salt: "" }));
  let firstSalt = "";
  /** @type {number[]} */
  let before = [];
  for (const [index, event] of record.events.entries()) {
    if (event.seq !== index + 1) return say("faulty", `Event ${index + 1} is missing.`);
    if (event.type !== "rolled") continue;
    const stream = streams[event.seat];
    if (!stream) return say("faulty", `Event ${event.seq} is by a seat that does not exist.`);
    if (Boolean(event.replayed) !== (record.seats[event.seat].kind === "roster")) {
      return say(
        "faulty",
        `Event ${event.seq}: a roster seat replays its dice, and no other does.`,
      );
    }
    if (event.replayed) continue;
    if (stream.n === 0 && !dealt) {
      if (event.seat in salts && salts[event.seat] !== event.salt) {
        return say("faulty", `Event ${event.seq} does not use the salt that was sent.`);
      }
      stream.salt = event.salt ?? "";
      firstSalt ||= stream.salt;
    }
    const fresh = dealt
      ? facesFor(secret, dealt[index], event.dice.length)
      : drawDice(secret, event.seat, stream.salt || firstSalt, stream.n++, event.dice.length);
    if (String(expected(event, before, fresh)) !== String(event.dice)) {
      return say("faulty", `The dice of event ${event.seq} do not follow from the secret.`);
    }
    before = event.dice;
    rolls++;
  }
  return say("sound", "Every roll follows from the committed secret.");
}
