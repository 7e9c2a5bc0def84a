// Telling the player something: aloud, in passing, or that it went wrong.

/** @import {Child} from "./dom.js" */

import { DicehallError } from "../../sdk/dicehall.mjs";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { faultsOf, standingAlone } from "./refusals.js";

export const spoken = h("div", {
  class: "visually-hidden",
  role: "log",
  "aria-label": "Announcements",
});
export const toasts = h("div", { class: "toasts", role: "status" });

/** Say it to screen readers. @param {string} text */
export function announce(text) {
  spoken.append(h("p", "", text));
  if (spoken.childElementCount > 20) spoken.firstElementChild?.remove();
}

/**
 * @param {Child} content
 * @param {{tone?: string, stays?: boolean}} [options]
 */
export function toast(content, { tone = "", stays = false } = {}) {
  const dismiss = () => note.remove();
  const close = h(
    "button",
    { class: "bare", "aria-label": "Dismiss", onclick: dismiss },
    icon("close"),
  );
  const note = h("div", `toast ${tone}`, h("div", "row spread grow", content), close);
  note.querySelector("a")?.addEventListener("click", dismiss);
  toasts.append(note);
  if (toasts.childElementCount > 3) toasts.firstElementChild?.remove();
  if (!stays) setTimeout(dismiss, 7000);
  return note;
}

/** @type {Record<string, string>} */
const PLAINER = {
  stale_seq: "The match moved on before that move arrived. This is how it stands now.",
  match_full: "Someone else took the last seat. You can still watch.",
  unreachable: "The server cannot be reached. Check your connection, and try again.",
  internal: "Something went wrong on the server. Try again in a moment.",
};

/** @param {unknown} error */
export function explain(error) {
  if (error instanceof DicehallError && error.code === "invalid_request")
    return faultsOf(error.message).map(standingAlone).join(" ");
  if (error instanceof DicehallError)
    return (PLAINER[error.code] ?? error.message).replaceAll("`", "");
  reportError(error);
  return "Something went wrong on this page. Reloading it loses nothing.";
}

/** @param {unknown} error */
export const wasAborted = (error) => error instanceof DOMException && error.name === "AbortError";

/** @param {unknown} error */
export function complain(error) {
  if (!wasAborted(error)) toast(explain(error), { tone: "bad" });
}
