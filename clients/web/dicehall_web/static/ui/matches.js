// A match as one line of a list.

/** @import {State} from "../../sdk/types.mjs" */
/** @import {Children} from "./dom.js" */

import { hall } from "../shell/session.js";
import { h } from "./dom.js";
import { badge, card, item, linkButton, list, named, paged } from "./parts.js";
import { rulesNote } from "./rules.js";
import { day, gameName, number, seatName, starter, terms } from "./words.js";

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

/** How a match that was not played to its end came out, by its reason. @type {Record<string, {won: string, lost: string}>} */
const CUT_SHORT = {
  resigned: { won: "Won by resignation", lost: "Resigned" },
  timed_out: { won: "Won on time", lost: "Lost on time" },
  ruling: { won: "Won by a ruling", lost: "Lost by a ruling" },
};

/** @type {(match: State, seat: number) => HTMLElement} */
function resultBadge({ result, seats, status }, seat) {
  const { winners = [], reason = "" } = result ?? {};
  if (status === "abandoned") return badge("Abandoned");
  if (winners.includes(seat))
    return winners.length > 1 ? badge("Drew") : badge(CUT_SHORT[reason]?.won ?? "Won", "good");
  // At a larger table, the reason tells only how the last of the others went.
  if (seats.length > 2) return badge(seats[seat]?.left ? "Left early" : "Lost", "bad");
  if (CUT_SHORT[reason]) return badge(CUT_SHORT[reason].lost, "bad");
  return winners.length ? badge("Lost", "bad") : badge("Played");
}

/** An ended match, as one account fared in it. @type {(match: State, account: string) => HTMLElement} */
export function pastMatch(match, account) {
  const seat = match.seats.findIndex(({ account_id }) => account_id === account);
  const review = linkButton(`/m/${match.id}/review`, "Review", "small");
  const line = matchItem(match, resultBadge(match, seat), review);
  const at = match.finished_at;
  if (at) line.querySelector("small")?.prepend(h("time", { datetime: at }, day(at)), " · ");
  line.classList.add("past-match");
  return line;
}

/**
 * An account's ended matches, a page at a time.
 * @param {string} path of the list
 * @param {string} account
 * @param {{none: string, query?: object}} wording `none` is shown in place of an empty list
 */
export const matchHistory = async (path, account, { none, query }) =>
  card(
    "Matches",
    await paged(
      (cursor) => hall.get(path, { ...query, cursor, limit: 20 }),
      "matches",
      (/** @type {State[]} */ matches) =>
        list(
          matches.map((match) => pastMatch(match, account)),
          none,
        ),
    ),
  );
