// A player's own corner of a tournament: where they stand, and the tables at which they are due.

/** @import {Child} from "../ui/dom.js" */
/** @import {Entry, Me, Pairing, Refresh, Tournament} from "./event.js" */

import { hall } from "../shell/session.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { linkButton, named } from "../ui/parts.js";
import { listed, moment } from "../ui/words.js";
import { askForBye, maySitOut } from "./byes.js";
import { entryIsOpen, invitation, startTime } from "./entering.js";
import { isOver } from "./event.js";
import { mayReport, reportPanel } from "./reporting.js";
import { stageTraits } from "./stages.js";

/** @type {Record<string, string>} */
const WHY_LEFT = {
  withdrew: "You have withdrawn.",
  no_shows: "You were withdrawn for not turning up. The organiser can bring you back.",
  not_checked_in: "You were left out, because you had not checked in.",
  disqualified: "You were disqualified.",
};

/** Why an active entry has no more to play, if that is so. @type {(event: Tournament, entry: Entry) => Promise<string | null>} */
async function whyOut(event, { id, status }) {
  if (status !== "active" || event.status === "open") return null;
  if (event.stage > 1) {
    const { qualifiers } = await hall.tournaments.cut(event.id, event.stage);
    if (!qualifiers.some(({ entry_id }) => entry_id === id)) return "You did not make the cut.";
  }
  if (!stageTraits(event).bracket || event.stage < event.stages.length) return null;
  const slots = await hall.tournaments.bracket(event.id);
  const waiting = slots.some(
    ({ winner, sides }) => !winner && sides.some(({ entry_id }) => entry_id === id),
  );
  return waiting ? null : "You are knocked out.";
}

/** @type {(event: Tournament, me: Me, entry: Entry, playing: boolean) => string} */
function situation(event, { pairing }, entry, playing) {
  if (entry.status !== "active") return WHY_LEFT[entry.left_because] ?? WHY_LEFT.withdrew;
  if (event.status === "open")
    return `${entry.checked_in ? "You are checked in." : "You are entered."} ${startTime(event)}`;
  if (event.awaiting_cut) return "This stage is over. The organiser is about to make the cut.";
  if (entry.paused) return "You have paused, and will not be paired until you resume.";
  if (playing) return "You are in the tournament.";
  if (stageTraits(event).continuous) return "You are paired as soon as an opponent is free.";
  const bye = pairing?.bye && pairing.round === event.round;
  return bye ? "You have a bye this round." : "You have no match just now.";
}

/** @type {(event: Tournament, me: Me, entry: Entry, pairing: Pairing, refresh: Refresh) => HTMLElement} */
function tablePanel(event, me, entry, pairing, refresh) {
  const { id, round, table, names, entries, matches, postponed } = pairing;
  const others = listed(names.filter((_, at) => entries[at] !== entry.id));
  const place = stageTraits(event).continuous ? "Table" : `Round ${round}: table`;
  const company = others ? `against ${others}` : "alone, on the same dice as everyone else";
  const where = `${place} ${table}, ${company}.${postponed ? " It is postponed." : ""}`;
  if (!event.online) {
    return h(
      "div",
      "call",
      h("p", "", h("strong", "", where)),
      linkButton(`/t/${event.id}/pad/${id}`, "Score pad"),
      mayReport(event, me, pairing) && reportPanel(event, pairing, entry.id, refresh),
    );
  }
  const match = matches.at(-1);
  if (!match || (match !== me.match && !postponed)) return h("div", "call", h("p", "", where));
  const due = match === me.match && me.no_show_at;
  const words = h(
    "div",
    "",
    h("h2", "", "Your match is ready"),
    h("p", "", where),
    due && h("p", "", `Open it by ${moment(due)}, or you forfeit.`),
  );
  return h("div", "call ready", words, linkButton(`/m/${match}`, "Go to the table", "primary big"));
}

/** @type {(event: Tournament, entry: Entry, refresh: Refresh) => void} */
function withdraw(event, entry, refresh) {
  const label = stageTraits(event).continuous ? "Leave" : "Withdraw";
  const wayBack = entryIsOpen(event)
    ? "You can come back while entry is open."
    : "Only the organiser can bring you back.";
  ask(
    label === "Leave" ? "Leave the tournament?" : "Withdraw from the tournament?",
    label,
    () => hall.tournaments.withdraw(event.id, entry.id).then(refresh),
    event.status === "running" && h("p", "", `A match that you have open is lost. ${wayBack}`),
  );
}

/** @type {(event: Tournament, entry: Entry, refresh: Refresh) => Child} */
function choices(event, entry, refresh) {
  const calls = hall.tournaments;
  const active = entry.status === "active";
  const { continuous } = stageTraits(event);
  const pausing = continuous && active && event.status === "running" && !event.awaiting_cut;
  /** @type {[label: string, offered: unknown, look: string, act: () => unknown][]} */
  const all = [
    [
      "Check in",
      mayCheckIn(event, entry),
      "primary",
      () => calls.checkIn(event.id, entry.id).then(refresh),
    ],
    [
      "Come back",
      entry.left_because === "withdrew" && entryIsOpen(event),
      "primary",
      () => calls.enter(event.id).then(refresh),
    ],
    [
      "Resume",
      pausing && entry.paused,
      "primary",
      () => calls.resumeEntry(event.id, entry.id).then(refresh),
    ],
    [
      "Pause",
      pausing && !entry.paused,
      "small",
      () => calls.pauseEntry(event.id, entry.id).then(refresh),
    ],
    ["Sit out a round", maySitOut(event, entry), "small", () => askForBye(event, entry, refresh)],
    [continuous ? "Leave" : "Withdraw", active, "small", () => withdraw(event, entry, refresh)],
  ];
  return all.map(
    ([label, offered, look, act]) =>
      Boolean(offered) && button(label, act, { class: look, "data-key": label }),
  );
}

/** @type {(event: Tournament, entry: Entry) => boolean} */
const mayCheckIn = (event, { checked_in, left_because }) =>
  event.check_in &&
  !checked_in &&
  (event.status === "open" || (left_because === "not_checked_in" && entryIsOpen(event)));

/** @type {(event: Tournament, me: Me, refresh: Refresh) => Promise<Child>} */
export async function entrantPanel(event, me, refresh) {
  const { entry } = me;
  if (isOver(event)) return null;
  if (!entry) return invitation(event, me, refresh);
  // A postponed pairing stays open beside the current one.
  const tables = await hall.tournaments.pairings(event.id, { entry: entry.id, status: "playing" });
  const out = tables.length ? null : await whyOut(event, entry);
  const byes = entry.byes.flatMap((/** @type {{round: number}} */ { round }) =>
    round > event.round && entry.status === "active" ? String(round) : [],
  );
  const words = h(
    "p",
    "",
    h("strong", "", named(entry.name)),
    ". ",
    out ?? situation(event, me, entry, tables.length > 0),
    !out && byes.length > 0 && ` You sit out round${byes.length > 1 ? "s" : ""} ${listed(byes)}.`,
    event.status === "open" && mayCheckIn(event, entry) && " Check in, or you will be left out.",
  );
  return [
    tables.toReversed().map((pairing) => tablePanel(event, me, entry, pairing, refresh)),
    h("div", "call", words, h("div", "row", !out && choices(event, entry, refresh))),
  ];
}
