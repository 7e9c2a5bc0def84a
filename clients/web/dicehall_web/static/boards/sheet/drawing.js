/** @import {Game} from "../../../sdk/types.mjs" */
/** @import {Context, Drawing} from "../board.js" */
/** @import {SheetScene} from "./story.js" */

import { face } from "../../ui/dice.js";
import { classes, h } from "../../ui/dom.js";
import { named, scroller } from "../../ui/parts.js";
import { columnName } from "./column-name.js";

/** @typedef {Game["boxes"][number]} Box */
/** @typedef {Game["bonuses"][number]} Bonus */

/** @type {(game: Game) => Drawing<SheetScene>} */
export const drawing = (game) => ({
  heldTag: "Held",
  scores: (scene, context) => scoreSheet(game, scene, context),
  progress({ sheets, turn, over, rolls }) {
    const filled = Object.keys(sheets[turn ?? 0]).length;
    const round = `Round ${over ? filled : filled + 1} of ${game.boxes.length}`;
    return rolls > 0 ? `${round} · roll ${rolls}` : round;
  },
});

/**
 * What a seat has of one bonus or, until it reaches the threshold, how far it has got.
 * A scene knows only the totals, so a bonus without a threshold is whatever else they hold.
 * @type {(game: Game, bonus: Bonus, sheet: Record<string, number>, total: number) => {points: number, progress?: number}}
 */
function bonusOf(game, { section, threshold, points }, sheet, total) {
  const sum = (/** @type {Box[]} */ boxes) =>
    boxes.reduce((all, { id }) => all + (sheet[id] ?? 0), 0);
  if (threshold !== null) {
    const progress = sum(game.boxes.filter((box) => box.section === section));
    return progress < threshold ? { points: 0, progress } : { points };
  }
  const reached = game.bonuses
    .filter((other) => other.threshold !== null)
    .reduce((all, other) => all + bonusOf(game, other, sheet, total).points, 0);
  return { points: total - sum(game.boxes) - reached };
}

/** @type {(game: Game, scene: SheetScene, context: Context) => HTMLElement} */
function scoreSheet(game, { sheets, totals, turn: mover, event }, { names, turn, move }) {
  const { boxes, bonuses } = game;
  /** @type {(box: Box, seat: number) => HTMLElement} */
  const cell = ({ id, label }, seat) => {
    const points = sheets[seat]?.[id];
    const latest = event?.type === "scored" && event.category === id && event.seat === seat;
    const look = classes(seat === mover && "to-move", latest && "latest", points === 0 && "zero");
    const offer = seat === mover && turn?.offers.boxes.find(({ action }) => action.category === id);
    if (!offer) return h("td", look, points);
    const attributes = {
      class: classes(
        "box",
        !offer.points && !offer.bonus && "zero",
        id === turn?.hinted?.category && "hinted",
      ),
      "data-key": id,
      "aria-label": `Score ${offer.points} in ${label}${offer.bonus ? `, and a bonus of ${offer.bonus}` : ""}`,
      onclick: () => move?.(offer.action),
    };
    const bonus = offer.bonus ? h("small", "", `+${offer.bonus}`) : null;
    return h("td", look, h("button", attributes, offer.points, bonus));
  };

  /** @param {Box} box */
  const row = (box) =>
    h(
      "tr",
      "",
      h("th", { scope: "row" }, box.face ? face(box.face) : null, box.label),
      names.map((_, seat) => cell(box, seat)),
    );

  /** @param {Bonus} bonus */
  const bonusRow = (bonus) => {
    const cells = totals.map((total, seat) => {
      const { points, progress } = bonusOf(game, bonus, sheets[seat], total);
      const shown = progress === undefined ? points || "–" : `${progress}/${bonus.threshold}`;
      return h("td", classes(seat === mover && "to-move", !points && "zero"), shown);
    });
    return h(
      "tr",
      "bonus",
      h("th", { scope: "row", title: bonus.description }, bonus.label),
      cells,
    );
  };

  /** @param {string} title */
  const section = (title) => {
    const columns = names.map((name, seat) =>
      h(
        "th",
        { scope: "col", class: `seat-${seat}`, title: name, "aria-label": name },
        named(columnName(name, names)),
      ),
    );
    const head = h("thead", "", h("tr", "", h("th", { scope: "col" }, title), columns));
    const rows = boxes.filter((box) => box.section === title).map(row);
    const extras = bonuses.filter((bonus) => bonus.section === title).map(bonusRow);
    return h("table", "", head, h("tbody", "", rows, extras));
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
