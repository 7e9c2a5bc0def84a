/** @import {Entry} from "../tournament/event.js" */
/** @import {Values} from "../ui/forms.js" */
/** @import {Editor} from "./editor.js" */

import { askForBye } from "../tournament/entrant.js";
import { isOver } from "../tournament/event.js";
import { traitsOf } from "../tournament/formats.js";
import { entryBadges, loadEntries } from "../tournament/results.js";
import { ask, dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button, field, input, select } from "../ui/forms.js";
import { badge, item, linkButton, list, named } from "../ui/parts.js";
import { sharing } from "../ui/share.js";
import { LEVELS, number } from "../ui/words.js";
import { action, knownCodes } from "./editor.js";
import { importEntries } from "./import.js";

/** @type {(editor: Editor, entry?: Entry) => import("../ui/dom.js").Children} */
const details = ({ event }, entry) => [
  field("Name", input("name", { required: true, value: entry?.name })),
  h(
    "div",
    "fields",
    field(
      "Rating (optional)",
      input("rating", { type: "number", step: "any", value: entry?.rating }),
    ),
    event.status === "open" &&
      field("Seed (optional)", input("seed", { type: "number", min: 1, value: entry?.seed })),
  ),
];

/** @param {Values} values */
const readDetails = ({ name, rating, seed }) => ({
  name,
  rating: rating ? Number(rating) : undefined,
  seed: seed ? Number(seed) : undefined,
});

/** @type {(editor: Editor, entry: Entry) => void} */
function showClaimLink(editor, entry) {
  const code = knownCodes(editor.event)[entry.id];
  const reissue = async () => {
    await editor.call("POST", `/entries/${entry.id}/claim-link`);
    box.close();
    showClaimLink(editor, { ...entry, account_id: null });
  };
  const loses = entry.account_id ? ", and whoever used it loses the entry" : "";
  const box = dialog(
    `Claim link for ${entry.name}`,
    code && sharing("Private link", `/claim#${code}`),
    h(
      "p",
      "muted",
      `Whoever opens the link plays as this entry. Issuing a new one ends the old one${loses}.`,
    ),
    button("Issue a new link", reissue),
  );
}

/** @type {(editor: Editor, entry: Entry) => void} */
function manage(editor, entry) {
  const { event } = editor;
  const path = `/entries/${entry.id}`;
  const active = entry.status === "active";
  const open = event.status === "open";
  const leave = open ? "Remove" : "Withdraw";
  /** @type {[label: string, offered: unknown, act: () => unknown][]} */
  const choices = [
    [
      "Edit",
      true,
      () =>
        ask(
          "Edit the entry",
          "Save",
          (values) => editor.call("PATCH", path, readDetails(values)),
          details(editor, entry),
        ),
    ],
    ["Make top seed", open, () => editor.call("PUT", "/seeding", { entries: [entry.id] })],
    ["Claim link", entry.claimable, () => showClaimLink(editor, entry)],
    [
      "Sit out a round",
      active && traitsOf(event).requested_byes,
      () => askForBye(event, entry, editor.refresh),
    ],
    [
      leave,
      active,
      () =>
        ask(
          `${leave} ${entry.name}?`,
          leave,
          () => editor.call("DELETE", path),
          !open && h("p", "", "Any open pairing is forfeited."),
        ),
    ],
    [
      "Disqualify",
      !open && entry.status !== "disqualified",
      () =>
        editor.confirm({
          title: `Disqualify ${entry.name}?`,
          label: "Disqualify",
          path: `${path}/disqualify`,
          required: true,
        }),
    ],
    [
      "Reinstate",
      !active,
      () =>
        editor.confirm({
          title: `Reinstate ${entry.name}?`,
          label: "Reinstate",
          path: `${path}/reinstate`,
        }),
    ],
  ];
  const buttons = choices.map(
    ([label, offered, act]) => Boolean(offered) && button(label, () => (box.close(), act())),
  );
  const box = dialog(entry.name, h("div", "fields", buttons));
}

/** @type {(editor: Editor, entry: Entry) => HTMLElement} */
function entryItem(editor, entry) {
  const { event } = editor;
  const { id, name, seed, rating, checked_in, claimable, account_id } = entry;
  const checkIn = () => editor.call(checked_in ? "DELETE" : "PUT", `/entries/${id}/check-in`);
  const mayCheckIn =
    event.check_in &&
    !entry.bot &&
    (event.status === "open" || entry.left_because === "not_checked_in");
  const facts = [
    `Seed ${seed}`,
    rating !== null && `rated ${number(rating)}`,
    entry.no_shows > 0 && `no-shows: ${entry.no_shows}`,
    ...entry.byes.map((/** @type {{round: number}} */ { round }) => `bye in round ${round}`),
  ];
  return item(
    named(name),
    facts.filter(Boolean).join(" · "),
    entryBadges(entry),
    event.online && claimable && !account_id && badge("Not claimed"),
    mayCheckIn &&
      button(checked_in ? "Undo check-in" : "Check in", checkIn, {
        class: "small",
        "data-key": `in ${id}`,
      }),
    !isOver(event) && action("Manage", id, () => manage(editor, entry)),
  );
}

/** @param {Editor} editor */
export async function entriesSection(editor) {
  const { event } = editor;
  const entries = await loadEntries(event);
  const addOne = () =>
    ask(
      "Add an entry",
      "Add",
      (values) => editor.call("POST", "/entries", readDetails(values)),
      details(editor),
    );
  const addBots = () =>
    ask(
      "Add bots",
      "Add",
      ({ level, count }) => editor.call("POST", "/entries/bots", { level, count: Number(count) }),
      field("Level", select("level", Object.entries(LEVELS))),
      field("How many", input("count", { type: "number", min: 1, value: 1, required: true })),
    );
  const admits =
    event.status === "open" || (event.status === "running" && traitsOf(event).late_entries);
  const tools = h(
    "div",
    "row",
    admits && [
      action("Import a CSV file", "", () => importEntries(editor)),
      action("Add by name", "", addOne),
      event.online && action("Add bots", "", addBots),
    ],
    entries.some(({ claimable }) => claimable) &&
      linkButton(`/t/${event.id}/print/claims`, "Print claim links", "small"),
  );
  return [
    tools,
    list(
      entries.map((entry) => entryItem(editor, entry)),
      "Nobody yet. Import a list, add names, or share the tournament's link.",
    ),
  ];
}
