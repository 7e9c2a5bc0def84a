// A finished match's rematch, as the server has it: for its players to answer, and others to watch.

/** @import {State} from "../../sdk/types.mjs" */

import { go } from "../shell/router.js";
import { hall, keepFresh, seatOf } from "../shell/session.js";
import { fill, h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { linkButton } from "../ui/parts.js";
import { decline } from "../table/waiting.js";

/**
 * @param {State} state of a match that was started and has ended
 * @param {AbortSignal} signal
 * @returns {{note: HTMLElement, buttons: HTMLElement}} a line of text, and the buttons for a row
 */
export function rematchOffer(state, signal) {
  const note = h("p", { role: "status" });
  const buttons = h("div", "contents");
  const people = state.seats.filter(({ kind }) => kind === "person").length;
  const again = async () => go(`/m/${(await hall.rematch(state.id)).id}`);
  const ask = (/** @type {string} */ label) =>
    button(label, again, { class: "primary", "data-key": "rematch" });

  /** @type {(next: State | null, refusal: string | null) => [string, ...HTMLElement[]]} */
  function choices(next, refusal) {
    const there = (/** @type {string} */ label) => linkButton(`/m/${next?.id}`, label, "primary");
    if (seatOf(state) < 0) {
      if (!next) return [""];
      const words = next.status === "playing" ? "has begun" : "is on offer";
      return [`A rematch ${words}.`, there("Watch the rematch")];
    }
    if (next?.status === "playing") return ["The rematch has begun.", there("Go to the rematch")];
    if (refusal) return [`There can be no rematch. ${refusal}`];
    if (!next) return ["", ask(people > 1 ? "Rematch" : "Play again")];
    if (seatOf(next) >= 0) return ["The rematch waits for an answer.", there("Go to the rematch")];
    const no = button("Decline", () => decline(next.id));
    return ["You are offered a rematch.", ask("Accept the rematch"), no];
  }

  let shown = "";
  // Presence is pushed once the subscription holds, and so covers an offer made just before that.
  keepFresh(signal, ["rematch", "presence"], async () => {
    const { match, refusal } = await hall.findRematch(state.id);
    const [text, ...controls] = choices(match, refusal);
    if (shown === `${match?.id} ${text}`) return;
    shown = `${match?.id} ${text}`;
    fill(note, text);
    fill(buttons, controls);
  })();
  return { note, buttons };
}
