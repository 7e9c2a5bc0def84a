// The player's invitations and unfinished matches, kept up to date.

/** @import {State} from "../../sdk/types.mjs" */

import { account, hall, keepFresh, onAbort, seatOf } from "../shell/session.js";
import { decline } from "../table/waiting.js";
import { fill, h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { matchItem, seatOffer } from "../ui/matches.js";
import { badge, card, linkButton, list } from "../ui/parts.js";
import { countDownIn, timeLeft } from "../ui/time-left.js";
import { joinButton } from "./lobby.js";

/** No push tells of a move that leaves the turn with someone else, or of one made in another tab. */
const READ_EVERY = 30_000;

/** @type {(path: string, status?: string) => Promise<State[]>} */
const all = (path, status) => hall.all(path, "matches", { status });

/** @param {State} match */
const isYourTurn = (match) => match.turn === seatOf(match);

/** @param {State} match */
const dueAt = ({ deadline, waits_until }) => deadline ?? waits_until;

/** Your turns, then the others' turns, then empty seats; the most pressing first. @param {State[]} matches */
function byUrgency(matches) {
  const rank = (/** @type {State} */ match) =>
    isYourTurn(match) ? 0 : match.turn === null ? 2 : 1;
  const due = (/** @type {State} */ match) => Date.parse(dueAt(match) ?? "9999");
  return matches.toSorted((a, b) => rank(a) - rank(b) || due(a) - due(b));
}

/** @param {State} match */
function left(match) {
  const until = dueAt(match);
  return until && h("span", "muted due", timeLeft(until), " left");
}

/** @param {State} match */
function line(match) {
  const turn = isYourTurn(match)
    ? badge("Your turn", "gold")
    : badge(match.turn === null ? "Waiting" : "Their turn");
  return matchItem(match, turn, left(match), linkButton(`/m/${match.id}`, "Resume", "small"));
}

/** @type {(match: State, refresh: () => unknown) => HTMLElement} */
function invitation(match, refresh) {
  const no = button("Decline", () => decline(match.id).then(refresh), {
    class: "small",
    "data-key": `no${match.id}`,
  });
  return seatOffer(match, left(match), joinButton(match, "Accept"), no);
}

/** @param {AbortSignal} signal */
export async function yourMatches(signal) {
  const element = h("div", "stack yours");
  async function draw() {
    if (!account) return;
    // In the order in which a match moves through them, so that none is missed between two lists.
    const invitations = await all("/v1/me/invitations");
    const waiting = await all("/v1/me/matches", "waiting");
    const playing = await all("/v1/me/matches", "playing");
    const latest = new Map([...waiting, ...playing].map((match) => [match.id, match]));
    const seated = [...latest.values()].filter(
      (match) => match.seats[seatOf(match)]?.left === false,
    );
    const invited = invitations.map((match) => invitation(match, refresh));
    fill(
      element,
      invited.length > 0 && card("Invitations", list(invited, "")),
      seated.length > 0 && card("Your matches", list(byUrgency(seated).map(line), "")),
    );
  }
  const refresh = keepFresh(signal, ["notice", "turn"], draw);
  const refreshIfSeen = () => document.hidden || refresh();
  const timer = setInterval(refreshIfSeen, READ_EVERY);
  onAbort(signal, () => clearInterval(timer));
  document.addEventListener("visibilitychange", refreshIfSeen, { signal });
  countDownIn(element, signal);
  await draw();
  return element;
}
