/** @import {Scene} from "./scene.js" */

import { cube } from "../ui/dice.js";
import { classes, fill, h, set } from "../ui/dom.js";

/** @type {Record<string, number>} */
const DICE_IN_THE_CUP = { poker_dice: 5, farkle: 6 };

/** The dice on the felt. Its buttons last for the whole match, so the focus stays where it is. */
export class Tray {
  /**
   * @param {string} game
   * @param {(position: number) => void} [onToggle]
   */
  constructor(game, onToggle) {
    this.tag = game === "farkle" ? "Kept" : "Held";
    this.dice = Array.from({ length: DICE_IN_THE_CUP[game] ?? 6 }, (_, at) =>
      h("button", { type: "button", "data-tag": this.tag, onclick: () => onToggle?.(at) }),
    );
    this.element = h(
      "div",
      { class: `tray ${game}`, role: "group", "aria-label": "Dice" },
      this.dice,
    );
  }

  /**
   * @param {Scene} scene
   * @param {{usable?: number[], thrown?: boolean}} [look] `usable`: the dice that may be held now
   */
  draw({ game, dice, held, event, over }, { usable = [], thrown = false } = {}) {
    const scoring = game === "farkle" && usable.length > 0;
    this.dice.forEach((die, at) => {
      const value = dice[at] ?? 0;
      const free = usable.includes(at);
      const note = scoring ? (free ? ", can score" : ", does not score") : "";
      set(die, {
        class: classes(
          "die",
          scoring && (free ? "scores" : "dead"),
          over && event?.farkle && "dead",
        ),
        hidden: dice.length > 0 && !value,
        tabindex: free ? 0 : -1,
        "aria-label": `Die ${at + 1}: ${value || "not rolled"}${note}`,
        "aria-pressed": held.includes(at),
        "aria-disabled": !free,
      });
      const tumbles = thrown && !held.includes(at);
      if (!tumbles && die.dataset.value === String(value)) return;
      die.dataset.value = String(value);
      if (tumbles) die.style.setProperty("--tilt", `${Math.random() * 12 - 6}deg`);
      fill(die, cube(value, tumbles && value > 0));
    });
  }
}
