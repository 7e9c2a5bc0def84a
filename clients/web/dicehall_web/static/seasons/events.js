/** @import {SeasonEvent, Shown} from "./season.js" */

import { settingsForm } from "../organiser/settings.js";
import { go } from "../shell/router.js";
import { hall } from "../shell/session.js";
import { loadFormats } from "../tournament/formats.js";
import { ask, dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { button, field, input, select } from "../ui/forms.js";
import { badge, item, linkButton, list, named } from "../ui/parts.js";
import { day, titled } from "../ui/words.js";

/** @type {(shown: Shown, body: object) => Promise<void>} */
async function start({ path }, body) {
  const { tournament } = await hall.request("POST", `${path}/events`, { body, repeatable: true });
  await go(`/t/${tournament.id}/console`);
}

/** @param {Shown} shown */
const nextName = ({ season, events }) => `${season.name.slice(0, 96)} ${events.length + 1}`;

/** @param {Shown} shown */
function likeLatest(shown) {
  ask(
    "Next event",
    "Create the event",
    ({ name }) => start(shown, { name }),
    h(
      "p",
      "",
      "It has the settings of ",
      named(shown.events.at(-1)?.name ?? ""),
      ", and the members are entered.",
    ),
    field("Name", input("name", { required: true, maxlength: 100, value: nextName(shown) })),
  );
}

/** @param {Shown} shown */
async function withNewSettings(shown) {
  await loadFormats();
  const fields = settingsForm(null, (settings) => start(shown, { settings }));
  fields.querySelector("[name=name]")?.setAttribute("value", nextName(shown));
  dialog("New event", h("p", "", "The members will be entered."), fields);
}

/** @param {Shown} shown */
async function addExisting({ season, events, change }) {
  /** @type {{tournaments: {id: string, name: string, organisers: {account_id: string}[]}[]}} */
  const { tournaments } = await hall.get("/v1/me/tournaments", { limit: 100 });
  const offered = tournaments.filter(
    ({ id, organisers }) =>
      organisers.some(({ account_id }) => account_id === season.organiser_id) &&
      !events.some(({ tournament }) => tournament === id),
  );
  if (!offered.length) return toast("You organise no other tournament.");
  const choice = select(
    "tournament",
    offered.map(({ id, name }) => [id, name]),
  );
  const hint = "Its players become members, and whoever can see the season can see their results.";
  ask(
    "Add a tournament",
    "Add it",
    ({ tournament }) => change("POST", "/events", { tournament }),
    field("Tournament", choice, hint),
  );
}

/** @type {(shown: Shown, event: SeasonEvent) => HTMLElement} */
function eventItem({ organiser, change }, { tournament, name, status, started_at, counts }) {
  const remove = () =>
    ask(
      "Take it out of the season?",
      "Take it out",
      () => change("DELETE", `/events/${tournament}`),
      h("p", "", named(name), " will no longer count. The tournament itself stays."),
    );
  return item(
    h("a", { href: `/t/${tournament}` }, named(name)),
    [started_at && day(started_at), status === "finished" && !counts && " · too large to count"],
    badge(titled(status), status === "open" ? "good" : ""),
    organiser && linkButton(`/t/${tournament}/console`, "Console", "small"),
    organiser && button("Take out", remove, "small"),
  );
}

/** @param {Shown} shown */
export async function eventsSection(shown) {
  const first = shown.events.length === 0;
  const controls = h(
    "div",
    "row",
    !first && button("Next event", () => likeLatest(shown), "primary"),
    button(
      first ? "First event" : "With other settings",
      () => withNewSettings(shown),
      first ? "primary" : "",
    ),
    button("Add a tournament", () => addExisting(shown)),
  );
  const items = shown.events.map((event) => eventItem(shown, event));
  return [shown.organiser && controls, list(items, "There are no events yet.")];
}
