// What the table looks like after each event. A state tells only where a match stands now, so
// the moves on the way there, and replays, are drawn from this. It adds up what the events
// say and decides nothing.

/** @import {MatchEvent, State} from "../../sdk/types.mjs" */

import { boxName, number } from "../ui/words.js";

/**
 * @typedef {object} Scene
 * @property {string} game
 * @property {number | null} turn
 * @property {number[]} dice
 * @property {number[]} held positions in `dice`
 * @property {number} rolls made this turn
 * @property {number[]} aside Farkle: the faces set aside since all six were last thrown
 * @property {number} stake Farkle: the points set aside this turn
 * @property {boolean} hot Farkle: the last throw was of all six again
 * @property {boolean} over the turn that is shown has ended
 * @property {number[]} totals
 * @property {Record<string, number>[]} sheets
 * @property {MatchEvent | null} event the last one
 */

const NEW_TURN = { dice: [], held: [], rolls: 0, aside: [], stake: 0, hot: false, over: false };

/** @type {(game: string, seats: number) => Scene} */
export const openingScene = (game, seats) => ({
  ...NEW_TURN,
  game,
  turn: null,
  totals: Array(seats).fill(0),
  sheets: Array(seats).fill({}),
  event: null,
});

/** @type {(before: Scene, event: MatchEvent) => Scene} */
export function advance(before, event) {
  const { seat, hold, points } = event;
  const continues = !before.over && before.turn === seat;
  const scene = { ...before, ...(!continues && NEW_TURN), turn: seat, event };
  const earned = () => scene.totals.with(seat, scene.totals[seat] + points);
  switch (event.type) {
    case "started":
      return { ...scene, turn: event.first_seat };
    case "rolled": {
      const thrown = { ...scene, dice: event.dice, rolls: scene.rolls + 1 };
      if (scene.game !== "farkle") return { ...thrown, held: hold };
      const hot = hold.length > 0 && hold.length === scene.dice.length;
      const aside = hot ? [] : [...scene.aside, ...facesOf(scene.dice, hold)];
      return { ...thrown, held: [], aside, hot, stake: scene.stake + points, over: event.farkle };
    }
    case "scored": {
      const sheets = scene.sheets.with(seat, { ...scene.sheets[seat], [event.category]: points });
      return { ...scene, sheets, totals: earned(), held: [], over: true };
    }
    case "banked":
      return { ...scene, totals: earned(), held: hold, stake: points, over: true };
    case "timed_out":
      return { ...scene, over: scene.game === "farkle" };
    default:
      return { ...before, event };
  }
}

/**
 * The scene as the server has it. The state has the last word on everything that it holds.
 * @type {(scene: Scene, state: State) => Scene}
 */
export function settle(scene, { turn, table, seats }) {
  const totals = seats.map((seat) => seat.total);
  const settled = { ...scene, turn, totals, sheets: table.sheets ?? scene.sheets };
  if (turn === null) return settled;
  if (!table.dice.length) return { ...settled, ...NEW_TURN };
  return { ...settled, dice: table.dice, stake: table.turn_points ?? 0 };
}

/** @type {(dice: number[], positions: number[]) => number[]} */
export const facesOf = (dice, positions) => positions.map((at) => dice[at]);

/**
 * The scene's last event in words, or "" for one that needs none.
 * @param {Scene} scene
 * @param {(seat: number) => string} nameOf
 */
export function narrate({ event, stake, hot }, nameOf) {
  if (event?.seat == null) return "";
  const who = nameOf(event.seat);
  switch (event.type) {
    case "rolled": {
      const rolled = `${hot ? "Hot dice! " : ""}${who} rolled ${event.dice.join(", ")}`;
      if (!event.farkle) return `${rolled}.`;
      return `${rolled}: farkle${stake ? `, and ${number(stake)} lost` : ""}.`;
    }
    case "scored":
      return `${who} scored ${event.points} in ${boxName(event.category)}.`;
    case "banked":
      return `${who} banked ${number(event.points)}.`;
    case "timed_out":
      return `${who} ran out of time${event.forfeit ? " and forfeited" : ""}.`;
    case "resigned":
      return `${who} resigned.`;
    case "joined":
      return `${who} sat down.`;
    default:
      return "";
  }
}

/** As `narrate`, for when the dice are gone. @type {typeof narrate} */
export function recap(scene, nameOf) {
  const { event, stake } = scene;
  if (!event?.farkle) return narrate(scene, nameOf);
  return `${nameOf(event.seat)} farkled${stake ? ` and lost ${number(stake)}` : ""}.`;
}
