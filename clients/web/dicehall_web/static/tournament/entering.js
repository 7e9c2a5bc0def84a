// Entering a tournament, or coming back to it.

/** @import {Me, Refresh, Tournament} from "./event.js" */

import { DicehallError } from "../../sdk/dicehall.mjs";
import { account, ensureAccount, hall, setAccount } from "../shell/session.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button, field, input } from "../ui/forms.js";
import { linkButton } from "../ui/parts.js";
import { moment } from "../ui/words.js";
import { stageTraits, takesEntries } from "./stages.js";

// The name that the server gives a guest who chose none.
const UNNAMED = /^Guest [0-9A-F]{6}$/;

/** Whether a player may enter now without an organiser. @param {Tournament} event */
export const entryIsOpen = (event) =>
  takesEntries(event) && (event.status === "open" || event.late_entry);

/** @param {Tournament} event */
export const startTime = ({ starts_at }) =>
  starts_at ? `It starts ${moment(starts_at)}.` : "It starts when the organiser says.";

/** @type {(event: Tournament, refresh: Refresh, why?: string) => void} */
function enterUnderName(event, refresh, why) {
  const enter = async (/** @type {Record<string, string>} */ values) => {
    const name = values.name.trim();
    await ensureAccount(name);
    if (account?.name !== name)
      setAccount(await hall.request("PATCH", "/v1/me", { body: { name } }));
    await hall.tournaments.enter(event.id);
    await refresh();
  };
  ask(
    "Enter the tournament",
    "Enter",
    enter,
    why && h("p", "notice", why),
    field("Your name", input("name", { required: true, maxlength: 40 })),
  );
}

/** @type {(event: Tournament, refresh: Refresh) => Promise<void>} */
async function enter(event, refresh) {
  if (!account || (account.guest && UNNAMED.test(account.name)))
    return enterUnderName(event, refresh);
  try {
    await hall.tournaments.enter(event.id);
  } catch (error) {
    if (!(error instanceof DicehallError && error.code === "name_taken" && account.guest))
      throw error;
    return enterUnderName(event, refresh, error.message);
  }
  await refresh();
}

/** What someone with no entry is offered. @type {(event: Tournament, me: Me, refresh: Refresh) => HTMLElement | null} */
export function invitation(event, { invited, organiser }, refresh) {
  /** @type {(text: string, offer?: HTMLElement) => HTMLElement} */
  const say = (text, offer) => h("div", "call", h("p", "", text), offer);
  if (!entryIsOpen(event)) return null;
  if (!(event.admission === "open" || invited || organiser)) return say("Entry is by invitation.");
  if (event.max_entries && event.entry_count >= event.max_entries) return say("It is full.");
  if (event.rated && (!account || account.guest))
    return say("It is rated, so you need an account to enter.", linkButton("/account", "Sign in"));
  const text =
    event.status === "open"
      ? `${invited ? "You are invited" : "Entry is open"}. ${startTime(event)}`
      : "It has begun, but you can still enter.";
  const label = stageTraits(event).continuous ? "Join" : "Enter";
  return say(
    text,
    button(label, () => enter(event, refresh), { class: "primary", "data-key": "enter" }),
  );
}
