/** @import {Entry} from "../tournament/event.js" */
/** @import {Values} from "../ui/forms.js" */
/** @import {Editor} from "./editor.js" */

import { hall } from "../shell/session.js";
import { askForBye, maySitOut } from "../tournament/byes.js";
import { isOver } from "../tournament/event.js";
import { entryBadges } from "../tournament/results.js";
import { stageTraits, takesEntries } from "../tournament/stages.js";
import { ask, dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button, field, input, select } from "../ui/forms.js";
import { badge, item, linkButton, list, named } from "../ui/parts.js";
import { sharing } from "../ui/share.js";
import { LEVELS, number } from "../ui/words.js";
import { keepApart } from "./apart.js";
import { action, knownCodes, menu } from "./editor.js";
import { importEntries } from "./import.js";

/** @type {(editor: Editor, entry?: Entry) => import("../ui/dom.js").Children} */
const details = ({ event }, entry) => [
  field("Name", input("name", { required: true, value: entry?.name })),
  h(
    "div",
    "fields",
    !isOver(event) &&
      field(
        "Rating (optional)",
        input("rating", { type: "number", step: "any", value: entry?.rating }),
      ),
    event.status === "open" &&
      field(
        "Seed (optional)",
        input("seed", { type: "number", min: 1, value: entry?.seed }),
        event.seeding === "manual"
          ? undefined
          : `Seeding by ${event.seeding} replaces it at the start.`,
      ),
  ),
];

/** An emptied rating is cleared, and a seed is sent only if it has changed. @type {(values: Values, entry?: Entry) => object} */
const readDetails = ({ name, rating, seed }, entry) => ({
  name,
  rating: rating ? Number(rating) : rating === "" && entry ? null : undefined,
  seed: seed && Number(seed) !== entry?.seed ? Number(seed) : undefined,
});

/** @type {(editor: Editor, entry: Entry) => unknown} */
function makeTopSeed({ event, call }, { id, name }) {
  const seed = () => call("PUT", "/seeding", { entries: [id] });
  if (event.seeding === "manual") return seed();
  const warning = `This turns off seeding by ${event.seeding}. Later entries are seeded last.`;
  ask(`Make ${name} the top seed?`, "Seed by hand", seed, h("p", "notice", warning));
}

/** @type {(editor: Editor, entry: Entry) => void} */
function showClaimLink(editor, entry) {
  const code = knownCodes(editor.event, [entry]).get(entry.id);
  const reissue = async () => {
    const issued = await editor.call("POST", `/entries/${entry.id}/claim-link`);
    box.close();
    showClaimLink(editor, issued);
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
  const playing = !isOver(event);
  menu(entry.name, [
    [
      "Edit",
      true,
      () =>
        ask(
          "Edit the entry",
          "Save",
          (values) => editor.call("PATCH", path, readDetails(values, entry)),
          details(editor, entry),
        ),
    ],
    ["Make top seed", open, () => makeTopSeed(editor, entry)],
    ["Claim link", playing && entry.claimable, () => showClaimLink(editor, entry)],
    ["Sit out a round", maySitOut(event, entry), () => askForBye(event, entry, editor.refresh)],
    [
      entry.paused ? "Resume" : "Pause",
      active && event.status === "running" && stageTraits(event).continuous,
      () => editor.call(entry.paused ? "DELETE" : "PUT", `${path}/pause`),
    ],
    [
      leave,
      playing && active,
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
      playing && !open && entry.status !== "disqualified",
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
      playing && !active,
      () =>
        editor.confirm({
          title: `Reinstate ${entry.name}?`,
          label: "Reinstate",
          path: `${path}/reinstate`,
        }),
    ],
  ]);
}

/** @type {(editor: Editor, entry: Entry) => HTMLElement} */
function entryItem(editor, entry) {
  const { event } = editor;
  const { id, name, seed, rating, checked_in, claimable, account_id } = entry;
  const checkIn = () => editor.call(checked_in ? "DELETE" : "PUT", `/entries/${id}/check-in`);
  const mayCheckIn =
    event.check_in &&
    !entry.bot &&
    (event.status === "open" || (entry.left_because === "not_checked_in" && takesEntries(event)));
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
    event.status !== "cancelled" && action("Manage", id, () => manage(editor, entry)),
  );
}

/** @param {Editor} editor */
export async function entriesSection(editor) {
  const { event } = editor;
  const entries = await hall.tournaments.entries(event.id);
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
  const tools = h(
    "div",
    "row",
    takesEntries(event) && [
      action("Import a list", "", () => importEntries(editor)),
      action("Add by name", "", addOne),
      event.online && action("Add bots", "", addBots),
    ],
    !isOver(event) &&
      entries.length > 1 &&
      action("Keep apart", "", () => keepApart(editor, entries)),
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
