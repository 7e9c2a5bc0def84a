// Two attempts at a deal, turn by turn, from the choice at which they first parted.

/** @import {MatchEvent, Schemas} from "../../sdk/types.mjs" */
/** @import {Board} from "../boards/board.js" */
/** @import {Child} from "../ui/dom.js" */

import { boardFor } from "../boards/index.js";
import { gameOf } from "../shell/games.js";
import { go } from "../shell/router.js";
import { hall } from "../shell/session.js";
import { advance, openingScene, recap } from "../table/scene.js";
import { diceRow } from "../ui/dice.js";
import { h, set } from "../ui/dom.js";
import { field, select } from "../ui/forms.js";
import { card, grid, heading, linkButton, named } from "../ui/parts.js";
import { counted, number, seatName, signed } from "../ui/words.js";
import { dealName } from "./deal.js";

const SIDES = /** @type {const} */ (["first", "second"]);

/** @typedef {Schemas["AttemptTurn"] | null} Turn */

/**
 * Each turn's rolls, with the dice that were kept from them, and how it ended.
 * @type {(board: Board, turns: Turn[], name: string) => Child[]}
 */
function turnCells(board, turns, name) {
  let scene = openingScene(board, 1);
  return turns.map((turn) => {
    if (!turn) return h("small", "", "The attempt had ended.");
    const events = /** @type {MatchEvent[]} */ (turn.events);
    const rolls = events.map((event, at) => {
      scene = advance(board, scene, event);
      return event.type === "rolled" && h("div", "", diceRow(event.dice, events[at + 1]?.hold));
    });
    const ending = named(recap(board, scene, [name]));
    return [rolls, h("small", "", ending), h("strong", "", number(turn.total))];
  });
}

/** Both players get the same width, however long their names are. @type {typeof grid} */
function evenGrid(...content) {
  const element = grid(...content);
  const [table, corner] = element.querySelectorAll("table, th");
  set(/** @type {HTMLElement} */ (table), {
    style: { "table-layout": "fixed", "overflow-wrap": "anywhere" },
  });
  set(/** @type {HTMLElement} */ (corner), { style: { width: "3.2rem" } });
  return element;
}

/** @type {(board: Board, comparison: Schemas["Comparison"], names: string[]) => Child} */
function sideBySide(board, { parted, turns }, names) {
  const [first, second] = SIDES.map((side, at) =>
    turnCells(
      board,
      turns.map((turn) => turn[side]),
      names[at],
    ),
  );
  const rows = turns.map((turn, at) => {
    const lead = turn.first && turn.second && turn.first.total - turn.second.total;
    return [[at + 1, Boolean(lead) && h("small", "", signed(lead ?? 0))], first[at], second[at]];
  });
  // A title that starts with "#" would be taken for a column of numbers.
  const columns = ["Turn", ...names.map((name) => ` ${name}`)];
  const alike = parted?.turn ?? turns.length;
  const earlier = h(
    "details",
    { open: !parted },
    h("summary", "", `${counted(alike, "turn")} played alike`),
    evenGrid("Turns played alike", columns, rows.slice(0, alike)),
  );
  if (!parted) return card("They never parted", earlier);
  return card(
    `They parted in turn ${parted.turn + 1}`,
    h("p", "muted", "The dice picked out were kept. Under each turn is the first player's lead."),
    alike > 0 && earlier,
    evenGrid("Turns since they parted", columns, rows.slice(alike), 0),
  );
}

/** @type {import("../shell/router.js").Page} */
export default async function comparePage({ params: { id }, query, title }) {
  title("Compare attempts");
  const matches = SIDES.map((side) => query.get(side) ?? "");
  const [deal, { results }, comparison] = await Promise.all([
    hall.deals.get(id),
    hall.deals.results(id, { limit: 200 }),
    hall.deals.compare(id, matches[0], matches[1]),
  ]);
  const states = await Promise.all(matches.map(hall.match));
  const names = states.map(({ seats }) => seatName(seats[0]));
  const attempts = new Map(
    results.map(({ match, name }) => [match, seatName({ kind: "person", name })]),
  );
  if (deal.expert_match) attempts.set(deal.expert_match, "Expert bot");
  matches.forEach((match, at) => attempts.set(match, names[at]));
  const pickers = SIDES.map((side, at) => {
    const picker = select(side, [...attempts], matches[at]);
    picker.addEventListener("change", () => {
      query.set(side, picker.value);
      go(`/d/${id}/compare?${query}`, { replace: true });
    });
    return h("div", "grow", field(at ? "Second player" : "First player", picker));
  });
  return h(
    "div",
    "page narrow",
    heading("Compare attempts", named(dealName(deal)), linkButton(`/d/${id}`, "Back to the deal")),
    h("div", "row", pickers),
    sideBySide(boardFor(gameOf(deal)), comparison, names),
  );
}
