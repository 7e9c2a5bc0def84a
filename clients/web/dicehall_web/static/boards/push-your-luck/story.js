/** @import {Game} from "../../../sdk/types.mjs" */
/** @import {Scene} from "../../table/scene.js" */
/** @import {Story} from "../board.js" */

import {
  describeRoll,
  facesOf,
  isBust,
  keptFaces,
  manyAlike,
  penaltyNote,
  withPoints,
} from "../../table/scene.js";
import { number, titled } from "../../ui/words.js";

/**
 * @typedef {object} Stakes
 * @property {number[]} aside the faces set aside since all the dice were last thrown
 * @property {number} stake the points set aside this turn
 * @property {boolean} hot every die had scored, so the last throw was of all of them again
 * @property {number[]} turnsEnded by seat
 * @property {number[]} busts by seat: the turns lost since its last bank or penalty
 * @property {boolean[]} onBoard by seat: whether it has banked
 */

/** @typedef {Scene & Stakes} LuckScene */

/** What the game calls a roll with nothing to keep. @param {Game} game */
export const bustWord = ({ bust }) => bust ?? "bust";

/** @type {(scene: LuckScene, seat: number, busts: number) => LuckScene} */
const endTurn = (scene, seat, busts) => ({
  ...scene,
  over: true,
  turnsEnded: scene.turnsEnded.with(seat, scene.turnsEnded[seat] + 1),
  busts: scene.busts.with(seat, busts),
});

/** @type {(scene: LuckScene, event: {seat: number, penalty?: number}) => LuckScene} */
const loseTurn = (scene, { seat, penalty = 0 }) =>
  endTurn(withPoints(scene, seat, -penalty), seat, penalty ? 0 : scene.busts[seat] + 1);

/** @type {(game: Game) => Story<LuckScene>} */
export const story = (game) => ({
  opening: (seats) => ({
    turnsEnded: Array(seats).fill(0),
    busts: Array(seats).fill(0),
    onBoard: Array(seats).fill(false),
  }),
  newTurn: { aside: [], stake: 0, hot: false },

  advance(scene, event) {
    switch (event.type) {
      case "rolled": {
        const { dice, hold, points = 0 } = event;
        const hot = hold.length > 0 && hold.length === scene.dice.length;
        const aside = hot ? [] : [...scene.aside, ...facesOf(scene.dice, hold)];
        const [rolls, stake] = [scene.rolls + 1, scene.stake + points];
        const thrown = { ...scene, dice, rolls, held: [], aside, hot, stake };
        return isBust(event) ? loseTurn(thrown, event) : thrown;
      }
      case "banked": {
        const { seat, hold, points } = event;
        const onBoard = scene.onBoard.with(seat, true);
        const banked = { ...withPoints(scene, seat, points), held: hold, stake: points, onBoard };
        return endTurn(banked, seat, 0);
      }
      case "timed_out":
        return loseTurn(scene, event);
      default:
        return null;
    }
  },

  settle: (scene, { dice, turn_points = 0 }) =>
    dice.length ? { ...scene, stake: turn_points } : scene,

  narrate({ event, stake, hot }, who) {
    if (event?.type === "banked") return `${who} banked ${number(event.points)}.`;
    if (event?.type !== "rolled") return "";
    const rolled = `${hot ? "Hot dice! " : ""}${who} rolled ${event.dice.join(", ")}`;
    if (!isBust(event)) return `${rolled}.`;
    return `${rolled}: ${bustWord(game)}${stake ? `, and ${number(stake)} lost` : ""}.${penaltyNote(event)}`;
  },

  recap({ event, stake }, who) {
    if (!isBust(event)) return "";
    const busted = bustWord(game).replace(/e?$/, "ed");
    return `${who} ${busted}${stake ? ` and lost ${number(stake)}` : ""}.${penaltyNote(event)}`;
  },

  moment(scene, turn) {
    const { dice, held, hot, over, event } = scene;
    if (over && isBust(event)) return { text: `${titled(bustWord(game))}!`, tone: "bad" };
    const allKept = dice.length > 0 && held.length === dice.length;
    // A player sees hot dice on picking them. Everyone else may see only the throw that follows.
    if (!over && (turn ? allKept && turn.offers.roll : allKept || hot))
      return { text: "Hot dice!", tone: "good" };
    return manyAlike(scene);
  },

  describeMove: (action, dice) =>
    action.type === "bank"
      ? `keep ${keptFaces(action, dice)} and bank`
      : describeRoll(action, dice),
});
