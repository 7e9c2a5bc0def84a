/** @import {Action, Game, State} from "../../sdk/types.mjs" */
/** @import {Board} from "../boards/board.js" */

/** Hints are for practice: never against a person, nor in a tournament. @type {(game: Game, state: State, you: number) => boolean} */
export const hintsAllowed = ({ strategy }, { seats, tournament }, you) =>
  strategy &&
  you >= 0 &&
  !tournament &&
  seats.every(({ kind }, at) => at === you || kind === "bot" || kind === "roster");

/** @type {(board: Board, state: State, you: number) => Promise<{action: Action, text: string}>} */
export async function hintFor(board, state, you) {
  const { action, outlook } = await board.hint(state, you);
  const move = board.story.describeMove(action, state.table.dice);
  return { action, text: `Best: ${move}. ${outlook}` };
}
