// A player's own corner of a tournament: entering, checking in, and the next match.

/** @import {Entry, Me, Tournament} from "./event.js" */

import { account, ensureAccount, hall } from "../shell/session.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button, field, input, select } from "../ui/forms.js";
import { linkButton, named } from "../ui/parts.js";
import { listed, moment } from "../ui/words.js";
import { apiPath, isOver, points } from "./event.js";
import { traitsOf } from "./formats.js";

/** @typedef {() => Promise<void>} Refresh */

/** @type {(event: Tournament, entry: Entry, refresh: Refresh) => void} */
export function askForBye(event, entry, refresh) {
  const byes = (/** @type {unknown} */ round) =>
    apiPath(event, `/entries/${entry.id}/byes/${round}`);
  const request = (/** @type {Record<string, string>} */ values) =>
    hall
      .request("PUT", byes(values.round), { body: { points: Number(values.points) } })
      .then(refresh);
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
  const worth = traitsOf(event).half_point_byes ? [0, 0.5] : [0];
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

/** @type {(event: Tournament, me: Me, refresh: Refresh) => HTMLElement | null} */
function invitation(event, { invited, organiser }, refresh) {
  const admitted = event.admission === "open" || invited || organiser;
  const inTime = event.status === "open" || (event.late_entry && traitsOf(event).late_entries);
  if (!inTime) return null;
  if (!admitted) return h("p", "call", "Entry is by invitation.");
  const enter = async (/** @type {{name?: string}} */ { name }) => {
    await ensureAccount(name?.trim());
    await hall.request("POST", apiPath(event, "/entries"), { repeatable: true });
    await refresh();
  };
  const askName = () =>
    ask(
      "Enter the tournament",
      "Enter",
      enter,
      field("Your name", input("name", { required: true, maxlength: 40 })),
    );
  const when = event.starts_at
    ? `It starts ${moment(event.starts_at)}.`
    : "It starts when the organiser says.";
  const text =
    event.status === "open"
      ? `${invited ? "You are invited" : "Entry is open"}. ${when}`
      : "It has begun, but you can still enter.";
  return h(
    "div",
    "call",
    h("p", "", text),
    button("Enter", () => (account ? enter({}) : askName()), {
      class: "primary",
      "data-key": "enter",
    }),
  );
}

/** @type {(event: Tournament, me: Me, entry: Entry) => string} */
function whatNext(event, { pairing }, entry) {
  if (entry.status !== "active") return "You are no longer in the tournament.";
  if (event.status === "open") return entry.checked_in ? "You are checked in." : "You are entered.";
  if (pairing?.status !== "playing")
    return pairing?.bye && pairing.round === event.round
      ? "You have a bye this round."
      : "You have no match just now.";
  const others = pairing.names.filter((_, at) => pairing.entries[at] !== entry.id);
  return `Round ${pairing.round}: table ${pairing.table}, against ${listed(others)}.`;
}

/** @type {(event: Tournament, me: Me, refresh: Refresh) => HTMLElement | null} */
export function entrantPanel(event, me, refresh) {
  const { entry, match } = me;
  if (isOver(event)) return null;
  if (!entry) return invitation(event, me, refresh);
  const path = apiPath(event, `/entries/${entry.id}`);
  if (match) {
    const words = h(
      "div",
      "",
      h("h2", "", "Your match is ready"),
      h("p", "", whatNext(event, me, entry)),
    );
    return h(
      "div",
      "call ready",
      words,
      linkButton(`/m/${match}`, "Go to the table", "primary big"),
    );
  }
  const active = entry.status === "active";
  const mayCheckIn =
    event.check_in &&
    !entry.checked_in &&
    (event.status === "open" || entry.left_because === "not_checked_in");
  const withdraw = () =>
    ask(
      "Withdraw from the tournament?",
      "Withdraw",
      () => hall.request("DELETE", path).then(refresh),
      event.round > 0 && h("p", "", "Only the organiser can bring you back."),
    );
  return h(
    "div",
    "call",
    h(
      "p",
      "",
      h("strong", "", named(entry.name)),
      ". ",
      whatNext(event, me, entry),
      mayCheckIn && " Check in, or you will be left out.",
    ),
    h(
      "div",
      "row",
      mayCheckIn &&
        button("Check in", () => hall.request("PUT", `${path}/check-in`).then(refresh), {
          class: "primary",
          "data-key": "check-in",
        }),
      active &&
        traitsOf(event).requested_byes &&
        event.round !== event.rounds &&
        button("Sit out a round", () => askForBye(event, entry, refresh), {
          class: "small",
          "data-key": "bye",
        }),
      active && button("Withdraw", withdraw, { class: "small", "data-key": "withdraw" }),
    ),
  );
}
