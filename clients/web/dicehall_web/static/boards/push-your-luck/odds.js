// The rules page's odds for a push-your-luck game.

/** @import {Game} from "../../../sdk/types.mjs" */

import { h } from "../../ui/dom.js";
import { card, grid } from "../../ui/parts.js";
import { counted, number, percent, titled } from "../../ui/words.js";
import { bustWord } from "./story.js";

/** @typedef {{risks: Record<string, number>[], tables: Record<string, any>[]}} Odds */

/** @param {Odds} odds */
const tableColumns = ({ tables }) => tables.map(({ table }) => `#${titled(table)}`);

/** @param {Game} game @param {Odds} odds */
export function oddsCards(game, odds) {
  const risks = odds.risks.map(({ dice, chance }) => [
    counted(dice, "die", "dice"),
    percent(chance, 1),
    ...odds.tables.map(({ bank_from }) => number(bank_from[dice - 1])),
  ]);
  const values = odds.tables.map(({ table, turn_value, first_to_move }) => [
    titled(table),
    number(turn_value, 1),
    percent(first_to_move, 1),
  ]);
  return [
    card(
      "The risk, and when to bank",
      grid("Risks", ["Left to roll", `#${titled(bustWord(game))}`, ...tableColumns(odds)], risks),
      h("small", "", "To get the most from a turn, bank once you have this many points at stake."),
    ),
    card(
      "With perfect play",
      grid("Values", ["Table", "#Points a turn", "#First mover wins"], values),
    ),
  ];
}
