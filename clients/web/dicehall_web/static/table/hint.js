/** @import {Action, State} from "../../sdk/types.mjs" */

import { DicehallError } from "../../sdk/dicehall.mjs";
import { hall } from "../shell/session.js";
import { BOXES, boxName, number, percent } from "../ui/words.js";
import { facesOf } from "./scene.js";

/** Hints are for practice: never against a person, nor in a tournament. @type {(state: State, you: number) => boolean} */
export const hintsAllowed = ({ seats, tournament }, you) =>
  you >= 0 &&
  !tournament &&
  seats.every(({ kind }, at) => at === you || kind === "bot" || kind === "roster");

/** @type {(action: Action, dice: number[]) => string} */
export function describeMove({ type, hold = [], category }, dice) {
  const kept = facesOf(dice, hold).sort().join(" ");
  if (category) return `score ${boxName(category)}`;
  if (type === "bank") return `keep ${kept} and bank`;
  if (type === "roll") return kept ? `keep ${kept} and roll` : "roll them all";
  return "run out of time";
}

/** @type {(state: State, you: number) => Promise<{action: Action, text: string}>} */
export async function hintFor(state, you) {
  const { choices, worth } = await (state.game === "farkle" ? farkle : pokerDice)(state, you);
  const [{ action, value }] = choices;
  return { action, text: `Best: ${describeMove(action, state.table.dice)}. ${worth(value)}` };
}

/** @param {State} state @param {number} you */
async function pokerDice({ game, table: { dice, rolls_left, sheets = [] }, seats }, you) {
  const open = Object.keys(BOXES).filter((box) => !(box in sheets[you]));
  const { choices } = await hall.advice(game, { objective: "game", dice, rolls_left, open });
  const worth = (/** @type {number} */ value) =>
    `Expect to end on ${number(seats[you].total + value)}.`;
  return { choices, worth };
}

/** @param {State} state @param {number} you */
async function farkle({ game, options, table: { dice, turn_points }, seats }, you) {
  const position = { options, dice, turn_points };
  if (seats.length === 2) {
    const totals = [seats[you].total, seats[1 - you].total];
    try {
      const { choices } = await hall.advice(
        game,
        { ...position, totals, objective: "win" },
        { patience: 0 },
      );
      return {
        choices,
        worth: (/** @type {number} */ value) => `That wins ${percent(value)} of the time.`,
      };
    } catch (error) {
      // Unusual house rules take a while to solve. The best play for this turn needs no wait.
      if (!(error instanceof DicehallError && error.code === "unavailable")) throw error;
    }
  }
  const { choices } = await hall.advice(game, {
    ...position,
    totals: [seats[you].total, 0],
    objective: "turn",
  });
  return {
    choices,
    worth: (/** @type {number} */ value) => `Expect ${number(value)} from this turn.`,
  };
}
