// The rules page's odds for a sheet.

/** @import {Game} from "../../../sdk/types.mjs" */

import { h } from "../../ui/dom.js";
import { card, figure, grid } from "../../ui/parts.js";
import { number, percent } from "../../ui/words.js";
import { boxLabel } from "./story.js";

/** @typedef {{boxes: Record<string, any>[]} & Record<string, any>} Odds */

/** @param {Game} game @param {Odds} odds */
export function oddsCards(game, odds) {
  const rows = odds.boxes.map(({ box, chance, after_turn, alone }) => [
    boxLabel(game, box),
    percent(chance, 2),
    percent(after_turn, 2),
    number(alone, 1),
  ]);
  return [
    card(
      "The odds",
      grid("Odds", ["Box", "#In one roll", "#After a turn", "#As last box"], rows),
      h(
        "small",
        "",
        "“After a turn” is how often the box would score when you play for the most points this turn. “As last box” is its average when it is the only one left.",
      ),
    ),
    card(
      "With perfect play",
      h(
        "dl",
        "figures",
        figure("Best first turn", number(odds.turn_value, 1)),
        figure("Average game", number(odds.game_value, 1)),
        figure("Give or take", number(odds.game_deviation, 1)),
      ),
    ),
  ];
}
