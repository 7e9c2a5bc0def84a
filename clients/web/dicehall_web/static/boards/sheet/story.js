/** @import {Game} from "../../../sdk/types.mjs" */
/** @import {Scene} from "../../table/scene.js" */
/** @import {Story} from "../board.js" */

import { describeRoll, manyAlike, withPoints } from "../../table/scene.js";
import { titled } from "../../ui/words.js";

/** @typedef {Scene & {sheets: Record<string, number>[]}} SheetScene */

/** @type {(game: Game, box: string) => string} */
export const boxLabel = ({ boxes }, box) =>
  boxes.find(({ id }) => id === box)?.label ?? titled(box);

/** @type {(game: Game) => Story<SheetScene>} */
export const story = (game) => ({
  opening: (seats) => ({ sheets: Array(seats).fill({}) }),
  newTurn: {},

  advance(scene, event) {
    switch (event.type) {
      case "rolled":
        return { ...scene, dice: event.dice, held: event.hold, rolls: scene.rolls + 1 };
      case "scored": {
        const { seat, category, points, bonus = 0 } = event;
        const sheets = scene.sheets.with(seat, { ...scene.sheets[seat], [category]: points });
        return { ...withPoints(scene, seat, points + bonus), sheets, held: [], over: true };
      }
      // The turn goes on until the server has filled a box for the seat.
      case "timed_out":
        return scene;
      default:
        return null;
    }
  },

  settle: (scene, { sheets = scene.sheets }) => ({ ...scene, sheets }),

  narrate({ event }, who) {
    if (event?.type === "rolled") return `${who} rolled ${event.dice.join(", ")}.`;
    if (event?.type !== "scored") return "";
    const bonus = event.bonus ? `, and a bonus of ${event.bonus}` : "";
    return `${who} scored ${event.points} in ${boxLabel(game, event.category)}${bonus}.`;
  },

  moment: manyAlike,

  describeMove: (action, dice) =>
    action.category ? `score ${boxLabel(game, action.category)}` : describeRoll(action, dice),
});
