import { onAbort, serverNow } from "../shell/session.js";
import { h } from "./dom.js";
import { countdown } from "./words.js";

/** @param {HTMLTimeElement} element */
function tick(element) {
  const seconds = Math.ceil((Date.parse(element.dateTime) - serverNow()) / 1000);
  element.textContent = countdown(Math.max(0, seconds));
  return element;
}

/** How long is left until a time of the server's. @param {string} until */
export const timeLeft = (until) =>
  tick(h("time", { class: "remaining", role: "timer", datetime: until }));

/** Keep every `timeLeft` in an element counting down. @type {(parent: Element, signal: AbortSignal) => void} */
export function countDownIn(parent, signal) {
  const timer = setInterval(() => {
    for (const each of parent.querySelectorAll("time")) if (each.matches(".remaining")) tick(each);
  }, 1000);
  onAbort(signal, () => clearInterval(timer));
}
