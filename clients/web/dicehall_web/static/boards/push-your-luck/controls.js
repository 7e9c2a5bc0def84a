/** @import {Game} from "../../../sdk/types.mjs" */
/** @import {Controls, Turn} from "../board.js" */

import { listedHolds } from "../../table/offers.js";
import { counted, number, spelled } from "../../ui/words.js";

/** How many dice a roll with the present hold throws. @type {(game: Game, turn: Turn) => number} */
export const nextThrow = (game, { state, held }) =>
  state.table.dice.length - held.length || game.dice;

/** @type {(game: Game) => Controls} */
export const controls = (game) => ({
  buttons(turn) {
    const { roll, bank } = turn?.offers ?? {};
    const thrown = roll && turn?.state.table.dice.length && nextThrow(game, turn);
    const banked = bank && (turn?.state.table.turn_points ?? 0) + (bank.points ?? 0);
    return [
      { key: "a", label: "Keep all", hold: turn && listedHolds(turn.state)[0] },
      {
        key: "r",
        label: thrown ? `Roll ${counted(thrown, "die", "dice")}` : "Roll",
        look: "big primary",
        action: roll?.action,
      },
      {
        key: "b",
        label: banked ? `Bank ${number(banked)}` : "Bank",
        look: "big ivory",
        action: bank?.action,
      },
    ];
  },

  prompt({ state: { table, options }, offers, held }) {
    if (!table.dice.length)
      return table.last_round ? "This is your last turn." : "Your turn to roll.";
    if (!held.length) return "Pick the scoring dice to keep.";
    if (!offers.roll) return "Every die that you keep must score.";
    if (held.length === table.dice.length)
      return `Hot dice! You may roll all ${spelled(game.dice)} again.`;
    return offers.bank
      ? "Roll on, or bank."
      : `Roll on: your first bank needs ${number(options.entry)}.`;
  },

  keys: [
    ["A", "Keep all that scores"],
    ["B", "Bank"],
  ],
});
