/** @import {Game, State} from "../../../sdk/types.mjs" */
/** @import {Hint} from "../board.js" */

import { hall } from "../../shell/session.js";
import { number } from "../../ui/words.js";

/** @type {(game: Game, state: State, seat: number) => Promise<Hint>} */
export async function hint(game, { table: { dice, rolls_left, sheets = [] }, seats }, seat) {
  const open = game.boxes.map(({ id }) => id).filter((box) => !(box in sheets[seat]));
  const { choices } = await hall.advice(game.id, { objective: "game", dice, rolls_left, open });
  const [{ action, value }] = choices;
  return { action, outlook: `Expect to end on ${number(seats[seat].total + value)}.` };
}
