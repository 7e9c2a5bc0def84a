// A game's rules under one set of options, in the server's words.

/** @import {Game, Options, Schemas} from "../../sdk/types.mjs" */

import { findGame } from "../shell/games.js";
import { hall } from "../shell/session.js";
import { dialog } from "./dialog.js";
import { diceRow } from "./dice.js";
import { fill, h } from "./dom.js";
import { button } from "./forms.js";
import { changedOptions } from "./options.js";
import { grid } from "./parts.js";
import { number } from "./words.js";

/** @typedef {Pick<Schemas["Rules"], "rules" | "scoring" | "differences">} Rules */

/** @type {Map<string, Promise<Rules>>} */
const described = new Map();

/** Asks once for each set of options. @type {(game: Game, options: Options) => Promise<Rules>} */
export async function rulesOf(game, options) {
  const changed = changedOptions(game, options);
  if (!Object.keys(changed).length) return { ...game, differences: [] };
  const key = JSON.stringify([game.id, changed]);
  const asked = described.get(key) ?? hall.rules(game.id, changed);
  described.set(key, asked);
  return asked.catch((error) => {
    described.delete(key);
    throw error;
  });
}

/** @type {(game: Game, rules: Rules) => HTMLElement} */
export function scoringTable({ bonuses }, { scoring }) {
  const ways = [...scoring, ...bonuses.map((bonus) => ({ ...bonus, dice: [] }))];
  const rows = ways.map(({ label, description, dice, points }) => [
    [
      h("div", "row spread", h("strong", "", label), dice.length > 0 && diceRow(dice)),
      h("small", "", description),
    ],
    number(points),
  ]);
  return grid("What scores", ["Dice, with an example", "#Scores"], rows);
}

/** @param {Rules} rules */
export const steps = ({ rules }) =>
  h(
    "ol",
    "steps",
    rules.map((step) => h("li", "", step)),
  );

/** @param {Rules} rules */
export const differenceList = ({ differences }) =>
  differences.length > 0 &&
  h(
    "ul",
    { class: "differences", "aria-label": "Differences from the usual rules" },
    differences.map(({ label, value, usual }) =>
      h("li", "", `${label}: `, h("strong", "", value), h("span", "muted", ` (usually: ${usual})`)),
    ),
  );

/** @type {(game: Game, options: Options) => Promise<void>} */
export async function showRules(game, options) {
  const rules = await rulesOf(game, options);
  const box = dialog(
    `Rules of ${game.name}`,
    differenceList(rules),
    scoringTable(game, rules),
    h("h3", "", "How to play"),
    steps(rules),
  );
  // The table takes the focus, which scrolls the title and the differences out of sight.
  box.scrollTop = 0;
}

/**
 * How a match's rules differ from the usual rules, or nothing if they do not.
 * @param {{game: string, options: Options}} match
 */
export function rulesNote({ game: id, options }) {
  const game = findGame(id);
  if (!game || !Object.keys(changedOptions(game, options)).length) return null;
  const differences = h("div");
  // If this fails, the button asks again and tells why.
  rulesOf(game, options).then(
    (rules) => fill(differences, differenceList(rules)),
    () => {},
  );
  return h(
    "div",
    "rules-note",
    h(
      "div",
      "row spread",
      h("strong", "", "House rules"),
      button("What scores", () => showRules(game, options), "small"),
    ),
    differences,
  );
}
