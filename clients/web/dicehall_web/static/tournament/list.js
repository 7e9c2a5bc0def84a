/** @import {Tournament} from "./event.js" */

import { account, hall } from "../shell/session.js";
import { h } from "../ui/dom.js";
import { card, heading, item, linkButton, list, named, paged } from "../ui/parts.js";
import { listed, moment } from "../ui/words.js";
import { outline, statusBadge } from "./event.js";
import { formats, loadFormats } from "./formats.js";

/** @param {Tournament} event */
function eventItem(event) {
  const starts =
    event.status === "open" && event.starts_at ? ` · starts ${moment(event.starts_at)}` : "";
  return item(
    h("a", { href: `/t/${event.id}` }, named(event.name)),
    outline(event, true) + starts,
    statusBadge(event),
  );
}

/** @type {(title: string, path: string, status: string | null, none: string) => Promise<HTMLElement>} */
async function group(title, path, status, none) {
  const load = (/** @type {string | undefined} */ cursor) =>
    hall.get(path, { status, cursor, limit: 15 });
  const draw = (/** @type {Tournament[]} */ events) => list(events.map(eventItem), none);
  return card(title, await paged(load, "tournaments", draw));
}

/** @type {import("../shell/router.js").Page} */
export default async function tournamentsPage({ title }) {
  title("Tournaments");
  await loadFormats();
  const groups = await Promise.all([
    account &&
      group(
        "Yours",
        "/v1/me/tournaments",
        null,
        "Those that you enter, organise or are invited to appear here.",
      ),
    group("Open for entry", "/v1/tournaments", "open", "None just now. Anyone can organise one."),
    group("Under way", "/v1/tournaments", "running", "None just now."),
    group("Finished", "/v1/tournaments", "finished", "None yet."),
  ]);
  const lead = `${listed(formats.map(({ name }) => name))}, online or with real dice.`;
  const seasons = linkButton("/seasons", "Seasons");
  const organise = linkButton("/tournaments/new", "Organise a tournament", "primary");
  return h(
    "div",
    "page",
    heading("Tournaments", lead, seasons, organise),
    h("div", "columns", groups),
  );
}
