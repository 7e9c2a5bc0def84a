// What the table looks like after each event. A state tells only where a match stands now, so
// the moves on the way there, and replays, are drawn from this. It adds up what the events
// say and decides nothing. A board's story adds the fields and events of its kind of game.

/** @import {Action, MatchEvent, State} from "../../sdk/types.mjs" */
/** @import {Board, Moment} from "../boards/board.js" */

import { number, spelled, titled } from "../ui/words.js";

/**
 * @typedef {object} Scene
 * @property {number | null} turn
 * @property {number[]} dice
 * @property {number[]} held positions in `dice`
 * @property {number} rolls made this turn
 * @property {boolean} over the turn that is shown has ended
 * @property {number[]} totals
 * @property {MatchEvent | null} event the last one
 */

/** @param {Board} board */
const newTurn = ({ story }) => ({ dice: [], held: [], rolls: 0, over: false, ...story.newTurn });

/** @type {(board: Board, seats: number) => Scene} */
export const openingScene = (board, seats) => ({
  ...newTurn(board),
  ...board.story.opening(seats),
  turn: null,
  totals: Array(seats).fill(0),
  event: null,
});

/** @type {(board: Board, before: Scene, event: MatchEvent) => Scene} */
export function advance(board, before, event) {
  if (event.type === "started") return { ...before, turn: event.first_seat, event };
  if (event.seat == null) return { ...before, event };
  const continues = !before.over && before.turn === event.seat;
  const scene = { ...before, ...(!continues && newTurn(board)), turn: event.seat, event };
  return board.story.advance(scene, event) ?? { ...before, event };
}

/**
 * The scene as the server has it. The state has the last word on everything that it holds.
 * @type {(board: Board, scene: Scene, state: State) => Scene}
 */
export function settle(board, scene, { turn, table, seats }) {
  const totals = seats.map((seat) => seat.total);
  const dice = table.dice.length ? { dice: table.dice } : newTurn(board);
  return board.story.settle({ ...scene, turn, totals, ...(turn !== null && dice) }, table);
}

/** @type {<S extends Scene>(scene: S, seat: number, points: number) => S} */
export const withPoints = (scene, seat, points) => ({
  ...scene,
  totals: scene.totals.with(seat, scene.totals[seat] + points),
});

/** Whether the event is a roll that lost the turn. @param {MatchEvent | null} event */
export const isBust = (event) => event?.type === "rolled" && event.farkle === true;

/** Five or more of one face, in any kind of game. @type {(scene: Scene) => Moment | null} */
export function manyAlike({ dice, over }) {
  const most = Math.max(...dice.map((face) => dice.filter((other) => other === face).length));
  return most >= 5 && !over ? { text: `${titled(spelled(most))} alike!`, tone: "good" } : null;
}

/** A sentence to add to that of an event that cost a penalty. @param {MatchEvent | null} event */
export const penaltyNote = (event) =>
  event?.penalty ? ` The penalty is ${number(event.penalty)}.` : "";

/** @type {(dice: number[], positions: number[]) => number[]} */
export const facesOf = (dice, positions) => positions.map((at) => dice[at]);

/** @type {(action: Action, dice: number[]) => string} */
export const keptFaces = ({ hold = [] }, dice) => facesOf(dice, hold).sort().join(" ");

/** A roll in words. A review also has turns in which no move was made. @type {(action: Action, dice: number[]) => string} */
export function describeRoll(action, dice) {
  if (action.type !== "roll") return "run out of time";
  return action.hold?.length ? `keep ${keptFaces(action, dice)} and roll` : "roll them all";
}

/**
 * The scene's last event in words, or "" for one that needs none.
 * @type {(board: Board, scene: Scene, names: string[]) => string}
 */
export function narrate({ story }, scene, names) {
  const { event } = scene;
  if (event?.seat == null) return "";
  const who = names[event.seat];
  switch (event.type) {
    case "timed_out":
      if (event.claimed) return `${who} left the table and forfeited.`;
      return `${who} ran out of time${event.forfeit ? " and forfeited" : ""}.${penaltyNote(event)}`;
    case "resigned":
      return `${who} resigned.`;
    case "joined":
      return `${who} sat down.`;
    default:
      return story.narrate(scene, who);
  }
}

/** As `narrate`, for when the dice are gone. @type {typeof narrate} */
export function recap(board, scene, names) {
  const seat = scene.event?.seat;
  return (seat != null && board.story.recap?.(scene, names[seat])) || narrate(board, scene, names);
}
