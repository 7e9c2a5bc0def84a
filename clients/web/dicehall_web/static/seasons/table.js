/** @import {Shown} from "./season.js" */

import { account, hall } from "../shell/session.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { empty, grid, named } from "../ui/parts.js";
import { download } from "../ui/share.js";

/** @typedef {{tournament: string, points: number, counted: boolean}} Result */
/** @typedef {{rank: number, name: string, account_id: string | null, points: number, results: Result[]}} Row */

/** @param {number} value */
const points = (value) => value.toLocaleString("en", { maximumFractionDigits: 2 });

/** @param {Result} [result] */
function resultCell(result) {
  if (!result) return "";
  return result.counted ? points(result.points) : h("span", "muted", `(${points(result.points)})`);
}

/** @param {Shown} shown */
export async function tableSection({ season, events, path }) {
  /** @type {Row[]} */
  const table = await hall.all(`${path}/standings`, "standings");
  if (!table.length) return empty("The table begins when the first event has finished.");
  const counted = events.filter(({ counts }) => counts);
  const rows = table.map(({ rank, name, points: total, results }) => [
    rank,
    named(name),
    h("strong", "", points(total)),
    ...counted.map(({ tournament }) =>
      resultCell(results.find((each) => each.tournament === tournament)),
    ),
  ]);
  const columns = ["#Rank", "Name", "#Points", ...counted.map((_, at) => `#${at + 1}`)];
  const mine = table.findIndex(({ account_id }) => account_id === account?.id);
  const csv = (/** @type {string} */ delimiter) => async () =>
    download(
      await hall.get(`${path}/standings`, { format: "csv", delimiter }),
      `${season.name}.csv`,
    );
  return [
    grid("Season table", columns, rows, mine),
    h(
      "small",
      "",
      counted.map(({ tournament, name }, at) => [
        `${at ? " · " : ""}${at + 1}: `,
        h("a", { href: `/t/${tournament}` }, named(name)),
      ]),
      season.best && ". A result in brackets does not count.",
    ),
    h(
      "div",
      "row",
      button("CSV", csv("comma"), "small"),
      button("CSV with semicolons", csv("semicolon"), "small"),
    ),
  ];
}
