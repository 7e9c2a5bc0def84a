// A game's rules, scoring and odds, all as the server gives them.

import { boardFor, hasBoard } from "../boards/index.js";
import { findGame, games } from "../shell/games.js";
import { notFound } from "../shell/router.js";
import { hall } from "../shell/session.js";
import { h } from "../ui/dom.js";
import { card, heading, tabs } from "../ui/parts.js";

/** @type {import("../shell/router.js").Page} */
export default async function rulesPage({ params, title }) {
  const game = findGame(params.game ?? games[0].id);
  if (!game) throw notFound();
  title(`Rules of ${game.name}`);
  const odds = game.strategy ? await hall.get(`/v1/games/${game.id}/odds`) : undefined;
  const steps = game.rules.map((step) => h("li", "", step));
  /** @type {[string, string][]} */
  const links = games.map(({ id, name }) => [`/rules/${id}`, name]);
  return h(
    "div",
    "page narrow",
    heading("Rules and odds"),
    tabs("Games", links, `/rules/${game.id}`),
    card("How to play", h("ol", "steps", steps)),
    hasBoard(game) && (await boardFor(game).reference(odds)),
  );
}
