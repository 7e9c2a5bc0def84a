// Farkle's score board, and what is riding on the turn.

/** @import {Scene} from "./scene.js" */

import { diceRow } from "../ui/dice.js";
import { classes, h } from "../ui/dom.js";
import { badge, card, figure, named } from "../ui/parts.js";
import { counted, number, percent } from "../ui/words.js";

/**
 * Each seat's way to the target, with the points at stake drawn ahead of the mover's total.
 * @param {Scene} scene
 * @param {string[]} names
 * @param {{target?: number, entry?: number}} options
 * @param {{picked?: number, lastRound?: boolean}} [now]
 */
export function race({ totals, turn, stake, over }, names, { target = 0, entry = 0 }, now = {}) {
  const share = (/** @type {number} */ points) => ({
    width: `${Math.min(100, (100 * points) / target)}%`,
  });
  const lanes = totals.map((total, seat) => {
    const riding = seat === turn && !over ? stake + (now.picked ?? 0) : 0;
    let distance =
      total >= target ? "Reached the target" : `${number(target - total)} to the target`;
    if (!total && entry) {
      const short = entry - riding;
      distance =
        short > 0
          ? `${number(short)}${riding ? " more" : ""} to get on the board`
          : "Enough to get on the board";
    } else if (now.lastRound && total < Math.max(...totals)) {
      distance = `${number(Math.max(...totals) - total)} behind the leader`;
    }
    return h(
      "li",
      `seat-${seat}`,
      h("div", "row spread", named(names[seat]), h("strong", "", number(total))),
      h(
        "div",
        "lane",
        h("span", { style: share(total) }),
        h("span", { class: "riding", style: share(riding) }),
      ),
      h("small", "", distance),
    );
  });
  const title = [`Race to ${number(target)} `, now.lastRound && badge("Last round", "bad")];
  return card(title, h("ul", "race", lanes));
}

/**
 * @param {Scene} scene
 * @param {{picked?: number, next?: {dice: number, chance?: number}}} [now] the hold being considered
 */
export function stakes({ stake, aside, over, event }, { picked = 0, next } = {}) {
  const lost = over && event?.farkle;
  const label = lost ? "Lost" : over && event?.type === "banked" ? "Banked" : "At stake";
  const risk = next?.chance === undefined ? "–" : percent(next.chance);
  return h(
    "dl",
    classes("stakes", lost && "lost-stake"),
    figure("Set aside", aside.length ? diceRow(aside) : "–"),
    figure(label, number(stake + picked)),
    figure(next ? `Risk, ${counted(next.dice, "die", "dice")}` : "Risk", risk),
  );
}
