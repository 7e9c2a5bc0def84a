/** @import {Season} from "./season.js" */

import { go } from "../shell/router.js";
import { account, ensureAccount, hall } from "../shell/session.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { card, heading, item, list, named, paged } from "../ui/parts.js";
import { outline, seasonForm } from "./season.js";

/** @param {Season} season */
const seasonItem = (season) =>
  item(h("a", { href: `/s/${season.id}` }, named(season.name)), outline(season));

/** @type {(title: string, path: string, none: string) => Promise<HTMLElement>} */
const group = async (title, path, none) =>
  card(
    title,
    await paged(
      (cursor) => hall.get(path, { cursor, limit: 15 }),
      "seasons",
      (/** @type {Season[]} */ seasons) => list(seasons.map(seasonItem), none),
    ),
  );

function newSeason() {
  const create = seasonForm(null, async (body) => {
    await ensureAccount();
    const { id } = await hall.request("POST", "/v1/seasons", { body, repeatable: true });
    await go(`/s/${id}/members`);
  });
  dialog("New season", create);
}

/** @type {import("../shell/router.js").Page} */
export default async function seasonsPage({ title }) {
  title("Seasons");
  const groups = await Promise.all([
    account && group("Yours", "/v1/me/seasons", "Those that you organise or play in appear here."),
    group("Public", "/v1/seasons", "None yet. Anyone can organise one."),
  ]);
  const lead = "A series of tournaments with one table and one list of members.";
  const top = heading("Seasons", lead, button("Organise a season", newSeason, "primary"));
  return h("div", "page", top, h("div", "columns", groups));
}
