/** @import {Moment} from "../boards/board.js" */
/** @import {Child} from "../ui/dom.js" */

import { fill, h } from "../ui/dom.js";

/** The line above the dice: how far the game has got or, at a notable moment, a callout. */
export class CalloutLine {
  element = h("div", "round");
  #called = "";

  /**
   * @param {Moment | null} moment
   * @param {Child} otherwise
   * @returns {boolean} whether the moment has just begun
   */
  draw(moment, otherwise) {
    const begins = moment !== null && moment.text !== this.#called;
    this.#called = moment?.text ?? "";
    // A callout that stays is left as it is, or it would be stamped again at every redraw.
    if (begins) fill(this.element, h("span", `callout ${moment.tone}`, moment.text));
    else if (!moment) fill(this.element, otherwise);
    return begins;
  }
}
