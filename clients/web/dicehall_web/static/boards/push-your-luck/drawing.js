/** @import {Game, Options} from "../../../sdk/types.mjs" */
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
  scores: (scene, context) => race(game, scene, context),
  progress(scene, { options }) {
    const roll = `roll ${scene.rolls || 1}`;
    if (isLastRound(scene, options)) return `Last round · ${roll}`;
    if (options.turns) return `Turn ${turnNumber(scene)} of ${options.turns} · ${roll}`;
    return `${titled(roll)} of the turn`;
  },
  underDice: (scene, context) => stakes(game, scene, context),
});

/** What the dice that the player has picked would add to the stake. @param {Context} context */
const pickedPoints = ({ turn }) => turn?.offers.roll?.points ?? 0;

/** Which of its turns the seat that is shown is on. @param {LuckScene} scene */
const turnNumber = ({ turnsEnded, turn, over }) => turnsEnded[turn ?? 0] + (over ? 0 : 1);

/**
 * Read from the scene, so that it also holds while others' moves are played out, and in a replay.
 * @type {(scene: LuckScene, options: Options) => boolean}
 */
const isLastRound = (scene, { turns, target }) =>
  scene.turn !== null &&
  (turns
    ? turnNumber(scene) === turns
    : scene.totals.some((total, seat) => seat !== scene.turn && total >= target));

/** How one seat stands, in a few words. @type {(scene: LuckScene, seat: number, atStake: number, options: Options) => string} */
function standing(scene, seat, atStake, options) {
  const { target, turns, entry = 0, minimum_bank = 0 } = options;
  const total = scene.totals[seat];
  const behind = Math.max(...scene.totals) - total;
  if (behind && (scene.turn === null || isLastRound(scene, options)))
    return `${number(behind)} behind the leader`;
  if (!scene.onBoard[seat] && entry && scene.turn !== null) {
    const short = Math.max(entry, minimum_bank) - atStake;
    return short > 0
      ? `${number(short)}${atStake ? " more" : ""} to get on the board`
      : "Enough to get on the board";
  }
  if (turns) return `${counted(turns - scene.turnsEnded[seat], "turn")} left`;
  return total >= target ? "Reached the target" : `${number(target - total)} to the target`;
}

/**
 * Each seat's way to the target, with the points at stake drawn ahead of the mover's total.
 * @type {(game: Game, scene: LuckScene, context: Context) => HTMLElement}
 */
function race(game, scene, context) {
  const { totals, turn, stake, over, busts } = scene;
  const { target, turns, penalty } = context.options;
  const stakes = totals.map((_, seat) =>
    seat === turn && !over ? stake + pickedPoints(context) : 0,
  );
  // Without a target, the lanes are as long as the furthest that anyone has got.
  const length = turns ? Math.max(1, ...totals.map((total, seat) => total + stakes[seat])) : target;
  const share = (/** @type {number} */ points) => ({
    width: `${Math.max(0, Math.min(100, (100 * points) / length))}%`,
  });
  const lanes = totals.map((total, seat) =>
    h(
      "li",
      `seat-${seat}`,
      h("div", "row spread", named(context.names[seat]), h("strong", "", number(total))),
      h(
        "div",
        "lane",
        h("span", { style: share(total) }),
        h("span", { class: "at-stake", style: share(stakes[seat] + Math.min(total, 0)) }),
      ),
      h(
        "small",
        "",
        standing(scene, seat, stakes[seat], context.options),
        penalty > 0 && busts[seat] > 0 && ` · ${counted(busts[seat], bustWord(game))} in a row`,
      ),
    ),
  );
  const goal = turns ? `Most points in ${counted(turns, "turn")}` : `Race to ${number(target)}`;
  const title = [`${goal} `, isLastRound(scene, context.options) && badge("Last round", "bad")];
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
  // The odds are those of the usual rules. Other points leave them as they are, but a combination
  // that is worth nothing can change them for a throw of all the dice.
  const known = thrown !== game.dice || !Object.values(context.options.points ?? {}).includes(0);
  const risk = known && risks.find(({ dice }) => dice === thrown);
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
