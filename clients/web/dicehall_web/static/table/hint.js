/** @import {Action, Game, Schemas, State} from "../../sdk/types.mjs" */
/** @import {Board} from "../boards/board.js" */

import { hall } from "../shell/session.js";
import { number, percent, whileSolving } from "../ui/words.js";

/** Unusual rules are solved on demand, which can take minutes. */
export const SOLVING_PATIENCE = 600_000;

/** Hints are for practice: never against a person, nor in a tournament or a deal. @type {(game: Game, state: State, you: number) => boolean} */
export const hintsAllowed = ({ strategy }, { seats, tournament, deal }, you) =>
  strategy &&
  you >= 0 &&
  !tournament &&
  !deal &&
  seats.every(({ kind }, at) => at === you || kind === "bot" || kind === "roster");

/** A chance that is not rounded to a certainty. @param {number} value */
function likelihood(value) {
  if (value > 0 && value < 0.01) return "less than 1%";
  return value > 0.99 && value < 1 ? "more than 99%" : percent(value);
}

/** @type {(advice: Schemas["MatchAdvice"], total: number) => string} */
function outlook({ objective, exact, value }, total) {
  const sentence = {
    win: `That wins ${likelihood(value)} of the time`,
    game: `Expect to end on ${number(total + value)}`,
    turn: `Expect ${number(value)} from this turn`,
    turns: `Expect to need ${number(-value, 1)} turns`,
  }[objective];
  return sentence ? `${sentence}${exact ? "" : ", at an estimate"}.` : "";
}

/**
 * @param {Board} board
 * @param {State} state
 * @param {{signal: AbortSignal, onWait: (text: string) => void}} asking
 * @returns {Promise<{action: Action, text: string}>}
 */
export async function hintFor({ story }, { id, table, seats, turn }, { signal, onWait }) {
  const advice = await hall.matchAdvice(id, {
    signal,
    patience: SOLVING_PATIENCE,
    onRetry: (error) => onWait(whileSolving(error.problem.progress)),
  });
  const [{ action }] = advice.choices;
  const move = story.describeMove(action, table.dice);
  return { action, text: `Best: ${move}. ${outlook(advice, seats[turn ?? 0].total)}` };
}
