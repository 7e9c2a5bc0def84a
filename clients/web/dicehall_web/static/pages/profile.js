/** @import {Game} from "../../sdk/types.mjs" */

import { reportButton } from "../moderation/report.js";
import { games } from "../shell/games.js";
import { show } from "../shell/router.js";
import { account, hall } from "../shell/session.js";
import { lineChart } from "../ui/chart.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { matchHistory } from "../ui/matches.js";
import { badge, card, empty, heading, linkButton, named } from "../ui/parts.js";
import { counted, day, number } from "../ui/words.js";
import { statFigures } from "./stats.js";

/** @param {{rating: number, change: number, at: string}[]} newestFirst */
function ratingChart(newestFirst) {
  const points = newestFirst.toReversed();
  const values = [points[0].rating - points[0].change, ...points.map(({ rating }) => rating)];
  const low = Math.floor(Math.min(...values) / 50 - 0.1) * 50;
  const high = Math.ceil(Math.max(...values) / 50 + 0.1) * 50;
  const label = `The rating went from ${number(values[0])} to ${number(newestFirst[0].rating)} in ${counted(points.length, "match", "matches")}.`;
  const ticks = [high, (high + low) / 2, low].map((tick) => number(tick));
  const dates = h(
    "small",
    "row spread",
    h("span", "", day(points[0].at)),
    h("span", "", day(newestFirst[0].at)),
  );
  return [lineChart({ label, values, range: [low, high], ticks }).element, dates];
}

/** @type {(player: any, game: Game, versus?: Record<string, number>) => Promise<HTMLElement>} */
async function gameCard({ id, ratings, stats }, game, versus) {
  const rated = ratings[game.id];
  const { history: changes } = await hall.get(`/v1/accounts/${id}/ratings/${game.id}`, {
    limit: 200,
  });
  const met = versus && versus.wins + versus.losses + versus.draws > 0;
  return card(
    game.name,
    changes.length > 0
      ? [
          h(
            "p",
            "row",
            h("strong", "rating", number(rated.rating)),
            rated.provisional && badge("Provisional"),
          ),
          ratingChart(changes),
        ]
      : empty("No rated matches yet."),
    statFigures(game, stats[game.id]),
    met &&
      h(
        "p",
        "",
        `Your record against them: ${versus.wins} won, ${versus.draws} drawn, ${versus.losses} lost.`,
      ),
  );
}

/** @param {{hidden_matches: number, hidden_rated_matches: number}} player */
const hiddenNote = ({ hidden_matches: hidden, hidden_rated_matches: rated }) =>
  `This list leaves out ${counted(hidden, "match that is", "matches that are")} not public${rated ? `, of which ${number(rated)} changed a rating` : ""}.`;

/** @param {string} id */
async function blockButton(id) {
  const blocked = (await hall.all("/v1/me/blocks", "accounts")).some((other) => other.id === id);
  return button(blocked ? "Unblock" : "Block", () =>
    hall.request(blocked ? "DELETE" : "PUT", `/v1/me/blocks/${id}`).then(show),
  );
}

/** @type {import("../shell/router.js").Page} */
export default async function profilePage({ params: { id }, title }) {
  const player = await hall.get(`/v1/accounts/${id}`);
  title(player.name);
  const viewer = account?.id !== player.id && account;
  const versus = viewer ? (await hall.get(`/v1/accounts/${viewer.id}/versus/${id}`)).games : {};
  const [block, matches, ...cards] = await Promise.all([
    viewer && blockButton(player.id),
    matchHistory(`/v1/accounts/${id}/matches`, player.id, { none: "No public matches yet." }),
    ...games.map((game) => gameCard(player, game, versus[game.id])),
  ]);
  const challenge =
    account?.id !== player.id &&
    linkButton(`/?${new URLSearchParams({ invite: player.name })}`, "Invite to a match", "primary");
  const name = [
    named(player.name),
    " ",
    player.bot && badge("Bot"),
    player.guest && badge("Guest"),
  ];
  return h(
    "div",
    "page",
    heading(
      name,
      `Playing here since ${day(player.created_at)}.`,
      challenge,
      block,
      viewer && reportButton({ kind: "name", subject: player.id }),
    ),
    h("div", "columns", cards),
    matches,
    player.hidden_matches > 0 && h("p", "muted", hiddenNote(player)),
  );
}
