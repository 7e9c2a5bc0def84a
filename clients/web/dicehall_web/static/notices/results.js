// The hall's recent public results, kept up to date.

/** @import {Schemas} from "../../sdk/types.mjs" */

import { hall, onAbort, onMessage } from "../shell/session.js";
import { fill, h } from "../ui/dom.js";
import { complain } from "../ui/feedback.js";
import { heading, item, linkButton, list, named, paged } from "../ui/parts.js";
import { gameName, moment, number, seatName } from "../ui/words.js";

/** @typedef {Schemas["PublicResult"]} Result */

/** After so many pushes the list is read afresh, so that a page left open does not grow. */
const MOST_PUSHED = 200;

/** @type {import("../shell/router.js").Page} */
export default async function resultsPage({ signal, title }) {
  title("Recent results");
  const body = h("div", "card");
  const shown = h("div");
  /** @type {Result[]} */
  let pushed = [];
  /** @type {Result[]} */
  let loaded = [];

  function draw(results = loaded) {
    loaded = results;
    const all = new Map([...pushed, ...loaded].map((result) => [result.match, result]));
    fill(shown, list([...all.values()].map(line), "No public match has finished yet."));
    return shown;
  }

  async function load() {
    pushed = [];
    fill(body, await paged((cursor) => hall.notices.results({ cursor }), "results", draw));
  }

  onAbort(signal, hall.watch("results"));
  onMessage(signal, "result", ({ result }) => {
    if (pushed.unshift(result) > MOST_PUSHED) load().catch(complain);
    else draw();
  });
  onMessage(signal, "connection", ({ online }) => online && load().catch(complain));
  await load();
  const lead = "Public matches, and those of public tournaments.";
  return h("div", "page inbox", heading("Recent results", lead), body);
}

/** @param {Result} result */
function line({ match, game, seats, winners, finished_at, tournament, tournament_name }) {
  const players = seats.map((seat, at) => [
    at > 0 && " · ",
    named(seatName(seat)),
    `\u00a0${number(seat.total)}`,
    winners.includes(at) && (winners.length > 1 ? " (drew)" : " (won)"),
  ]);
  const event = tournament && h("a", { href: `/t/${tournament}` }, named(tournament_name ?? ""));
  const detail = [gameName(game), " · ", moment(finished_at), event && [" · ", event]];
  return item(players, detail, linkButton(`/m/${match}`, "See", "small"));
}
