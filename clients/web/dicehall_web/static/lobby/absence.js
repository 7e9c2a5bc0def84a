// What to say of a player who is not at the table: the clock waits for them, or the win can be claimed.

/** @import {MatchEvent, State} from "../../sdk/types.mjs" */

import { hall, keepFresh, seatOf } from "../shell/session.js";
import { fill, h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { named } from "../ui/parts.js";
import { countDownIn, timeLeft } from "../ui/time-left.js";
import { listed, seatNames } from "../ui/words.js";

/**
 * Only saves asking the server after every move. It is the server that decides.
 * @type {(state: State, events: MatchEvent[]) => boolean}
 */
const mayHaveClaim = (state, events) =>
  state.status === "playing" &&
  seatOf(state) >= 0 &&
  state.seats.some(
    ({ left }, seat) =>
      !left &&
      seat !== seatOf(state) &&
      events.findLast((event) => event.seat === seat && !event.auto)?.type === "timed_out",
  );

/** @type {(state: State, gone: number[], after: () => unknown) => HTMLElement[]} */
function claim({ id, seats }, gone, after) {
  const names = listed(gone.map((seat) => seatNames(seats)[seat]));
  const remaining = seats.filter(({ left }) => !left).length - gone.length;
  const label = remaining > 1 ? "Play on without them" : "Claim the win";
  return [
    h("p", "grow", named(names), " ran out of time and left the table."),
    button(label, () => hall.claim(id).finally(after), "primary small"),
  ];
}

/** @param {string} until */
const heldClock = (until) =>
  h("p", "grow", "The clock waits until everyone is here, for up to ", timeLeft(until), ".");

/**
 * @param {() => State} current
 * @param {MatchEvent[]} events the log, which grows
 * @param {AbortSignal} signal
 * @returns {{element: HTMLElement, draw: () => unknown}} `draw` is to be called when the state changes
 */
export function absenceNotice(current, events, signal) {
  const element = h("div", { class: "card row absence", role: "status", hidden: true });
  let shown = "";
  const draw = keepFresh(signal, ["presence"], async () => {
    const gone = mayHaveClaim(current(), events) ? await hall.claimable(current().id) : [];
    const state = current();
    const held = state.status === "playing" && state.waits_until;
    if (shown === `${gone} ${held}`) return;
    shown = `${gone} ${held}`;
    fill(element, gone.length ? claim(state, gone, draw) : held && heldClock(held));
    element.hidden = !element.hasChildNodes();
  });
  countDownIn(element, signal);
  return { element, draw };
}
