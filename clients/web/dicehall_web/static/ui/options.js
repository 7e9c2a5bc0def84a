// Reads the JSON Schema in which a game describes its options.

/** @import {Game, Options} from "../../sdk/types.mjs" */

/** @typedef {{name: string, title: string, nullable: boolean} & Record<string, any>} Option */

/**
 * Each option's schema with its name. For an option that may be null, it is that of the other values.
 * An option that is itself a set of options has them as `parts`, named as in "points.pair".
 * @type {(owner: Pick<Game, "options">) => Option[]}
 */
export const optionsOf = ({ options }) => propertiesOf(options, options.$defs, "");

/** @type {(schema: Record<string, any>, definitions: any, within: string) => Option[]} */
function propertiesOf({ properties = {} }, definitions, within) {
  return Object.entries(properties).map(([key, { anyOf = [], ...own }]) => {
    const values = anyOf.filter((/** @type {Option} */ { type }) => type !== "null");
    const referred = definitions?.[(own.$ref ?? values[0]?.$ref)?.split("/").at(-1)];
    const schema = { title: key, ...referred, ...values[0], ...own };
    const name = within + key;
    const parts = schema.properties && propertiesOf(schema, definitions, `${name}.`);
    return { ...schema, name, nullable: values.length < anyOf.length, parts };
  });
}

/** An option's value among those chosen, or else its default. @type {(option: Option, chosen: Options) => any} */
export function valueOf({ name, default: usual = null }, chosen) {
  const value = name.split(".").reduce((within, key) => within?.[key], chosen);
  return value === undefined ? usual : value;
}

/** Whether another option takes this one's place. @type {(option: Option, chosen: Options) => boolean} */
export const isUnused = ({ "x-unused-with": other }, chosen) => other && chosen[other] != null;

/** @type {(options: Option[], valueFor: (option: Option) => unknown) => Options} */
export const gather = (options, valueFor) =>
  Object.fromEntries(
    options
      .map((option) => [option.name.split(".").at(-1), valueFor(option)])
      .filter(([, value]) => value !== undefined),
  );

/**
 * Only the options that are not at their defaults, in the schema's order.
 * @type {(game: Pick<Game, "options">, chosen: Options) => Options}
 */
export function changedOptions(game, chosen) {
  /** @type {(option: Option) => unknown} */
  const changed = (option) => {
    if (isUnused(option, chosen)) return undefined;
    if (option.parts) {
      const parts = gather(option.parts, changed);
      return Object.keys(parts).length ? parts : undefined;
    }
    const value = valueOf(option, chosen);
    return JSON.stringify(value) === JSON.stringify(option.default ?? null) ? undefined : value;
  };
  return gather(optionsOf(game), changed);
}
