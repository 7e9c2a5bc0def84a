// Form fields for a match's options and clock, shared by the home page and the organiser.

/** @import {Game, Options} from "../../sdk/types.mjs" */
/** @import {Choices, Values} from "./forms.js" */
/** @import {Option} from "./options.js" */

import { fill, h, set } from "./dom.js";
import { checkbox, field, input, reveal, select } from "./forms.js";
import { gather, isUnused, optionsOf, valueOf } from "./options.js";
import { duration, optionLabel } from "./words.js";

/** Prefixed, so that an option cannot clash with a form's other fields. @param {Option} option */
const fieldName = ({ name }) => `options.${name}`;

/** @param {Option} option */
const isNumeric = ({ type }) => type === "integer" || type === "number";

/** The options that a form can ask for. Any other keeps its default. @param {Option[]} options */
const askable = (options) =>
  options.filter(
    (option) => option.parts || isNumeric(option) || ["string", "boolean"].includes(option.type),
  );

/** The values to choose among. A lone label only names one value of a range. @param {Option} option */
function listedValues({ enum: values, "x-labels": labels = {} }) {
  const labelled = Object.keys(labels);
  return /** @type {(string | number)[]} */ (values ?? (labelled.length > 1 ? labelled : []));
}

/** @type {(option: Option, value: any, name?: string, hint?: string) => HTMLElement} */
export function optionField(option, value, name = fieldName(option), hint = undefined) {
  const { title, nullable, minimum: min, maximum: max, "x-placeholder": placeholder } = option;
  if (option.type === "boolean") return checkbox(name, title, value);
  const values = listedValues(option);
  if (values.length) {
    /** @type {Choices} */
    const choices = values.map((each) => [each, optionLabel(option, each)]);
    if (nullable) choices.unshift(["", placeholder ?? "None"]);
    return field(title, select(name, choices, value), hint);
  }
  const step = option.multipleOf ?? (option.type === "number" && "any");
  const limits = isNumeric(option) && { type: "number", min, max, step };
  return field(title, input(name, { required: !nullable, value, placeholder, ...limits }), hint);
}

/**
 * One field for each option in the game's own schema. An option that another replaces is hidden.
 * @param {Game} game
 * @param {Options} [chosen]
 */
export function optionFields(game, chosen = {}) {
  const options = askable(optionsOf(game));
  /** @type {(option: Option) => HTMLFieldSetElement} */
  const draw = (option) => {
    const { name, title, description, parts } = option;
    const content = parts
      ? [
          h("legend", "label", title),
          h("p", "muted", description),
          h("div", "fields", askable(parts).map(draw)),
        ]
      : optionField(option, valueOf(option, chosen), fieldName(option), description);
    const attributes = { class: parts && "whole", "data-option": name };
    return h("fieldset", attributes, content, h("p", { class: "problem", "aria-live": "polite" }));
  };
  const fields = options.map(draw);
  const label = `${game.name} options`;
  const element = h("fieldset", { class: "fields options", "aria-label": label }, fields);
  const hideUnused = () => {
    const controls = /** @type {HTMLInputElement[]} */ ([...element.querySelectorAll("[name]")]);
    const typed = gather(
      options,
      (option) => controls.find(({ name }) => name === fieldName(option))?.value || null,
    );
    options.forEach((option, at) => reveal(fields[at], !isUnused(option, typed)));
  };
  element.addEventListener("input", hideUnused);
  hideUnused();
  return element;
}

/**
 * Put each fault of a refusal beside the option that it names, and clear the rest.
 * @type {(game: Game, fields: HTMLElement, detail: string) => boolean} whether it named any
 */
export function showOptionFaults(game, fields, detail) {
  const titles = new Map(optionsOf(game).map(({ name, title }) => [name, title.toLowerCase()]));
  const faults = new Map(
    Array.from(detail.matchAll(/options\.([\w.]+): (.+?)(?=; options\b|$)/g), ([, name, text]) => [
      name,
      text
        .replace(/^Input /, "It ")
        .replace(/`(\w+)`/g, (_, other) => titles.get(other) ?? other)
        .replace(/\.?$/, "."),
    ]),
  );
  const parts = /** @type {HTMLElement[]} */ ([...fields.querySelectorAll("[data-option]")]);
  for (const part of parts) {
    const fault = faults.get(part.dataset.option ?? "");
    const control = /** @type {HTMLElement} */ (part.querySelector("[name]"));
    fill(/** @type {HTMLElement} */ (part.lastElementChild), fault);
    set(control, { "aria-invalid": fault ? true : null });
  }
  return parts.some(({ dataset }) => faults.has(dataset.option ?? ""));
}

/** @type {(option: Option, text: string | undefined) => unknown} */
export function readOption(option, text) {
  if (option.type === "boolean") return text !== undefined;
  if (option.nullable && !text) return null;
  return isNumeric(option) ? Number(text) : text;
}

/** @type {(game: Game, values: Values) => Options} */
export function readOptions(game, values) {
  /** @type {(option: Option) => unknown} */
  const read = (option) =>
    option.parts
      ? gather(askable(option.parts), read)
      : readOption(option, values[fieldName(option)]);
  const options = askable(optionsOf(game));
  const all = gather(options, read);
  return gather(options, (option) => (isUnused(option, all) ? undefined : all[option.name]));
}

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
