// The games that the server offers. All that the client knows of a game comes from this list.

/** @import {Game} from "../../sdk/types.mjs" */

import { DicehallError } from "../../sdk/dicehall.mjs";
import { hall } from "./session.js";

/** Loaded before the first page is drawn. The first game is the default. @type {Game[]} */
export let games = [];

export async function loadGames() {
  ({ games } = await hall.get("/v1/games"));
}

/** @param {string} id */
export const findGame = (id) => games.find((game) => game.id === id);

/** The game of a match, which the server may have added since the page was loaded. @param {{game: string}} match */
export function gameOf({ game }) {
  const found = findGame(game);
  if (found) return found;
  throw new DicehallError(0, {
    code: "unknown_game",
    detail: `The server did not list the game “${game}” when this page was loaded.`,
  });
}

/** The game that rosters are recorded in. */
export const rosterGame = () => games.find(({ roster }) => roster) ?? games[0];
