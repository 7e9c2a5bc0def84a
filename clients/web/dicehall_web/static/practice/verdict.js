// How an answer stands among all the choices.

/** @import {Action, Schemas, State} from "../../sdk/types.mjs" */
/** @import {Board} from "../boards/board.js" */
/** @typedef {Schemas["PracticeVerdict"]} Verdict */

import { h } from "../ui/dom.js";
import { badge, grid } from "../ui/parts.js";
import { moment, number, percent, titled } from "../ui/words.js";

/** @typedef {{title: string, size: (value: number) => string, unit: string}} Measure */

/** @type {(title: string) => Measure} */
const points = (title) => ({ title, size: (value) => number(value, 1), unit: "points" });

/** @type {Record<string, Measure>} */
const MEASURES = {
  win: { title: "Wins", size: (value) => percent(value, 2), unit: "in winning chances" },
  turns: { title: "Turns to go", size: (value) => number(Math.abs(value), 2), unit: "turns" },
  game: points("Points to come"),
  turn: points("Points this turn"),
};

/** @param {Verdict} verdict */
const measureOf = ({ objective }) => MEASURES[objective] ?? points("Value");

/** @param {Verdict} verdict */
export function headline(verdict) {
  const { size, unit } = measureOf(verdict);
  if (verdict.loss < 1e-9) return "Right: that is the best move.";
  const cost = `${size(verdict.loss)} ${unit}`;
  return verdict.right ? `Close enough: it costs only ${cost}.` : `Missed: that costs ${cost}.`;
}

/** @param {Verdict} verdict */
export const whatNext = ({ position: { due_at } }) =>
  due_at ? `This position comes back on ${moment(due_at)}.` : "This position will not come back.";

/** @type {(board: Board, state: State, verdict: Verdict, chosen: Action) => HTMLElement} */
export function everyChoice({ story }, { table }, verdict, chosen) {
  const { title, size } = measureOf(verdict);
  // Holds of the same faces are one choice, and so they have the same words.
  const words = (/** @type {Action} */ action) => story.describeMove(action, table.dice);
  const { choices, made, exact } = verdict;
  const rows = choices.map(({ action, value }) => [
    h(
      "span",
      "row",
      titled(words(action)),
      words(action) === words(chosen) && badge("Your answer", verdict.right ? "good" : "bad"),
      words(action) === words(made) && badge("In the match"),
    ),
    size(value),
    size(choices[0].value - value),
  ]);
  const yours = choices.findIndex(({ action }) => words(action) === words(chosen));
  return h(
    "div",
    "stack",
    grid("Every choice", ["Choice", `#${title}`, "#Loss"], rows, yours),
    !exact && h("small", "", "These values are estimates."),
  );
}
