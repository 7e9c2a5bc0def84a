/** @import {Game} from "../../sdk/types.mjs" */
/** @import {Board} from "./board.js" */

import { DicehallError } from "../../sdk/dicehall.mjs";
import { pushYourLuckBoard } from "./push-your-luck/index.js";
import { sheetBoard } from "./sheet/index.js";

/** @type {Record<string, (game: Game) => Board>} */
const BOARDS = { sheet: sheetBoard, push_your_luck: pushYourLuckBoard };

/** @param {Game} game */
export const hasBoard = ({ kind }) => Object.hasOwn(BOARDS, kind);

/** @param {Game} game */
export function boardFor(game) {
  if (hasBoard(game)) return BOARDS[game.kind](game);
  throw new DicehallError(0, {
    code: "unknown_kind",
    detail: `This page cannot show ${game.name}, because it has no board for games of the kind “${game.kind}”.`,
  });
}
