// Standings, entries and the crosstable.

/** @import {Child} from "../ui/dom.js" */
/** @import {Entry, Tournament} from "./event.js" */

import { hall } from "../shell/session.js";
import { h } from "../ui/dom.js";
import { badge, empty, grid, named, playerLink } from "../ui/parts.js";
import { counted, number, titled } from "../ui/words.js";
import { points } from "./event.js";
import { tiebreakName } from "./formats.js";
import { hasCutToCome, stageName, stageOf, stageTraits } from "./stages.js";

/** @typedef {{rank: number, entry_id: string, name: string, status: string, tiebreaks: {name: string, value: number}[]} & Record<string, any>} Standing */

/** @param {{status: string}[]} rows */
function headcount(rows) {
  const left = rows.filter(({ status }) => status !== "active").length;
  const gone = left ? `, of which ${counted(left, "has", "have")} left` : "";
  return h("small", "", `${counted(rows.length, "entry", "entries")}${gone}.`);
}

/** The places, in the list of tie-breaks, of the first and of each that parts two rows. @param {Standing[]} rows */
function decidingTiebreaks(rows) {
  const deciding = rows.slice(1).map((row, above) => {
    const level = row.points === rows[above].points;
    const differs = (/** @type {{value: number}} */ { value }, /** @type {number} */ at) =>
      value !== rows[above].tiebreaks[at].value;
    return level ? row.tiebreaks.findIndex(differs) : 0;
  });
  return new Set([0, ...deciding]);
}

/** @typedef {{mine?: string, brief?: boolean, stage?: number}} StandingsOptions */

/** @type {(label: string, standings: Standing[], place: "rank" | "group_rank", mark: (row: Standing) => Child, options: StandingsOptions) => HTMLElement} */
function standingsGrid(label, standings, place, mark, { mine, brief }) {
  const deciding = brief && decidingTiebreaks(standings);
  const shown = (/** @type {Standing} */ { tiebreaks }) =>
    tiebreaks.filter((_, at) => !deciding || deciding.has(at));
  const breaks = shown(standings[0]).map(({ name }) => `#${tiebreakName(name)}`);
  const rows = standings.map((row) => [
    h("span", `rank rank-${row[place]}`, row[place]),
    [named(row.name), " ", row.status !== "active" && badge(titled(row.status)), mark(row)],
    h("strong", "", points(row.points)),
    `${row.won}–${row.drawn}–${row.lost}`,
    ...shown(row).map(({ value }) => points(value)),
  ]);
  const own = standings.findIndex(({ entry_id }) => entry_id === mine);
  return grid(label, ["Rank", "Player", "#Points", "#W–D–L", ...breaks], rows, own);
}

/** Marks those who would go on if the stage ended now. @type {(event: Tournament) => Promise<(row: Standing) => Child>} */
async function cutMarks(event) {
  const { qualifiers, tied, status } = await hall.tournaments.cut(event.id);
  const through = new Set(qualifiers.map(({ entry_id }) => entry_id));
  return ({ entry_id, played }) => {
    if (!played) return null;
    if (tied.includes(entry_id)) return badge("Tied at the cut", "gold");
    return through.has(entry_id) && badge(status === "waiting" ? "Goes on" : "In the cut", "good");
  };
}

/**
 * A table for each group of a stage, or else for each stage that entries ended in, since stages
 * score differently.
 * @type {(event: Tournament, options?: StandingsOptions) => Promise<Child>}
 */
