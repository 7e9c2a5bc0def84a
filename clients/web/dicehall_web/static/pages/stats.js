/** @import {Game} from "../../sdk/types.mjs" */

import { trendsSection } from "../practice/trends.js";
import { games } from "../shell/games.js";
import { account, hall } from "../shell/session.js";
import { tabStorage } from "../shell/storage.js";
import { h } from "../ui/dom.js";
import { matchHistory } from "../ui/matches.js";
import { card, empty, figure, heading, linkButton } from "../ui/parts.js";
import { number } from "../ui/words.js";

const COMMON_FIGURES = [
  { id: "played", label: "Played" },
  { id: "wins", label: "Wins" },
  { id: "best_total", label: "Best total" },
];

/** @type {(game: Game, stats?: Record<string, number | null>) => HTMLElement} */
export const statFigures = ({ statistics }, stats) =>
  h(
    "dl",
    "figures",
    [...COMMON_FIGURES, ...statistics].map(({ id, label }) =>
      figure(label, number(stats?.[id] ?? 0)),
    ),
  );

/** @type {import("../shell/router.js").Page} */
export default async function statsPage({ query, signal, title }) {
  title("Statistics");
  const top = heading(
    "Statistics",
    "A sitting starts when you open this tab. All time is kept with your account.",
    account && linkButton("/practice", "Practise your mistakes", "primary"),
  );
  if (!account)
    return h(
      "div",
      "page",
      top,
      empty(["Nothing to count yet. ", linkButton("/", "Play a match", "primary")]),
    );
  const [now, ever, matches] = await Promise.all([
    hall.get("/v1/me/stats", { since: tabStorage.get("since") }),
    hall.get("/v1/me/stats"),
    matchHistory("/v1/me/matches", account.id, {
      none: "No finished matches yet.",
      query: { status: "finished" },
    }),
  ]);
  /** @type {(label: string, stats: Record<string, any>) => HTMLElement} */
  const period = (label, stats) =>
    card(
      label,
      games.map((game) => [h("h3", "", game.name), statFigures(game, stats[game.id])]),
    );
  return h(
    "div",
    "page",
    top,
    await trendsSection(ever, query.get("game"), signal),
    h("div", "columns", period("This sitting", now), period("All time", ever)),
    matches,
  );
}
