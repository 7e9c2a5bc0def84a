// The buttons under the dice: the board's own, and the one that skips the other side's moves.

/** @import {Board} from "../boards/board.js" */
/** @import {PlayerInput} from "./player-input.js" */

import { classes, fill, h, set } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** The buttons last for the whole match, so the focus stays where it is. */
export class ControlBar {
  #controls;
  #input;

  /**
   * @param {Board} board
   * @param {PlayerInput} input
   * @param {() => void} onSkip
   */
  constructor({ controls }, input, onSkip) {
    this.#controls = controls;
    this.#input = input;
    /** What each button does, by its shortcut. */
    this.keys = Object.fromEntries(
      controls.buttons().map(({ key }, at) => [key, () => this.#press(at)]),
    );
    this.buttons = Object.values(this.keys).map((onclick) => h("button", { onclick }));
    this.skip = h("button", { class: "button skip small", onclick: onSkip }, icon("skip"), "Skip");
    this.element = h("div", "controls", this.buttons, this.skip);
  }

  /** @param {{seated: boolean, skippable: boolean}} now */
  draw({ seated, skippable }) {
    const { turn, sending } = this.#input;
    this.#controls.buttons(turn).forEach(({ label, look, action, hold }, at) => {
      const hinted = action && action.type === turn?.hinted?.type;
      const attributes = {
        class: classes("button", look, hinted && "hinted"),
        "aria-disabled": !(action || hold) || sending,
        hidden: !seated,
      };
      fill(set(this.buttons[at], attributes), label);
    });
    if (!skippable && document.activeElement === this.skip) this.focus();
    this.skip.hidden = !skippable;
  }

  /** Put the focus on the main button. @param {FocusOptions} [options] */
  focus(options) {
    this.buttons.find((button) => button.matches(".primary"))?.focus(options);
  }

  /** @param {number} at */
  #press(at) {
    const { action, hold } = this.#controls.buttons(this.#input.turn)[at];
    if (action) this.#input.move(action);
    else if (hold) this.#input.pick(hold);
  }
}
