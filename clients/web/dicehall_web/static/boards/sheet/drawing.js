/** @import {Game} from "../../../sdk/types.mjs" */
/** @import {Context, Drawing} from "../board.js" */
/** @import {SheetScene} from "./story.js" */

import { face } from "../../ui/dice.js";
import { classes, h } from "../../ui/dom.js";
import { named, scroller } from "../../ui/parts.js";

/** @typedef {Game["boxes"][number]} Box */

/** @type {(game: Game) => Drawing<SheetScene>} */
export const drawing = ({ boxes }) => ({
  heldTag: "Held",
  scores: (scene, context) => scoreSheet(boxes, scene, context),
  progress({ sheets, turn, over, rolls }) {
    const filled = Object.keys(sheets[turn ?? 0]).length;
    const round = `Round ${over ? filled : filled + 1} of ${boxes.length}`;
    return rolls > 0 ? `${round} · roll ${rolls}` : round;
  },
});

/** @type {(boxes: Box[], scene: SheetScene, context: Context) => HTMLElement} */
function scoreSheet(boxes, { sheets, totals, turn: mover, event }, { names, turn, move }) {
  /** @type {(box: Box, seat: number) => HTMLElement} */
  const cell = ({ id, label }, seat) => {
    const points = sheets[seat]?.[id];
    const latest = event?.type === "scored" && event.category === id && event.seat === seat;
    const look = classes(seat === mover && "to-move", latest && "latest", points === 0 && "zero");
    const offer = seat === mover && turn?.offers.boxes.find(({ action }) => action.category === id);
    if (!offer) return h("td", look, points);
    const attributes = {
      class: classes("box", !offer.points && "zero", id === turn?.hinted?.category && "hinted"),
      "data-key": id,
      "aria-label": `Score ${offer.points} in ${label}`,
      onclick: () => move?.(offer.action),
    };
    return h("td", look, h("button", attributes, offer.points));
  };

  /** @param {Box} box */
  const row = (box) =>
    h(
      "tr",
      "",
      h("th", { scope: "row" }, box.face ? face(box.face) : null, box.label),
      names.map((_, seat) => cell(box, seat)),
    );

  /** @param {string} title */
  const section = (title) => {
    const columns = names.map((name, seat) =>
      h("th", { scope: "col", class: `seat-${seat}`, title: name }, named(name)),
    );
    const head = h("thead", "", h("tr", "", h("th", { scope: "col" }, title), columns));
    const rows = boxes.filter((box) => box.section === title).map(row);
    return h("table", "", head, h("tbody", "", rows));
  };

  const sums = h(
    "tr",
    "",
    h("th", { scope: "row" }, "Total"),
    totals.map((total) => h("td", "", total)),
  );
  const sections = [...new Set(boxes.map((box) => box.section))].map(section);
  sections.at(-1)?.append(h("tfoot", "", sums));
  const attributes = { class: classes("sheet", names.length > 2 && "wide"), onkeydown: moveFocus };
  return h("div", "card sheet-card", scroller("Score sheet", h("div", attributes, sections)));
}

/** Arrow keys walk the open boxes. @param {KeyboardEvent} event */
function moveFocus(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  const boxes = [.../** @type {HTMLElement} */ (event.currentTarget).querySelectorAll("button")];
  const at = boxes.findIndex((box) => box === document.activeElement);
  boxes.at((at + step) % boxes.length)?.focus();
  event.preventDefault();
}
