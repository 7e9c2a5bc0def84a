// Asking to sit out a round.

/** @import {Entry, Refresh, Tournament} from "./event.js" */

import { hall } from "../shell/session.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { button, field, input, select } from "../ui/forms.js";
import { named } from "../ui/parts.js";
import { apiPath, isOver, points } from "./event.js";
import { stageTraits } from "./stages.js";

/** @type {(event: Tournament, entry: Entry) => boolean} */
export const maySitOut = (event, { status }) =>
  status === "active" &&
  !isOver(event) &&
  Boolean(stageTraits(event).requested_byes) &&
  event.round !== event.rounds;

/** @type {(event: Tournament, entry: Entry, refresh: Refresh) => void} */
export function askForBye(event, entry, refresh) {
  const byes = (/** @type {unknown} */ round) =>
    apiPath(event, `/entries/${entry.id}/byes/${round}`);
  const request = (/** @type {Record<string, string>} */ values) =>
    hall
      .request("PUT", byes(values.round), { body: { points: Number(values.points) } })
      .then(refresh)
      .then(() => toast(h("span", "", named(entry.name), ` will sit out round ${values.round}.`)));
  const taken = entry.byes.map((/** @type {{round: number, points: number}} */ bye) => {
    const cancel = () =>
      hall
        .request("DELETE", byes(bye.round))
        .then(refresh)
        .then(() => line.remove());
    /** @type {HTMLElement} */
    const line = h(
      "p",
      "row spread",
      `Round ${bye.round}, for ${points(bye.points)}`,
      bye.round > event.round && button("Take back", cancel, "small"),
    );
    return line;
  });
  const next = event.round + 1;
  const worth = stageTraits(event).half_point_byes ? [0, 0.5] : [0];
  ask(
    "Sit out a round",
    "Request the bye",
    request,
    taken,
    field(
      "Round",
      input("round", { type: "number", required: true, min: next, max: event.rounds, value: next }),
    ),
    field(
      "Points",
      select(
        "points",
        worth.map((value) => [value, points(value)]),
      ),
    ),
  );
}
