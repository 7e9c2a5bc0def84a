// Form fields for a match's options and clock, shared by the home page and the organiser.

/** @import {Choices, Values} from "./forms.js" */

import { hall } from "../shell/session.js";
import { h } from "./dom.js";
import { field, input, select } from "./forms.js";
import { duration, number, titled } from "./words.js";

/** @typedef {{id: string, name: string, seats: any, options: {properties?: Record<string, any>}}} Game */

/** @type {Record<string, string>} */
const LABELS = {
  table: "Scoring table",
  straight: "Straight",
  entry: "Entry score",
  target: "Target",
};

/** @returns {Promise<Game[]>} */
export const loadGames = async () => (await hall.get("/v1/games")).games;

const optionsOf = (/** @type {Game} */ game) => Object.entries(game.options.properties ?? {});

/**
 * One field for each option in the game's own schema.
 * @param {Game} game
 * @param {Record<string, unknown>} [chosen]
 */
export function optionFields(game, chosen = {}) {
  const fields = optionsOf(game).map(([name, schema]) => {
    const value = chosen[name] ?? schema.default;
    const { minimum: min, maximum: max, multipleOf: step } = schema;
    const worded = (/** @type {any} */ choice) => [
      choice,
      typeof choice === "number" ? number(choice) : titled(choice),
    ];
    const control = schema.enum
      ? select(name, schema.enum.map(worded), value)
      : input(name, { type: "number", required: true, value, min, max, step });
    return field(LABELS[name] ?? titled(name), control);
  });
  return h("fieldset", { class: "fields", "aria-label": `${game.name} options` }, fields);
}

/** @type {(game: Game, values: Values) => Record<string, unknown>} */
export const readOptions = (game, values) =>
  Object.fromEntries(
    optionsOf(game).map(([name, { type }]) => [
      name,
      type === "integer" ? Number(values[name]) : values[name],
    ]),
  );

/** @type {(lengths: number[], chosen?: unknown) => Choices} */
export const lengthChoices = (lengths, chosen) =>
  [...new Set([...lengths, Number(chosen) || lengths[0]])]
    .sort((a, b) => a - b)
    .map((seconds) => [seconds, duration(seconds)]);

/** @param {unknown} [chosen] seconds */
export function clockField(chosen) {
  const lengths = lengthChoices([15, 30, 60, 120, 300, 3600, 86_400, 259_200, 604_800], chosen);
  return field("Time for a turn", select("clock", [["", "No clock"], ...lengths], chosen ?? ""));
}

/** @param {Values} values */
export const readClock = ({ clock }) => (clock ? { turn_seconds: Number(clock) } : null);