export async function standingsView(event, options = {}) {
  const { stage } = options;
  const marked = hasCutToCome(event) && (stage ?? event.stage) === event.stage;
  const [standings, mark] = await Promise.all([
    hall.tournaments.standings(event.id, stage),
    marked ? cutMarks(event) : () => null,
  ]);
  if (!standings.length) return empty("There are no standings yet.");
  const oneStage = Boolean(stage) || event.stage === 1;
  const inGroups = oneStage && standings.some(({ group }) => group);
  const rows = inGroups
    ? standings.toSorted((a, b) => (a.group ?? Infinity) - (b.group ?? Infinity) || 0)
    : standings;
  /** @param {Standing} row */
  const titleOf = (row) => {
    if (inGroups) return row.group ? `Group ${row.group}` : "In no group";
    return oneStage ? "" : stageName(stageOf(event, row.stage));
  };
  /** @type {{title: string, rows: Standing[]}[]} */
  const parts = [];
  for (const row of rows) {
    if (parts.at(-1)?.title !== titleOf(row)) parts.push({ title: titleOf(row), rows: [] });
    parts.at(-1)?.rows.push(row);
  }
  const place = inGroups ? "group_rank" : "rank";
  return [
    parts.map(({ title, rows }) => [
      title && h("h3", "", title),
      standingsGrid(title || "Standings", rows, place, mark, options),
    ]),
    headcount(standings),
  ];
}

/** @param {Entry} entry */
export const entryBadges = ({ status, left_because, checked_in, bot, paused }) => [
  bot && badge("Bot"),
  status !== "active" && badge(titled(left_because ?? status), "bad"),
  status === "active" && paused && badge("Paused", "gold"),
  status === "active" && checked_in && !bot && badge("Checked in", "good"),
];

/** @type {(entries: Entry[], mine?: string) => Child} */
export function entriesTable(entries, mine) {
  if (!entries.length) return empty("Nobody has entered yet.");
  const rows = entries.map((entry) => [
    entry.seed,
    h("span", "row", playerLink(entry.name, entry.account_id), entryBadges(entry)),
    entry.rating === null ? "" : number(entry.rating),
  ]);
  const own = entries.findIndex(({ id }) => id === mine);
  return [grid("Entries", ["Seed", "Player", "#Rating"], rows, own), headcount(entries)];
}

/** @type {Record<string, string>} */
const UNPLAYED = {
  pairing_bye: "bye",
  requested_bye: "bye",
  absent: "–",
  forfeit_win: "forfeit",
  forfeit_loss: "forfeit",
};

/** @type {(event: Tournament, mine?: string, stage?: number) => Promise<HTMLElement>} */
export async function crosstable(event, mine, stage) {
  const table = await hall.tournaments.crosstable(event.id, stage);
  const lines = new Map(table.map(({ entry_id, name }, at) => [entry_id, { name, line: at + 1 }]));
  // Without rounds, each entry's matches are simply listed in order.
  const { continuous } = stageTraits(event, stage);
  const playedBy = (/** @type {typeof table[number]} */ row) =>
    row.rounds.filter(({ round, kind }) => (continuous ? kind !== "absent" : round <= event.round));
  const columnOf = (/** @type {{round: number}} */ { round }, /** @type {number} */ at) =>
    continuous ? at + 1 : round;
  const rounds = [...new Set(table.flatMap((row) => playedBy(row).map(columnOf)))];
  rounds.sort((a, b) => a - b);
  const cell = (/** @type {Record<string, any> | undefined} */ game) => {
    if (!game) return "";
    /** @type {{name: string, line: number}[]} */
    const others = game.opponents.map((/** @type {string} */ id) => lines.get(id));
    const alone = game.total == null ? "" : `(${number(game.total)})`;
    const against =
      UNPLAYED[game.kind] ??
      (others.length ? `v ${others.map(({ line }) => line).join(", ")}` : alone);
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
    ...rounds.map((round) => cell(playedBy(row).find((game, at) => columnOf(game, at) === round))),
  ]);
  const columns = [
    "No.",
    "Player",
    "#Points",
    ...rounds.map((round) => `${continuous ? "Match" : "Round"} ${round}`),
  ];
  return grid(
    "Crosstable",
    columns,
    rows,
    table.findIndex(({ entry_id }) => entry_id === mine),
  );
}
