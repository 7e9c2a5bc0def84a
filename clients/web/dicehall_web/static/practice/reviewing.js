// Has the server review a player's matches, a few at a time, and shows how far it has got.

import { hall } from "../shell/session.js";
import { SOLVING_PATIENCE } from "../table/hint.js";
import { fill, h, set } from "../ui/dom.js";
import { explain, wasAborted } from "../ui/feedback.js";
import { counted, whileSolving } from "../ui/words.js";

/**
 * It goes on until none is left, or the signal aborts. The element is empty while there is nothing to say.
 * @param {{game?: string, match?: string}} which
 * @param {AbortSignal} signal
 * @param {() => unknown} onMore called whenever there are new reviews
 */
export function reviewing(which, signal, onMore) {
  const element = h("div", "reviewing");
  const words = h("span", "muted", "Reviewing your matches…");
  const bar = h("progress", { "aria-label": "Matches reviewed" });
  element.append(words, bar);

  async function run() {
    for (let done = 0, waiting = 1; waiting;) {
      const progress = await hall.practice.review(which, {
        signal,
        patience: SOLVING_PATIENCE,
        onRetry: (error) => fill(words, whileSolving(error.problem.progress)),
      });
      done += progress.reviewed;
      waiting = progress.waiting;
      fill(words, `Reviewing your matches: ${counted(waiting, "match", "matches")} to go.`);
      set(bar, { value: done, max: done + waiting });
      await onMore();
    }
    fill(element);
    return true;
  }

  /** True once all are reviewed, and false if it failed. */
  const finished = run().catch((error) => {
    if (!wasAborted(error)) fill(element, h("p", { role: "alert" }, explain(error)));
    return false;
  });
  return { element, finished };
}
