// Games in which each turn ends by filling one box on a sheet.

/** @import {Game} from "../../../sdk/types.mjs" */
/** @import {Board} from "../board.js" */
/** @import {SheetScene} from "./story.js" */

import { controls } from "./controls.js";
import { drawing } from "./drawing.js";
import { hint } from "./hint.js";
import { reference } from "./reference.js";
import { story } from "./story.js";

/** @type {(game: Game) => Board<SheetScene>} */
export const sheetBoard = (game) => ({
  game,
  story: story(game),
  drawing: drawing(game),
  controls,
  hint: (state, seat) => hint(game, state, seat),
  reference: async (odds) => reference(game, odds),
});
