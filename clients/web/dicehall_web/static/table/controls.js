// The buttons under the dice, and the line that says what to do.

/** @import {State} from "../../sdk/types.mjs" */
/** @import {Hand} from "./hand.js" */

import { classes, fill, h, set } from "../ui/dom.js";
import { counted, number } from "../ui/words.js";
import { icon } from "../ui/icons.js";

/** How many dice a Farkle roll with this hold throws. @type {(dice: number[], held: number[]) => number} */
export const nextThrow = (dice, held) => dice.length - held.length || 6;

/** @type {(state: State, hand: Hand) => string} */
export function prompt({ game, table, options }, { offers, held, hint }) {
  if (hint) return hint.text;
  if (!table.dice.length)
    return table.last_round ? "This is your last turn." : "Your turn to roll.";
  if (game !== "farkle") {
    return offers.usable.length
      ? "Pick dice to hold and roll again, or fill a box."
      : "Fill a box on your sheet.";
  }
  if (!held.length) return "Pick the scoring dice to keep.";
  if (!offers.roll) return "Every die that you keep must score.";
  if (held.length === table.dice.length) return "Hot dice! You may roll all six again.";
  return offers.bank
    ? "Roll on, or bank."
    : `Roll on: your first bank needs ${number(options.entry)}.`;
}

export class Controls {
  /**
   * @param {Hand} hand
   * @param {() => void} onSkip
   */
  constructor(hand, onSkip) {
    this.hand = hand;
    this.roll = h("button", { onclick: () => hand.move(hand.offers.roll?.action) });
    this.bank = h("button", { onclick: () => hand.move(hand.offers.bank?.action) });
    this.all = h("button", { class: "button", onclick: () => hand.keepAll() }, "Keep all");
    this.skip = h("button", { class: "button skip small", onclick: onSkip }, icon("skip"), "Skip");
    this.element = h("div", "controls", this.all, this.roll, this.bank, this.skip);
  }

  /**
   * @param {State} state
   * @param {{seated: boolean, skippable: boolean}} now
   */
  draw({ game, table }, { seated, skippable }) {
    const { offers, held, hint, active, sending } = this.hand;
    const farkle = game === "farkle";
    /** @type {(type: "roll" | "bank", look: string) => object} */
    const offered = (type, look) => ({
      class: classes("button big", look, hint?.action.type === type && "hinted"),
      "aria-disabled": !offers[type] || sending,
    });
    let roll = "Roll";
    if (active && table.dice.length && !farkle) roll = `Roll (${table.rolls_left} left)`;
    if (offers.roll && table.dice.length && farkle)
      roll = `Roll ${counted(nextThrow(table.dice, held), "die", "dice")}`;
    const banked = offers.bank && (table.turn_points ?? 0) + (offers.bank.points ?? 0);
    fill(set(this.roll, { ...offered("roll", "primary"), hidden: !seated }), roll);
    fill(
      set(this.bank, { ...offered("bank", "ivory"), hidden: !seated || !farkle }),
      "Bank",
      banked ? ` ${number(banked)}` : "",
    );
    set(this.all, { hidden: !seated || !farkle, "aria-disabled": !offers.usable.length });
    if (!skippable && document.activeElement === this.skip) this.roll.focus();
    this.skip.hidden = !skippable;
  }
}
