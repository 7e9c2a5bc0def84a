// A knockout, drawn: a box for each slot, and a line from it to where its winner goes.

/** @import {Tournament} from "./event.js" */

import { hall } from "../shell/session.js";
import { classes, h, svg } from "../ui/dom.js";
import { empty, named, scroller } from "../ui/parts.js";

/** @typedef {{seed: number | null, winner_of: string | null, loser_of: string | null, entry_id: string | null, name: string | null, bye: boolean}} Side */
/** @typedef {{key: string, section: string, stage: number, position: number, label: string, sides: Side[], winner: string | null}} Slot */
/** @typedef {{slot: Slot, x: number, y: number}} Placed */

// In em, so that the projector's larger type scales the whole drawing.
const [WIDTH, COLUMN, ROW, TOP] = [11, 13, 5.6, 3.4];

/** Each slot sits level with the slots that feed it. @param {Slot[]} slots */
function layOut(slots) {
  /** @type {Map<string | null, Placed>} */
  const placed = new Map();
  const stages = Math.max(
    0,
    ...slots.map(({ section, stage }) => (section === "final" ? 0 : stage)),
  );
  const column = (/** @type {Slot} */ { section, stage }) =>
    ({ final: stages + stage, third_place: stages })[section] ?? stage;
  const order = (/** @type {Slot} */ slot) =>
    column(slot) + (slot.section === "third_place" ? 0.5 : 0);
  /** @type {number[]} */
  const free = [];
  for (const slot of slots.toSorted((a, b) => order(a) - order(b) || a.position - b.position)) {
    const feeders = slot.sides.flatMap(({ winner_of }) => placed.get(winner_of) ?? []);
    const level = feeders.length
      ? feeders.reduce((sum, { y }) => sum + y, 0) / feeders.length
      : TOP;
    const y = Math.max(level, free[column(slot)] ?? TOP);
    free[column(slot)] = y + ROW;
    placed.set(slot.key, { slot, x: (column(slot) - 1) * COLUMN, y });
  }
  return placed;
}

/** @type {(slot: Slot, side: Side, mine?: string) => HTMLElement} */
function sideLine({ winner }, { seed, name, entry_id, bye, winner_of, loser_of }, mine) {
  const awaited = bye ? "Bye" : winner_of ? `Winner of ${winner_of}` : `Loser of ${loser_of}`;
  const look = classes(
    "side-line",
    entry_id && entry_id === winner && "won",
    entry_id === mine && "mine",
  );
  return h(
    "div",
    look,
    h("small", "", entry_id && seed),
    name ? named(name) : h("small", "", awaited),
  );
}

/** @type {(label: string, slots: Slot[], mine?: string) => {element: HTMLElement, width: number, height: number}} */
function tree(label, slots, mine) {
  const placed = layOut(slots);
  const all = [...placed.values()];
  const width = Math.max(...all.map(({ x }) => x)) + WIDTH;
  const height = Math.max(...all.map(({ y }) => y)) + ROW / 2;
  const lines = all.flatMap(({ slot, x, y }) =>
    slot.sides
      .flatMap(({ winner_of }) => placed.get(winner_of) ?? [])
      .map((from) => `M${from.x + WIDTH} ${from.y}H${x - (COLUMN - WIDTH) / 2}V${y}H${x}`),
  );
  const boxes = all.map(({ slot, x, y }) =>
    h(
      "li",
      { class: "slot", style: { left: `${x}em`, top: `${y}em`, width: `${WIDTH}em` } },
      h("span", "label", `${slot.key} · ${slot.label}`),
      slot.sides.map((side) => sideLine(slot, side, mine)),
    ),
  );
  const wires = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
    svg("path", { d: lines.join("") }),
  );
  const style = { width: `${width}em`, height: `${height}em` };
  const drawing = h("div", { class: "bracket", style }, wires, h("ul", "", boxes));
  return { element: scroller(label, drawing), width, height };
}

/** @type {(event: Tournament, mine?: string, stage?: number) => Promise<HTMLElement>} */
export async function bracket(event, mine, stage) {
  const slots = await hall.tournaments.bracket(event.id, stage);
  if (!slots.length) return empty("The bracket is drawn at the start.");
  const losers = slots.filter(({ section }) => section === "losers");
  const winners = slots.filter(({ section }) => section !== "losers");
  const upper = tree("Bracket", winners, mine);
  const lower = losers.length > 0 ? tree("Losers' bracket", losers, mine) : null;
  // From these the projector chooses a size of type at which the whole drawing is in view.
  const style = {
    "--width": Math.max(upper.width, lower?.width ?? 0),
    "--height": upper.height + (lower ? lower.height + ROW : 0),
  };
  const second = lower && [h("h2", "", "Losers' bracket"), lower.element];
  return h("div", { class: "stack brackets", style }, upper.element, second);
}
