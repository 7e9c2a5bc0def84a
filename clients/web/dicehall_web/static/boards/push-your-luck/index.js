// Games in which a player sets scoring dice aside, and then banks their points or risks them.

/** @import {Game} from "../../../sdk/types.mjs" */
/** @import {Board} from "../board.js" */
/** @import {LuckScene} from "./story.js" */

import { controls } from "./controls.js";
import { drawing } from "./drawing.js";
import { oddsCards } from "./odds.js";
import { story } from "./story.js";

/** @type {(game: Game) => Board<LuckScene>} */
export const pushYourLuckBoard = (game) => ({
  game,
  story: story(game),
  drawing: drawing(game),
  controls: controls(game),
  odds: (odds) => oddsCards(game, odds),
});
