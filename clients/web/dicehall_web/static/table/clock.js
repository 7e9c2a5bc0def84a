import { serverNow, onAbort } from "../shell/session.js";
import { h, set } from "../ui/dom.js";
import { announce } from "../ui/feedback.js";
import { countdown } from "../ui/words.js";

const HURRY = 10;

/**
 * Counts down to the server's deadline. Only the server decides that time is up.
 * @param {AbortSignal} signal
 */
export function turnClock(signal) {
  const element = h("span", { role: "timer", "aria-label": "Time left" });
  /** @type {string | null} */
  let deadline = null;
  let yours = false;
  let warned = "";
  const tick = () => {
    element.hidden = !deadline;
    if (!deadline) return;
    const left = Math.max(0, Math.ceil((Date.parse(deadline) - serverNow()) / 1000));
    set(element, { class: left <= HURRY ? "clock hurry" : "clock" }).textContent = countdown(left);
    if (!yours || left > HURRY || warned === deadline) return;
    warned = deadline;
    announce(`${left} seconds left.`);
  };
  const timer = setInterval(tick, 250);
  onAbort(signal, () => clearInterval(timer));
  return {
    element,
    /** @type {(next: string | null, mine: boolean) => void} */
    run(next, mine) {
      [deadline, yours] = [next, mine];
      tick();
    },
  };
}
