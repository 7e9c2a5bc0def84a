// The settings that belong to a format, as form fields built from the server's schemas.

/** @import {Option} from "../ui/options.js" */
/** @import {Setting} from "./setting-fields.js" */

import { formatOf, formats } from "../tournament/formats.js";
import { field, select } from "../ui/forms.js";
import { lengthChoices, optionField, readOption } from "../ui/house-rules.js";
import { optionsOf } from "../ui/options.js";

/** Any other setting keeps its default. @param {Option} option */
const fitsOneField = ({ type }) => ["integer", "number", "string", "boolean"].includes(type);

const LENGTHS = [10, 15, 20, 30, 45, 60, 90, 120, 180, 240, 360, 720, 1440].map((min) => min * 60);

/** @type {(option: Option, seconds: number, name: string) => HTMLElement} */
function lengthField({ title, minimum = 0, maximum = Infinity }, seconds, name) {
  const allowed = LENGTHS.filter((length) => minimum <= length && length <= maximum);
  return field(
    title.replace(/ in seconds$/, ""),
    select(name, lengthChoices(allowed, seconds), seconds),
  );
}

/**
 * Formats that describe a setting alike share its field, so that it survives a change of format.
 * @param {Record<string, any>} now the settings as they stand
 * @param {string} [prefix] keeps the fields of one stage apart from those of another
 * @returns {Setting[]}
 */
export function formatFields(now, prefix = "") {
  const current = formatOf(now);
  /** @type {Map<string, {option: Option, owners: unknown[]}>} */
  const alike = new Map();
  for (const { id, settings } of formats) {
    for (const option of optionsOf({ options: settings }).filter(fitsOneField)) {
      const shape = JSON.stringify({ ...option, description: null });
      alike.set(shape, { option, owners: [...(alike.get(shape)?.owners ?? []), id] });
    }
  }
  return [...alike.values()].map(({ option, owners }) => {
    const { name } = option;
    const key = `${prefix}${owners[0]}.${name}`;
    const value = owners.includes(now.format) && name in now ? now[name] : option.default;
    return {
      name,
      element: (name.endsWith("_seconds") ? lengthField : optionField)(option, value, key),
      read: (values) => readOption(option, values[key]),
      applies: ({ format }) => owners.includes(format),
      ofFormat: true,
      live: current?.live_settings.includes(name),
    };
  });
}
