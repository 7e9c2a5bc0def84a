// A game's rules, scoring and odds, all as the server gives them.

import { boardFor, hasBoard } from "../boards/index.js";
import { findGame, games } from "../shell/games.js";
import { notFound } from "../shell/router.js";
import { hall } from "../shell/session.js";
import { h } from "../ui/dom.js";
import { card, heading, tabs } from "../ui/parts.js";
import { differenceList, rulesOf, scoringTable, steps } from "../ui/rules.js";

/** @type {import("../shell/router.js").Page} */
export default async function rulesPage({ params, query, title }) {
  const game = findGame(params.game ?? games[0].id);
  if (!game) throw notFound();
  title(`Rules of ${game.name}`);
  const preset = game.presets.find(({ id }) => id === query.get("preset")) ?? game.presets.at(0);
  const rules = await rulesOf(game, preset?.options ?? {});
  // The odds are those of the usual rules.
  const hasOdds = game.strategy && hasBoard(game) && !rules.differences.length;
  const odds = hasOdds && (await hall.get(`/v1/games/${game.id}/odds`));
  const address = (/** @type {string} */ id) => `/rules/${game.id}?preset=${id}`;
  return h(
    "div",
    "page narrow",
    heading("Rules and odds"),
    tabs(
      "Games",
      games.map(({ id, name }) => [`/rules/${id}`, name]),
      `/rules/${game.id}`,
    ),
    preset &&
      tabs(
        "Named rules",
        game.presets.map(({ id, name }) => [address(id), name]),
        address(preset.id),
      ),
    card(
      "How to play",
      preset && h("p", "muted", preset.summary),
      differenceList(rules),
      steps(rules),
    ),
    card("What scores", scoringTable(game, rules)),
    odds && boardFor(game).odds(odds),
  );
}
