/** @import {State} from "../../sdk/types.mjs" */

import { account, hall } from "../shell/session.js";
import { sitting } from "../shell/storage.js";
import { h } from "../ui/dom.js";
import { pastMatch } from "../ui/matches.js";
import { card, empty, figure, heading, linkButton, list, paged } from "../ui/parts.js";
import { gameName, number } from "../ui/words.js";

const FIGURES = {
  played: "Played",
  wins: "Wins",
  best_total: "Best total",
  five_of_a_kinds: "Five alike",
};

/** @param {Record<string, number | null>} stats */
export const statFigures = (stats) =>
  h(
    "dl",
    "figures",
    Object.entries(FIGURES).map(
      ([key, label]) => key in stats && figure(label, number(stats[key] ?? 0)),
    ),
  );

/** @type {(path: string, id: string, query?: object) => Promise<HTMLElement>} */
export const history = async (path, id, query) =>
  card(
    "Matches",
    await paged(
      (cursor) => hall.get(path, { ...query, cursor, limit: 20 }),
      "matches",
      (/** @type {State[]} */ matches) =>
        list(
          matches.map((match) => pastMatch(match, id)),
          "No finished matches yet.",
        ),
    ),
  );

/** @type {import("../shell/router.js").Page} */
export default async function statsPage({ title }) {
  title("Statistics");
  const top = heading(
    "Statistics",
    "A sitting starts when you open this tab. All time is kept with your account.",
  );
  if (!account)
    return h(
      "div",
      "page",
      top,
      empty(["Nothing to count yet. ", linkButton("/", "Play a match", "primary")]),
    );
  const [now, ever, matches] = await Promise.all([
    hall.get("/v1/me/stats", { since: sitting.get("since") }),
    hall.get("/v1/me/stats"),
    history("/v1/me/matches", account.id, { status: "finished" }),
  ]);
  /** @type {(label: string, stats: Record<string, any>) => HTMLElement} */
  const period = (label, stats) =>
    card(
      label,
      Object.entries(stats).map(([game, counts]) => [
        h("h3", "", gameName(game)),
        statFigures(counts),
      ]),
    );
  return h(
    "div",
    "page",
    top,
    h("div", "columns", period("This sitting", now), period("All time", ever)),
    matches,
  );
}
