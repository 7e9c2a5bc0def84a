// The score pad of a game in which each turn is banked or lost.

/** @import {Options} from "../../../sdk/types.mjs" */
/** @import {Pad, PadContext} from "./page.js" */

import { fill, h } from "../../ui/dom.js";
import { button, field, form, input, select } from "../../ui/forms.js";
import { optionsOf } from "../../ui/options.js";
import { grid } from "../../ui/parts.js";
import { listed, number, signed, titled } from "../../ui/words.js";

/** A turn that was lost has 0 points. @typedef {{seat: number, points: number}} Turn */
/** @typedef {{change: number, total: number}} Line */

const BUSTS_FOR_A_PENALTY = 3;

/** Each seat's turns, with its total after each. @type {(turns: Turn[], seats: number, options: Options) => Line[][]} */
const columnsOf = (turns, seats, { penalty = 0 }) =>
  Array.from({ length: seats }, (_, seat) => {
    let [total, busts] = [0, 0];
    return turns
      .filter((turn) => turn.seat === seat)
      .map(({ points }) => {
        busts = points ? 0 : busts + 1;
        const change = busts && busts % BUSTS_FOR_A_PENALTY === 0 ? 0 - penalty : points;
        return { change, total: (total += change) };
      });
  });

/** @type {(column: Line[], options: Options) => number} */
const leastBank = (column, { entry = 0, minimum_bank = 0 }) =>
  Math.max(1, minimum_bank, column.some(({ change }) => change > 0) ? 0 : entry);

/** @type {(columns: Line[][], context: PadContext) => string} */
function progress(columns, { names, options: { turns, target } }) {
  const done = Math.min(...columns.map(({ length }) => length));
  if (turns) return done < turns ? `Turn ${done + 1} of ${turns}.` : "All the turns are played.";
  const there = names.filter((_, seat) => columns[seat].some(({ total }) => total >= target));
  if (there.length) return `${listed(there)} reached ${number(target)}.`;
  return target ? `The target is ${number(target)}.` : "";
}

/** @type {Pad<Turn[]>} */
export const pushYourLuckPad = {
  blank: () => [],
  totals: (turns, { names, options }) =>
    columnsOf(turns, names.length, options).map((column) => column.at(-1)?.total ?? 0),
  draw(turns, context, save) {
    const { game, names, options, first } = context;
    const bust = titled(game.bust ?? "lost");
    const step = optionsOf(game).find(({ name }) => name === "target")?.multipleOf ?? 1;
    const columns = () => columnsOf(turns, names.length, options);
    const player = select("seat", [...names.entries()]);
    const points = input("points", { type: "number", inputmode: "numeric", required: true, step });
    const news = h("p", { role: "status" });
    const history = h("div");
    const setLeast = () => {
      const least = leastBank(columns()[Number(player.value)], options);
      points.min = String(Math.ceil(least / step) * step);
    };
    const cell = (/** @type {Line | undefined} */ line) =>
      line && [
        h("strong", "", number(line.total)),
        h("small", "", line.change <= 0 && `${bust} `, line.change !== 0 && signed(line.change)),
      ];
    const show = () => {
      const [all, last] = [columns(), turns.at(-1)];
      player.value = String(last ? (last.seat + 1) % names.length : first);
      points.value = "";
      setLeast();
      const rows = Array.from({ length: Math.max(...all.map(({ length }) => length)) }, (_, at) => [
        at + 1,
        ...all.map((column) => cell(column[at])),
      ]);
      const titles = ["Turn", ...names.map((name) => `#${name}`)];
      fill(news, progress(all, context));
      fill(history, rows.length > 0 && grid("Turns, the latest first", titles, rows.reverse()));
    };
    const change = (/** @type {Turn[]} */ next) => (save((turns = next)), show());
    const add = (/** @type {number} */ banked) =>
      change([...turns, { seat: Number(player.value), points: banked }]);
    player.addEventListener("change", setLeast);
    const entry = form(
      "Bank",
      (values) => add(Number(values.points)),
      h("div", "fields", field("Whose turn", player), field("Points", points)),
    );
    entry.lastElementChild?.append(
      singleClick(button(bust, () => add(0))),
      singleClick(button("Undo", () => change(turns.slice(0, -1)))),
    );
    show();
    return [news, entry, history];
  },
};

/** The second half of a double click would otherwise act on the next player. @param {HTMLElement} control */
function singleClick(control) {
  const ignore = (/** @type {MouseEvent} */ event) =>
    event.detail > 1 && event.stopImmediatePropagation();
  control.addEventListener("click", ignore, { capture: true });
  return control;
}
