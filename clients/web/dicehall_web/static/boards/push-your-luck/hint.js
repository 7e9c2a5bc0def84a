/** @import {State} from "../../../sdk/types.mjs" */
/** @import {Hint} from "../board.js" */

import { DicehallError } from "../../../sdk/dicehall.mjs";
import { hall } from "../../shell/session.js";
import { number, percent } from "../../ui/words.js";

/** @type {(state: State, seat: number) => Promise<Hint>} */
export async function hint({ game, options, table: { dice, turn_points }, seats }, seat) {
  const position = { options, dice, turn_points };
  if (seats.length === 2) {
    const totals = [seats[seat].total, seats[1 - seat].total];
    try {
      const question = { ...position, totals, objective: "win" };
      const [{ action, value }] = (await hall.advice(game, question, { patience: 0 })).choices;
      return { action, outlook: `That wins ${percent(value)} of the time.` };
    } catch (error) {
      // Unusual house rules take a while to solve. The best play for this turn needs no wait.
      if (!(error instanceof DicehallError && error.code === "unavailable")) throw error;
    }
  }
  const question = { ...position, totals: [seats[seat].total, 0], objective: "turn" };
  const [{ action, value }] = (await hall.advice(game, question)).choices;
  return { action, outlook: `Expect ${number(value)} from this turn.` };
}
