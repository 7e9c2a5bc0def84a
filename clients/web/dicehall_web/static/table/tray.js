/** @import {Board, Moment} from "../boards/board.js" */
/** @import {Scene} from "./scene.js" */

import { cube } from "../ui/dice.js";
import { classes, fill, h, set } from "../ui/dom.js";
import { isBust } from "./scene.js";

/** The dice on the felt. Its buttons last for the whole match, so the focus stays where it is. */
export class Tray {
  /**
   * @param {Board} board
   * @param {(position: number) => void} [onToggle]
   */
  constructor({ game, drawing }, onToggle) {
    this.marksScoringDice = drawing.marksScoringDice;
    this.dice = Array.from({ length: game.dice }, (_, at) =>
      h("button", {
        type: "button",
        style: { "--at": at },
        "data-tag": drawing.heldTag,
        onclick: () => onToggle?.(at),
      }),
    );
    this.element = h(
      "div",
      {
        class: classes("tray", game.dice > 5 && "many"),
        style: { "--dice": game.dice },
        role: "group",
        "aria-label": "Dice",
      },
      this.dice,
    );
  }

  /**
   * @param {Scene} scene
   * @param {{usable?: number[], thrown?: boolean, moment?: Moment | null}} [look] `usable`: the
   *   dice that may be held now
   */
  draw({ dice, held, event, over }, { usable = [], thrown = false, moment } = {}) {
    this.element.classList.toggle("lucky", moment?.tone === "good");
    const scoring = this.marksScoringDice && usable.length > 0;
    this.dice.forEach((die, at) => {
      const value = dice[at] ?? 0;
      const free = usable.includes(at);
      const note = scoring ? (free ? ", can score" : ", does not score") : "";
      set(die, {
        class: classes("die", ((scoring && !free) || (over && isBust(event))) && "dead"),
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
