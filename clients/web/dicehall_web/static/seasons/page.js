// A season's page. Its organiser gets the same page with the controls added.

/** @import {Shown} from "./season.js" */

import { go, notFound } from "../shell/router.js";
import { account, hall, keepFresh, onAbort } from "../shell/session.js";
import { ask, dialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { button } from "../ui/forms.js";
import { heading, named, tabs } from "../ui/parts.js";
import { sharing } from "../ui/share.js";
import { titled } from "../ui/words.js";
import { eventsSection } from "./events.js";
import { membersSection } from "./members.js";
import { outline, seasonForm } from "./season.js";
import { tableSection } from "./table.js";

const EVENTS_WATCHED = 3;

/** @param {Shown} shown */
async function settingsSection({ season, path, change }) {
  const remove = async () => {
    await hall.request("DELETE", path);
    await go("/seasons");
  };
  const warning = h("p", "", "Its table and its list of members go. Its tournaments stay.");
  return [
    seasonForm(season, (body) => change("PATCH", "", body).then(() => toast("Saved."))),
    h(
      "div",
      "row",
      button(
        "Delete the season",
        () => ask("Delete the season?", "Delete", remove, warning),
        "small danger",
      ),
    ),
  ];
}

/** @type {Record<string, (shown: Shown) => Promise<import("../ui/dom.js").Child>>} */
const SECTIONS = {
  table: tableSection,
  events: eventsSection,
  members: membersSection,
  settings: settingsSection,
};

/** @type {import("../shell/router.js").Page} */
export default async function seasonPage({ params: { id, section = "table" }, signal, title }) {
  if (!Object.hasOwn(SECTIONS, section)) throw notFound();
  const page = h("div", "page");
  const path = `/v1/seasons/${id}`;
  const share = () => dialog("Share this season", sharing("Link to the season", `/s/${id}`));

  /** @type {Shown["change"]} */
  async function change(method, rest, body) {
    const answer = await hall.request(method, path + rest, { body });
    await draw();
    return answer;
  }

  /** @returns {Promise<Shown["events"]>} */
  async function draw() {
    const [season, { events }] = await Promise.all([hall.get(path), hall.get(`${path}/events`)]);
    const organiser = season.organiser_id === account?.id;
    const sections = Object.keys(SECTIONS).filter((name) => organiser || name !== "settings");
    if (!sections.includes(section)) throw notFound();
    const content = await SECTIONS[section]({ season, events, organiser, path, change });
    title(season.name);
    fill(
      page,
      heading(named(season.name), outline(season), button("Share", share, "small")),
      tabs(
        "Season",
        sections.map((name) => [`/s/${id}/${name}`, titled(name)]),
        `/s/${id}/${section}`,
      ),
      h("div", "card stack", content),
    );
    return events;
  }

  const events = await draw();
  if (section === "table") {
    // The table changes when an event ends or is corrected, which is mostly one of the latest.
    for (const { tournament } of events.slice(-EVENTS_WATCHED))
      onAbort(signal, hall.watch(`tournament:${tournament}`));
    keepFresh(signal, ["tournament"], draw);
  }
  return page;
}
