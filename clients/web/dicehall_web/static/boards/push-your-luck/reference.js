// The rules page's cards for a push-your-luck game.

/** @import {Game} from "../../../sdk/types.mjs" */

import { hall } from "../../shell/session.js";
import { diceRow } from "../../ui/dice.js";
import { h } from "../../ui/dom.js";
import { optionsOf } from "../../ui/options.js";
import { card, grid } from "../../ui/parts.js";
import { counted, listed, number, percent, titled } from "../../ui/words.js";
import { bustWord } from "./story.js";

/** @typedef {{risks: Record<string, number>[], tables: Record<string, any>[]}} Odds */

/** @param {Odds} odds */
const tableColumns = ({ tables }) => tables.map(({ table }) => `#${titled(table)}`);

/** @param {Game} game @param {Odds} [odds] */
export async function reference(game, odds) {
  const rows = game.scoring.map(async ({ dice, points }) => {
    const scores = odds?.tables.map(({ table }) => score(game, dice, table)) ?? [points];
    return [diceRow(dice), ...(await Promise.all(scores)).map((each) => number(each))];
  });
  const choices = optionsOf(game).map(({ title }) => `the ${title.toLowerCase()}`);
  const columns = ["Dice", ...(odds ? tableColumns(odds) : ["#Points"])];
  return [
    card(
      "What scores",
      grid("Scoring tables", columns, await Promise.all(rows)),
      h(
        "small",
        "",
        choices.length > 0 && `Whoever sets the table picks ${listed(choices)}. `,
        "Kept dice always count in the way that scores most.",
      ),
    ),
    odds && oddsCards(game, odds),
  ];
}

/** What all of these dice score on one scoring table. @type {(game: Game, dice: number[], table: string) => Promise<number>} */
async function score({ id }, dice, table) {
  const request = { body: { dice, options: { table } }, repeatable: true };
  /** @type {{holds: {hold: number[], points: number}[]}} */
  const { holds } = await hall.request("POST", `/v1/games/${id}/score`, request);
  return holds.find(({ hold }) => hold.length === dice.length)?.points ?? 0;
}

/** @param {Game} game @param {Odds} odds */
function oddsCards(game, odds) {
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
