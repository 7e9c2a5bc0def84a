// A tournament's standings, which follow its results.

import { hall } from "../shell/session.js";
import { live, statusBadge } from "../tournament/event.js";
import { entriesTable, standingsView } from "../tournament/results.js";
import { fill, h } from "../ui/dom.js";
import { named } from "../ui/parts.js";
import { credit } from "./credit.js";

/** @type {import("../shell/router.js").Page} */
export default async function standingsPage({ params: { id }, signal }) {
  const page = h("div", "page embed");
  await live(id, signal, async (event) => {
    const table = event.started_at
      ? await standingsView(event, { brief: true })
      : entriesTable(await hall.tournaments.entries(id));
    const heading = h("h1", "", named(event.name), " ", statusBadge(event));
    fill(page, h("div", "toolbar", heading, credit(`/t/${id}`)), h("div", "card", table));
  });
  return page;
}
