// Standings, pairings and the crosstable.

/** @import {Child} from "../ui/dom.js" */
/** @import {Entry, Pairing, Tournament} from "./event.js" */

import { hall } from "../shell/session.js";
import { classes, h } from "../ui/dom.js";
import { badge, empty, grid, linkButton, named, playerLink } from "../ui/parts.js";
import { number, titled } from "../ui/words.js";
import { apiPath, points } from "./event.js";
import { tiebreakName, traitsOf } from "./formats.js";

/** @typedef {{rank: number, entry_id: string, name: string, tiebreaks: {name: string, value: number}[]} & Record<string, any>} Standing */

/** @type {(event: Tournament) => Promise<Entry[]>} */
export const loadEntries = (event) => hall.all(apiPath(event, "/entries"), "entries");

/** @type {(event: Tournament) => Promise<Standing[]>} */
export const loadStandings = (event) => hall.all(apiPath(event, "/standings"), "standings");

/** @type {(event: Tournament, round: number) => Promise<Pairing[]>} */
export const loadPairings = async (event, round) =>
  round ? hall.all(apiPath(event, "/pairings"), "pairings", { round }) : [];

/** @param {Standing} standing */
const placed = ({ rank, name, status }) => [
  h("span", `rank rank-${rank}`, rank),
  [named(name), " ", status !== "active" && badge(titled(status))],
];

/** @type {(standings: Standing[], options?: {mine?: string, brief?: boolean}) => HTMLElement} */
export function standingsTable(standings, { mine, brief = false } = {}) {
  if (!standings.length) return empty("There are no standings yet.");
  const shown = (/** @type {Standing} */ { tiebreaks }) =>
    tiebreaks.slice(0, brief ? 1 : undefined);
  const breaks = shown(standings[0]).map(({ name }) => `#${tiebreakName(name)}`);
  const rows = standings.map((row) => [
    ...placed(row),
    h("strong", "", points(row.points)),
    `${row.won}–${row.drawn}–${row.lost}`,
    ...shown(row).map(({ value }) => points(value)),
  ]);
  const own = standings.findIndex(({ entry_id }) => entry_id === mine);
  return grid("Standings", ["Rank", "Player", "#Points", "#W–D–L", ...breaks], rows, own);
}

/** @param {Entry} entry */
export const entryBadges = ({ status, left_because, checked_in, bot }) => [
  bot && badge("Bot"),
  status !== "active" && badge(titled(left_because ?? status), "bad"),
  status === "active" && checked_in && !bot && badge("Checked in", "good"),
];

/** @type {(entries: Entry[], mine?: string) => HTMLElement} */
export function entriesTable(entries, mine) {
  if (!entries.length) return empty("Nobody has entered yet.");
  const rows = entries.map((entry) => [
    entry.seed,
    h("span", "row", playerLink(entry.name, entry.account_id), entryBadges(entry)),
    entry.rating === null ? "" : number(entry.rating),
  ]);
  return grid(
    "Entries",
    ["Seed", "Player", "#Rating"],
    rows,
    entries.findIndex(({ id }) => id === mine),
  );
}

/** @param {Pairing} pairing */
export function watchLink({ matches, result }) {
  if (matches.length > 1)
    return matches.map((id, game) => linkButton(`/m/${id}`, `Game ${game + 1}`, "small"));
  return matches.map((id) => linkButton(`/m/${id}`, result ? "View" : "Watch", "small"));
}

/** @type {(pairings: Pairing[], options?: {mine?: string, actions?: (pairing: Pairing) => Child}) => HTMLElement} */
export function pairingCards(pairings, { mine = "", actions } = {}) {
  if (!pairings.length) return empty("This round is not paired yet.");
  const cards = pairings.map((pairing) => {
    const { entries, names, result, table, bye, status } = pairing;
    const sides = entries.map((id, at) => {
      const total = result?.totals?.[id];
      const score = result
        ? pairing.points[id]
        : pairing.matches.length > 1
          ? pairing.match_wins[id]
          : null;
      return h(
        "div",
        classes("side-line", result?.winners.includes(id) && "won"),
        h("span", "grow", named(names[at])),
        h("small", "", result?.forfeits.includes(id) ? "forfeit" : total != null && number(total)),
        h("strong", "", score != null && points(score)),
      );
    });
    const state =
      !result &&
      badge(status === "playing" ? "In play" : titled(status), status === "playing" ? "good" : "");
    return h(
      "li",
      classes("pairing", entries.includes(mine) && "mine"),
      h("div", "row spread", h("span", "label", bye ? "Bye" : `Table ${table}`), state),
      sides,
      h("div", "row", actions?.(pairing)),
    );
  });
  return h("ul", "pairings", cards);
}

/** The round in the address, and links to the others. @type {(event: Tournament, query: URLSearchParams) => [number, HTMLElement]} */
export function roundPicker({ round, rounds, format }, query) {
  const last = traitsOf({ format }).schedules_ahead && round ? rounds : round;
  const chosen = Math.min(Math.max(Math.trunc(Number(query.get("round"))), 0) || round, last);
  const links = Array.from({ length: last }, (_, at) =>
    h(
      "a",
      { href: `?round=${at + 1}`, "aria-current": at + 1 === chosen, "data-key": `round${at}` },
      at + 1,
    ),
  );
  return [
    chosen,
    h(
      "nav",
      { class: "rounds", "aria-label": "Rounds" },
      last > 0 && h("span", "label", "Round"),
      links,
    ),
  ];
}

/** @type {Record<string, string>} */
const UNPLAYED = {
  pairing_bye: "bye",
  requested_bye: "bye",
  absent: "–",
  forfeit_win: "forfeit",
  forfeit_loss: "forfeit",
};

/** @type {(event: Tournament, mine?: string) => Promise<HTMLElement>} */
export async function crosstable(event, mine) {
  /** @type {(Standing & {rounds: Record<string, any>[]})[]} */
  const table = await hall.all(apiPath(event, "/crosstable"), "crosstable");
  const lines = new Map(table.map(({ entry_id, name }, at) => [entry_id, { name, line: at + 1 }]));
  const rounds = Array.from({ length: event.round }, (_, at) => at + 1);
  const cell = (/** @type {Record<string, any> | undefined} */ game) => {
    if (!game) return "";
    /** @type {{name: string, line: number}[]} */
    const others = game.opponents.map((/** @type {string} */ id) => lines.get(id));
    const against = UNPLAYED[game.kind] ?? `v ${others.map(({ line }) => line).join(", ")}`;
    const attributes = {
      class: `cross ${game.outcome ?? ""}`,
      title: others.map(({ name }) => name).join(", "),
    };
    return h(
      "span",
      attributes,
      h("strong", "", game.kind === "pending" ? "…" : points(game.points)),
      " ",
      h("small", "", against),
    );
  };
  const rows = table.map((row, at) => [
    at + 1,
    named(row.name),
    h("strong", "", points(row.points)),
    ...rounds.map((round) => cell(row.rounds.find((game) => game.round === round))),
  ]);
  const columns = ["No.", "Player", "#Points", ...rounds.map((round) => `Round ${round}`)];
  return grid(
    "Crosstable",
    columns,
    rows,
    table.findIndex(({ entry_id }) => entry_id === mine),
  );
}
