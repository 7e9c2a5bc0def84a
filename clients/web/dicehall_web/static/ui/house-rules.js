// Form fields for a match's options and clock, shared by the home page and the organiser.

/** @import {Game} from "../../sdk/types.mjs" */
/** @import {Choices, Values} from "./forms.js" */
/** @import {Option} from "./options.js" */

import { h } from "./dom.js";
import { checkbox, field, input, select } from "./forms.js";
import { optionsOf } from "./options.js";
import { duration, optionLabel } from "./words.js";

/** Prefixed, so that an option cannot clash with a form's other fields. @param {Option} option */
const fieldName = ({ name }) => `options.${name}`;

/** @param {Option} option */
const isNumeric = ({ type }) => type === "integer" || type === "number";

/** The options that one field can ask for. Any other keeps its default. @param {Game} game */
const askedOptions = (game) =>
  optionsOf(game).filter(
    (option) => isNumeric(option) || ["string", "boolean"].includes(option.type),
  );

/** @type {(option: Option, value: any, name?: string) => HTMLElement} */
export function optionField(option, value, name = fieldName(option)) {
  const { title, nullable, minimum: min, maximum: max, "x-placeholder": placeholder } = option;
  if (option.type === "boolean") return checkbox(name, title, value);
  /** @type {(string | number)[]} */
  const values = option.enum ?? Object.keys(option["x-labels"] ?? {});
  if (values.length) {
    /** @type {Choices} */
    const choices = values.map((each) => [each, optionLabel(option, each)]);
    if (nullable) choices.unshift(["", placeholder ?? "None"]);
    return field(title, select(name, choices, value));
  }
  const step = option.multipleOf ?? (option.type === "number" && "any");
  const limits = isNumeric(option) && { type: "number", min, max, step };
  return field(title, input(name, { required: !nullable, value, placeholder, ...limits }));
}

/**
 * One field for each option in the game's own schema.
 * @param {Game} game
 * @param {Record<string, unknown>} [chosen]
 */
export function optionFields(game, chosen = {}) {
  const fields = askedOptions(game).map((option) =>
    optionField(option, option.name in chosen ? chosen[option.name] : option.default),
  );
  return h("fieldset", { class: "fields", "aria-label": `${game.name} options` }, fields);
}

/** @type {(option: Option, text: string | undefined) => unknown} */
export function readOption(option, text) {
  if (option.type === "boolean") return text !== undefined;
  if (option.nullable && !text) return null;
  return isNumeric(option) ? Number(text) : text;
}

/** @type {(game: Game, values: Values) => Record<string, unknown>} */
export const readOptions = (game, values) =>
  Object.fromEntries(
    askedOptions(game).map((option) => [
      option.name,
      readOption(option, values[fieldName(option)]),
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
