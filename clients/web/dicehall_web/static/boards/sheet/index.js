// Games in which each turn ends by filling one box on a sheet.

/** @import {Game} from "../../../sdk/types.mjs" */
/** @import {Board} from "../board.js" */
/** @import {SheetScene} from "./story.js" */

import { controls } from "./controls.js";
import { drawing } from "./drawing.js";
import { oddsCards } from "./odds.js";
import { story } from "./story.js";

/** @type {(game: Game) => Board<SheetScene>} */
export const sheetBoard = (game) => ({
  game,
  story: story(game),
  drawing: drawing(game),
  controls,
  odds: (odds) => oddsCards(game, odds),
});
