// The search for a stranger. It belongs to the account, so it shows on every page and in every tab.

import { main } from "../shell/frame.js";
import { go } from "../shell/router.js";
import { account, hall, keepFresh, session } from "../shell/session.js";
import { nudge } from "../shell/sound.js";
import { browserStorage } from "../shell/storage.js";
import { dialog } from "../ui/dialog.js";
import { diceRow } from "../ui/dice.js";
import { fill, h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { button } from "../ui/forms.js";
import { linkButton } from "../ui/parts.js";
import { gameName } from "../ui/words.js";

/** @typedef {{status: string, match: string | null}} Entry */

const LOOK_EVERY = 2000;
const IDLE = { status: "idle", match: null };

const about = h("span", "grow");
const bar = h(
  "div",
  { class: "search-bar", role: "status" },
  h("div", "searching", diceRow([1, 3, 5])),
  about,
  button("Stop looking", stop, "small"),
);

/** Counts this tab's changes to the entry, since a reading begun before one is out of date. */
let changes = 0;
/** Whether a search was on when this page last knew, which may be before a reload. */
let searching = false;
let watching = false;

/** @param {Entry} entry */
async function follow({ status, match }) {
  const was = searching;
  searching = status === "waiting";
  if (searching) {
    const game = browserStorage.get("search");
    const text = `Looking for an opponent${game ? ` at ${gameName(game)}` : ""}…`;
    if (about.textContent !== text) fill(about, text);
    if (!bar.isConnected) main.before(bar);
    return;
  }
  bar.remove();
  if (!was) return;
  browserStorage.set("search", null);
  if (!match) return void toast("The search for an opponent has ended.");
  nudge();
  await go(`/m/${match}`);
}

async function stop() {
  const entry = await hall.request("DELETE", "/v1/queue", { repeatable: true });
  changes++;
  if (entry.match) toast("Too late to stop: your opponent is here.");
  await follow(entry);
}

/** Show the search for as long as the server has it, whatever becomes of the page or the link. */
export function watchSearch() {
  if (watching) return;
  watching = true;
  searching = Boolean(account && browserStorage.get("search"));
  const look = keepFresh(new AbortController().signal, [], async () => {
    const before = changes;
    const entry = account ? await hall.get("/v1/queue") : IDLE;
    if (before === changes) await follow(entry);
  });
  const lookIfSearching = () => searching && look();
  hall.on("notice", lookIfSearching);
  setInterval(lookIfSearching, LOOK_EVERY);
  session.addEventListener("change", lookIfSearching);
  addEventListener("storage", ({ key }) => key?.endsWith(".search") && look());
  look();
}

/** @param {string} id */
async function explainUnfinished(id) {
  const { game } = await hall.match(id);
  dialog(
    "You have a match to finish",
    h(
      "p",
      "",
      `Your ${gameName(game)} match against a stranger is still being played. `,
      "You can look for another opponent when it has ended.",
    ),
    h("div", "row", linkButton(`/m/${id}`, "Go to that match", "primary")),
  );
}

/**
 * Enter the queue. The player is taken to the table when there is a match.
 * @param {{game: string, options: object, rated: boolean}} request
 */
export async function findStranger(request) {
  watchSearch();
  const { match } = await hall.get("/v1/queue");
  if (match && !searching) return explainUnfinished(match);
  const entry = await hall.request("POST", "/v1/queue", { body: request, repeatable: true });
  changes++;
  searching = true;
  browserStorage.set("search", request.game);
  await follow(entry);
}
