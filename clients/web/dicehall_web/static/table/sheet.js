// Poker Dice's score sheet.

/** @import {Legal} from "../../sdk/types.mjs" */
/** @import {Scene} from "./scene.js" */

import { face } from "../ui/dice.js";
import { classes, h } from "../ui/dom.js";
import { named, scroller } from "../ui/parts.js";
import { BOXES, boxName } from "../ui/words.js";

const ORDER = Object.keys(BOXES);
const FACES = ORDER.slice(0, 6);

/**
 * @param {Scene} scene
 * @param {string[]} names
 * @param {{legal?: Legal[], hinted?: string, onPick?: (legal: Legal) => void}} [offer]
 */
export function sheet({ sheets, totals, turn, event }, names, { legal = [], hinted, onPick } = {}) {
  const seats = names.map((_, seat) => seat);

  /** @type {(box: string, seat: number) => HTMLElement} */
  const cell = (box, seat) => {
    const points = sheets[seat]?.[box];
    const latest = event?.category === box && event.seat === seat;
    const look = classes(seat === turn && "to-move", latest && "latest", points === 0 && "zero");
    const offer = seat === turn && legal.find(({ action }) => action.category === box);
    if (!offer) return h("td", look, points);
    const attributes = {
      class: classes("box", !offer.points && "zero", box === hinted && "hinted"),
      "data-key": box,
      "aria-label": `Score ${offer.points} in ${boxName(box)}`,
      onclick: () => onPick?.(offer),
    };
    return h("td", look, h("button", attributes, offer.points));
  };

  /** @param {string} box */
  const row = (box) => {
    const picture = FACES.includes(box) && face(FACES.indexOf(box) + 1);
    return h(
      "tr",
      "",
      h("th", { scope: "row" }, picture, boxName(box)),
      seats.map((seat) => cell(box, seat)),
    );
  };

  /** @type {(title: string, boxes: string[]) => HTMLTableElement} */
  const half = (title, boxes) => {
    const columns = names.map((name, seat) =>
      h("th", { scope: "col", class: `seat-${seat}`, title: name }, named(name)),
    );
    const head = h("thead", "", h("tr", "", h("th", { scope: "col" }, title), columns));
    return h("table", "", head, h("tbody", "", boxes.map(row)));
  };

  const sums = h(
    "tr",
    "",
    h("th", { scope: "row" }, "Total"),
    totals.map((total) => h("td", "", total)),
  );
  const halves = [half("Faces", FACES), half("Hands", ORDER.slice(FACES.length))];
  halves[1].append(h("tfoot", "", sums));
  const attributes = { class: classes("sheet", names.length > 2 && "wide"), onkeydown: moveFocus };
  return h("div", "card sheet-card", scroller("Score sheet", h("div", attributes, halves)));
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
