// The play: seeded, and legal whatever the dice, so that every server gets the same moves.

import { BOXES, POSITIONS } from "../rivals/rules.mjs";

/**
 * @typedef {object} Move
 * @property {number} seat
 * @property {"roll" | "score" | "resign"} type
 * @property {number[] | string} argument The hold, or the box.
 * @property {string} json The argument, encoded.
 */

const SCRIPTS = 101;

/**
 * Numbers from 0 to 1, by Lehmer's generator.
 * @param {number} seed
 */
export function seeded(seed) {
  let state = (seed * 2_654_435_761 + 1) % 2_147_483_647;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/**
 * @param {number} seat
 * @param {Move["type"]} type
 * @param {Move["argument"]} argument
 * @returns {Move}
 */
function move(seat, type, argument) {
  return { seat, type, argument, json: JSON.stringify(argument) };
}

/** @param {number} seed */
function write(seed) {
  const random = seeded(seed);
  const open = [[...BOXES], [...BOXES]];
  const moves = [];
  for (let turn = 0; turn < 2 * BOXES.length; turn++) {
    const seat = turn % 2;
    const chance = random();
    moves.push(move(seat, "roll", []));
    for (let again = chance < 0.1 ? 0 : chance < 0.3 ? 1 : 2; again > 0; again--) {
      moves.push(move(seat, "roll", POSITIONS.filter(() => random() < 0.5).slice(0, 4)));
    }
    const [box] = open[seat].splice(Math.floor(random() * open[seat].length), 1);
    moves.push(move(seat, "score", box));
  }
  return moves;
}

const scripts = Array.from({ length: SCRIPTS }, (_, seed) => write(seed + 1));

/**
 * A whole match of two seats, in which seat 0 starts.
 * @param {number} number
 */
export function script(number) {
  return scripts[number % SCRIPTS];
}

/**
 * The same match, resigned after this share of it.
 * @param {Move[]} moves
 * @param {number} share
 */
export function resigned(moves, share) {
  return [...moves.slice(0, Math.floor(moves.length * share)), move(0, "resign", [])];
}
