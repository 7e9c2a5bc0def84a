/** @import {Game} from "../../../sdk/types.mjs" */
/** @import {Context, Drawing} from "../board.js" */
/** @import {LuckScene} from "./story.js" */

import { isBust } from "../../table/scene.js";
import { diceRow } from "../../ui/dice.js";
import { classes, h } from "../../ui/dom.js";
import { badge, card, figure, named } from "../../ui/parts.js";
import { counted, number, percent, titled } from "../../ui/words.js";
import { nextThrow } from "./controls.js";
import { bustWord } from "./story.js";

/** @type {(game: Game) => Drawing<LuckScene>} */
export const drawing = (game) => ({
  heldTag: "Kept",
  marksScoringDice: true,
  showsOdds: true,
  short: true,
  scores: race,
  progress: ({ rolls }, { table }) =>
    table?.last_round ? "Last round" : `Roll ${rolls || 1} of the turn`,
  callout({ event, hot, over }) {
    if (isBust(event) && over) return h("span", "callout bad", `${titled(bustWord(game))}!`);
    return hot && !over && h("span", "callout", "Hot dice!");
  },
  underDice: (scene, context) => stakes(game, scene, context),
});

/** What the dice that the player has picked would add to the stake. @param {Context} context */
const pickedPoints = ({ turn }) => turn?.offers.roll?.points ?? 0;

/**
 * Each seat's way to the target, with the points at stake drawn ahead of the mover's total.
 * @type {(scene: LuckScene, context: Context) => HTMLElement}
 */
function race({ totals, turn, stake, over }, context) {
  const { target = 0, entry = 0 } = context.options;
  const lastRound = context.table?.last_round;
  const share = (/** @type {number} */ points) => ({
    width: `${Math.min(100, (100 * points) / target)}%`,
  });
  const lanes = totals.map((total, seat) => {
    const atStake = seat === turn && !over ? stake + pickedPoints(context) : 0;
    let distance =
      total >= target ? "Reached the target" : `${number(target - total)} to the target`;
    if (!total && entry) {
      const short = entry - atStake;
      distance =
        short > 0
          ? `${number(short)}${atStake ? " more" : ""} to get on the board`
          : "Enough to get on the board";
    } else if (lastRound && total < Math.max(...totals)) {
      distance = `${number(Math.max(...totals) - total)} behind the leader`;
    }
    return h(
      "li",
      `seat-${seat}`,
      h("div", "row spread", named(context.names[seat]), h("strong", "", number(total))),
      h(
        "div",
        "lane",
        h("span", { style: share(total) }),
        h("span", { class: "at-stake", style: share(atStake) }),
      ),
      h("small", "", distance),
    );
  });
  const title = [`Race to ${number(target)} `, lastRound && badge("Last round", "bad")];
  return card(title, h("ul", "race", lanes));
}

/**
 * What is set aside, what it is worth, and the risk of the roll that the player is considering.
 * @type {(game: Game, scene: LuckScene, context: Context) => HTMLElement}
 */
function stakes(game, { stake, aside, over, event }, context) {
  const lost = over && isBust(event);
  const label = lost ? "Lost" : over && event?.type === "banked" ? "Banked" : "At stake";
  const thrown = context.turn?.offers.roll && nextThrow(game, context.turn);
  /** @type {{dice: number, chance: number}[]} */
  const risks = context.odds?.risks ?? [];
  const risk = risks.find(({ dice }) => dice === thrown);
  return h(
    "dl",
    classes("stakes", lost && "lost-stake"),
    figure("Set aside", aside.length ? diceRow(aside) : "–"),
    figure(label, number(stake + pickedPoints(context))),
    figure(
      thrown ? `Risk, ${counted(thrown, "die", "dice")}` : "Risk",
      risk ? percent(risk.chance) : "–",
    ),
  );
}
