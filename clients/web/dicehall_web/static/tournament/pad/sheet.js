// The score pad of a game in which each player fills a sheet of boxes.

/** @import {Game} from "../../../sdk/types.mjs" */
/** @import {Pad} from "./page.js" */

import { fill, h } from "../../ui/dom.js";
import { field, input, radios } from "../../ui/forms.js";
import { named } from "../../ui/parts.js";
import { number } from "../../ui/words.js";

/** The points in each box, and how often each bonus without a threshold was earned. @typedef {{boxes: Record<string, number>, bonuses: Record<string, number>}} Sheet */
/** @typedef {Game["bonuses"][number]} Bonus */

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @type {(game: Game, sheet: Sheet, section: string) => number} */
const sectionTotal = ({ boxes }, sheet, section) =>
  sum(boxes.filter((box) => box.section === section).map(({ id }) => sheet.boxes[id] ?? 0));

/** @type {(game: Game, sheet: Sheet, bonus: Bonus) => number} */
function earned(game, sheet, { id, points, section, threshold }) {
  if (threshold === null) return points * (sheet.bonuses[id] ?? 0);
  return sectionTotal(game, sheet, section) >= threshold ? points : 0;
}

/** @type {Pad<Sheet[]>} */
export const sheetPad = {
  blank: (seats) => Array.from({ length: seats }, () => ({ boxes: {}, bonuses: {} })),
  totals: (sheets, { game }) =>
    sheets.map((sheet) =>
      sum([
        ...Object.values(sheet.boxes),
        ...game.bonuses.map((each) => earned(game, sheet, each)),
      ]),
    ),
  draw(sheets, { game, names, first }, save) {
    const boxes = h("div", "stack");
    const news = h("p", { role: "status" });

    /** @param {Sheet} sheet */
    const showProgress = (sheet) =>
      fill(
        news,
        `${Object.keys(sheet.boxes).length} of ${game.boxes.length} boxes filled.`,
        game.bonuses.map((bonus) => {
          const { label, section, threshold } = bonus;
          const way = threshold ? ` (${sectionTotal(game, sheet, section)} of ${threshold})` : "";
          return ` ${label}: ${number(earned(game, sheet, bonus))}${way}.`;
        }),
      );

    /** @type {(sheet: Sheet, part: keyof Sheet, id: string, label: string, face?: number | null) => HTMLElement} */
    const numberField = (sheet, part, id, label, face) => {
      const box = input(id, {
        type: "number",
        inputmode: "numeric",
        min: 0,
        max: face ? face * game.dice : 999,
        step: face,
        value: sheet[part][id],
      });
      box.addEventListener("input", () => {
        if (box.value && box.validity.valid) sheet[part][id] = box.valueAsNumber;
        else delete sheet[part][id];
        save(sheets);
        showProgress(sheet);
      });
      box.addEventListener("change", () => box.reportValidity());
      return field(label, box);
    };

    /** @param {Sheet} sheet */
    const show = (sheet) => {
      const section = (/** @type {string} */ title) =>
        h(
          "fieldset",
          { class: "fields", "aria-label": title },
          game.boxes
            .filter((box) => box.section === title)
            .map(({ id, label, face }) => numberField(sheet, "boxes", id, label, face)),
          game.bonuses
            .filter((bonus) => bonus.section === title && bonus.threshold === null)
            .map(({ id, label }) => numberField(sheet, "bonuses", id, `${label}: how often`)),
        );
      fill(boxes, [...new Set(game.boxes.map((box) => box.section))].map(section));
      showProgress(sheet);
    };

    const players = radios(
      "Whose sheet",
      "seat",
      names.map((name, seat) => [seat, named(name)]),
      first,
    );
    players.addEventListener("change", ({ target }) =>
      show(sheets[Number(/** @type {HTMLInputElement} */ (target).value)]),
    );
    show(sheets[first]);
    return [players, news, boxes];
  },
};
