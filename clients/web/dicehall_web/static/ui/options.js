// Reads the JSON Schema in which a game describes its options.

/** @import {Game} from "../../sdk/types.mjs" */

/** @typedef {{name: string, title: string, nullable: boolean} & Record<string, any>} Option */

/**
 * Each option's schema with its name. For an option that may be null, it is that of the other values.
 * @type {(owner: Pick<Game, "options">) => Option[]}
 */
export const optionsOf = ({ options }) =>
  Object.entries(options.properties ?? {}).map(([name, { anyOf = [], ...schema }]) => {
    const values = anyOf.filter((/** @type {Option} */ { type }) => type !== "null");
    return { title: name, ...values[0], ...schema, name, nullable: values.length < anyOf.length };
  });
