// A link that opens the set-up with some rules. It holds them itself, so it needs no account.

/** @import {Game, Options} from "../../sdk/types.mjs" */

import { findGame } from "../shell/games.js";
import { hall } from "../shell/session.js";
import { explain } from "../ui/feedback.js";
import { changedOptions } from "../ui/options.js";

/** @typedef {{game: string, name: string, options: Options}} NamedRules */

const LONGEST_NAME = 40;

/** @type {(game: Game, options: Options, name?: string) => string} */
export function rulesPath(game, options, name) {
  const rules = JSON.stringify(changedOptions(game, options));
  return `/?${new URLSearchParams({ game: game.id, rules, ...(name && { name }) })}`;
}

/**
 * The rules in an address, once the server has accepted them, or why they cannot be used.
 * @type {(query: URLSearchParams) => Promise<{shared?: NamedRules, fault?: string}>}
 */
export async function linkedRules(query) {
  const text = query.get("rules");
  if (text === null) return {};
  const game = findGame(query.get("game") ?? "");
  if (!game) return { fault: "This link is for a game that this server does not have." };
  try {
    const { options } = await hall.rules(game.id, JSON.parse(text));
    const name = query.get("name")?.trim().slice(0, LONGEST_NAME) || "Shared rules";
    return { shared: { game: game.id, name, options } };
  } catch (error) {
    const why = error instanceof SyntaxError ? "It seems to be cut short." : explain(error);
    return { fault: `The rules in this link cannot be used. ${why}` };
  }
}
