import { hall } from "../shell/session.js";
import { nudge } from "../shell/sound.js";
import { dialog } from "../ui/dialog.js";
import { diceRow } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { gameName } from "../ui/words.js";

/**
 * Wait in the queue until there is a match, or the player gives up.
 * @param {{game: string, options: object, rated: boolean}} request
 */
export async function findStranger(request) {
  const leaving = new AbortController();
  const box = dialog(
    "Looking for an opponent",
    h("div", "searching", diceRow([1, 3, 5])),
    h(
      "p",
      "",
      `You will be seated as soon as someone else wants ${gameName(request.game)} on the same terms.`,
    ),
    button("Stop looking", () => box.close()),
  );
  box.addEventListener("close", () => leaving.abort());
  const match = await hall
    .findMatch(request, { signal: leaving.signal })
    .finally(() => box.close());
  if (match) nudge();
  return match;
}
