// The settings that belong to a format, as form fields built from the server's schemas.

/** @import {Setting} from "./setting-fields.js" */

import { formatOf, formats } from "../tournament/formats.js";
import { checkbox, field, input, select } from "../ui/forms.js";
import { titled } from "../ui/words.js";

/** @type {(key: string, schema: Record<string, any>, value: any) => Pick<Setting, "element" | "read">} */
function control(key, schema, value) {
  /** @type {Record<string, any>[]} */
  const forms = schema.anyOf ?? [];
  const nullable = forms.some(({ type }) => type === "null");
  const facts = { ...forms.find(({ type }) => type !== "null"), ...schema };
  const { type, title, "x-labels": labels, "x-placeholder": placeholder } = facts;
  if (type === "boolean")
    return { element: checkbox(key, title, value), read: (values) => key in values };
  const numeric = type === "integer" || type === "number";
  /** @type {string[] | undefined} */
  const choices = facts.enum?.map(String) ?? (labels && Object.keys(labels));
  const element = choices
    ? select(
        key,
        [...(nullable ? [""] : []), ...choices].map((choice) => [
          choice,
          choice ? (labels?.[choice] ?? titled(choice)) : (placeholder ?? "None"),
        ]),
        value ?? "",
      )
    : input(key, {
        type: numeric ? "number" : "text",
        min: facts.minimum,
        max: facts.maximum,
        step: type === "number" ? "any" : facts.multipleOf,
        maxlength: facts.maxLength,
        required: numeric && !nullable,
        value,
        placeholder,
      });
  return {
    element: field(title, element),
    read: ({ [key]: text }) => (nullable && !text ? null : numeric ? Number(text) : text),
  };
}

/**
 * Formats that describe a setting alike share its field, so that it survives a change of format.
 * @param {Record<string, any>} now the settings as they stand
 * @returns {Setting[]}
 */
export function formatFields(now) {
  const current = formatOf(now);
  const owned = formats.flatMap(({ id, settings }) =>
    Object.entries(settings.properties ?? {}).map(([name, schema]) => ({ id, name, schema })),
  );
  /** @type {Map<string, typeof owned>} */
  const alike = new Map();
  for (const each of owned) {
    const shape = JSON.stringify([each.name, { ...each.schema, description: null }]);
    alike.set(shape, [...(alike.get(shape) ?? []), each]);
  }
  return [...alike.values()].map((owners) => {
    const [{ id, name, schema }] = owners;
    /** @type {(chosen: {format?: string}) => boolean} */
    const applies = ({ format }) => owners.some((owner) => owner.id === format);
    const value = applies(now) && name in now ? now[name] : schema.default;
    return {
      name,
      ...control(`${id}.${name}`, schema, value),
      applies,
      ofFormat: true,
      live: current?.live_settings.includes(name),
    };
  });
}
