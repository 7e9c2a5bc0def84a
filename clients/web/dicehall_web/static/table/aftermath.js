// What a match that has ended did to the player's rating and roster.

/** @import {MatchEvent, State} from "../../sdk/types.mjs" */
/** @import {Child} from "../ui/dom.js" */

import { sleep } from "../../sdk/waiting.mjs";
import { hall, seatOf } from "../shell/session.js";
import { h } from "../ui/dom.js";
import { number, signed } from "../ui/words.js";

/** A rating is worked out just after the match ends, so it is looked for after each of these. */
const RATING_WAITS = [0, 400, 1000, 3000, 8000];

/** @type {(state: State, signal: AbortSignal) => Promise<Child>} */
export async function ratingNews(state, signal) {
  const player = state.seats[seatOf(state)]?.account_id;
  if (!state.rated || !player || state.status !== "finished") return null;
  for (const wait of RATING_WAITS) {
    await sleep(wait, signal);
    /** @type {{history: {match: string, rating: number, change: number}[]}} */
    const { history } = await hall.get(`/v1/accounts/${player}/ratings/${state.game}`, {
      limit: 200,
    });
    const found = history.find(({ match }) => match === state.id);
    if (!found) continue;
    // The change is that between the whole numbers that a profile shows.
    const [before, after] = [found.rating - found.change, found.rating].map(Math.round);
    const change = h("strong", after < before ? "loss" : "gain", signed(after - before));
    return [`Your rating became ${number(after)} (`, change, ")."];
  }
  return null;
}

/** @type {(state: State, events: MatchEvent[]) => Promise<Child>} */
export async function rosterNews(state, events) {
  const slot = state.seats.find(({ kind }) => kind === "roster")?.slot;
  const you = seatOf(state);
  if (slot === undefined || you < 0) return null;
  if (!state.roster_replaced) return "This game did not change your roster.";
  /** @type {{turns: {rolls: {dice: number[]}[]}[]}} */
  const { turns } = await hall.get(`/v1/me/roster/${slot}`);
  const recorded = turns.flatMap(({ rolls }) => rolls.map(({ dice }) => dice));
  const rolled = events.flatMap((event) =>
    event.type === "rolled" && event.seat === you ? [event.dice] : [],
  );
  const link = h("a", { href: `/roster/${slot}` }, `recording ${slot + 1}`);
  return String(recorded) === String(rolled)
    ? ["This game is now ", link, " in your roster."]
    : ["This game was ", link, ", until that was reset or replaced."];
}
