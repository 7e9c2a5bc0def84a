// The rules page's cards for a sheet.

/** @import {Game} from "../../../sdk/types.mjs" */

import { diceRow } from "../../ui/dice.js";
import { h } from "../../ui/dom.js";
import { card, figure, grid } from "../../ui/parts.js";
import { number, percent } from "../../ui/words.js";
import { boxLabel } from "./story.js";

/** @typedef {{boxes: Record<string, any>[]} & Record<string, any>} Odds */

/** @param {Game} game @param {Odds} [odds] */
export function reference(game, odds) {
  const rows = game.scoring.map(({ label, description, dice, points }) => [
    [h("strong", "", label), h("small", "", description)],
    diceRow(dice),
    points,
  ]);
  return [
    card("The boxes", grid("Boxes", ["Box", "Example", "#Scores"], rows)),
    odds && oddsCards(game, odds),
  ];
}

/** @param {Game} game @param {Odds} odds */
function oddsCards(game, odds) {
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
