/** @import {Controls} from "../board.js" */

/** @type {Controls} */
export const controls = {
  buttons(turn) {
    const table = turn?.state.table;
    const label = table?.dice.length ? `Roll (${table.rolls_left} left)` : "Roll";
    return [{ key: "r", label, look: "big primary", action: turn?.offers.roll?.action }];
  },

  prompt({ state, offers }) {
    if (!state.table.dice.length) return "Your turn to roll.";
    if (state.table.joker) return "A joker! It may go only in the boxes that are lit.";
    return offers.usable.length
      ? "Pick dice to hold and roll again, or fill a box."
      : "Fill a box on your sheet.";
  },

  keys: [["↓ ↑", "Walk the open boxes; Enter fills one"]],
};
