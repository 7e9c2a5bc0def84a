// A match as one line of a list.

/** @import {State} from "../../sdk/types.mjs" */
/** @import {Children} from "./dom.js" */

import { h } from "./dom.js";
import { badge, item, linkButton, named } from "./parts.js";
import { rulesNote } from "./rules.js";
import { gameName, number, seatName, starter, terms } from "./words.js";

/** @type {(match: Pick<State, "seats" | "game" | "options" | "clock">, ...actions: Children) => HTMLElement} */
export function matchItem(match, ...actions) {
  const seated = match.seats.filter(({ kind }) => kind !== "open");
  const players = seated.flatMap((seat, at) => [
    at > 0 && h("span", "muted", " v "),
    named(seatName(seat)),
  ]);
  const scores =
    match.seats.some(({ total }) => total) && seated.map(({ total }) => number(total)).join(" – ");
  return item(
    players,
    [gameName(match.game), scores, terms(match)].filter(Boolean).join(" · "),
    actions,
  );
}

/** A match that has a seat to take, with what one should know first. @type {(match: State, ...actions: Children) => HTMLElement} */
export function seatOffer(match, ...actions) {
  const line = matchItem(match, ...actions);
  line.querySelector("small")?.append(" · ", named(starter(match)));
  line.append(rulesNote(match) ?? "");
  return line;
}

/** An ended match, as one account fared in it. @type {(match: State, account: string) => HTMLElement} */
export function pastMatch(match, account) {
  const seat = match.seats.findIndex(({ account_id }) => account_id === account);
  const winners = match.result?.winners ?? [];
  let result = badge(winners.length ? "Lost" : "Played", winners.length ? "bad" : "");
  if (winners.includes(seat)) result = winners.length > 1 ? badge("Drew") : badge("Won", "good");
  return matchItem(match, result, linkButton(`/m/${match.id}/review`, "Review", "small"));
}
