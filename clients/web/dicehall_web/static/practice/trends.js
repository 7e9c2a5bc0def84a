// The statistics page's plots of one game over time, and the kinds of error that cost most.

/** @import {Schemas} from "../../sdk/types.mjs" */
/** @typedef {Schemas["TrendPoint"]} Point */

import { games } from "../shell/games.js";
import { go } from "../shell/router.js";
import { hall } from "../shell/session.js";
import { lineChart } from "../ui/chart.js";
import { fill, h } from "../ui/dom.js";
import { card, empty, linkButton, tabs } from "../ui/parts.js";
import { counted, day, number, percent, signed } from "../ui/words.js";
import { reviewing } from "./reviewing.js";

/**
 * The game that is asked for, or else the one played most. Null before the first match.
 * @param {Record<string, {played: number}>} stats
 * @param {string | null} asked
 * @param {AbortSignal} signal
 */
export async function trendsSection(stats, asked, signal) {
  const played = games.filter(({ id }) => stats[id]?.played || id === asked);
  const game =
    played.find(({ id }) => id === asked) ??
    played.toSorted((a, b) => stats[b.id].played - stats[a.id].played)[0];
  if (!game) return null;
  const cards = h("div", "columns");
  const draw = async () => {
    const trends = await hall.practice.trends(game.id);
    fill(cards, plots(trends.matches), trends.errors.length > 0 && costliest(trends));
    return trends;
  };
  const { waiting } = await draw();
  const address = (/** @type {string} */ id) => `/stats?game=${id}`;
  return h(
    "section",
    { class: "stack trends", "aria-label": "Over time" },
    tabs(
      "Game",
      played.map(({ id, name }) => [address(id), name]),
      address(game.id),
    ),
    waiting > 0 && reviewing({ game: game.id }, signal, draw).element,
    cards,
  );
}

/** @param {Point[]} matches */
function plots(matches) {
  if (matches.length < 2) return card("Over time", empty("The plots begin at your second match."));
  /** @type {(unit: string) => (point: Point) => number | null} */
  const luckIn = (unit) => (point) => (point.unit === unit ? point.luck : null);
  return [
    plot("Accuracy", matches, (point) => point.accuracy, { show: number, range: [0, 100] }),
    plot("Luck, in points", matches, luckIn("points"), { show: number, aroundZero: true }),
    plot("Luck, in winning chances", matches, luckIn("win_chance"), {
      show: percent,
      aroundZero: true,
    }),
    plot("Totals", matches, (point) => point.total, { show: number }),
  ];
}

/**
 * One point for each match that has the figure. Picking one opens its review.
 * @param {string} title
 * @param {Point[]} matches
 * @param {(point: Point) => number | null} figureOf
 * @param {{show: (value: number) => string, range?: [number, number], aroundZero?: boolean}} axis
 */
function plot(title, matches, figureOf, { show, range, aroundZero }) {
  const points = matches.filter((point) => figureOf(point) !== null);
  if (points.length < 2) return null;
  const values = points.map((point) => Number(figureOf(point)));
  const widest = Math.max(...values.map(Math.abs)) || 10;
  const [low, high] = range ?? [aroundZero ? -widest : Math.min(0, ...values), widest];
  const said = (/** @type {number} */ value) =>
    aroundZero && value ? signed(value, show) : show(value);
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  const summary = `${said(mean)} on average over ${counted(values.length, "match", "matches")}, and ${said(values[values.length - 1])} in the latest.`;
  const { element } = lineChart({
    label: `${title}: ${summary}`,
    values,
    range: [low, high],
    ticks: [high, (high + low) / 2, low].map(said),
    base: aroundZero ? 0 : low,
    onPick: (index) => go(`/m/${points[index].match}/review`),
  });
  const ends = [points[0], points[points.length - 1]];
  const dates = ends.map(({ finished_at }) => h("small", "", day(finished_at)));
  return card(title, h("p", "", summary), element, h("div", "row spread", dates));
}

/** @param {Schemas["Trends"]} trends */
function costliest({ game, errors }) {
  const kinds = errors.map(({ label, description, count, share }) =>
    h(
      "li",
      "",
      h("div", "row spread", h("strong", "", label), percent(share)),
      h("progress", { value: share, "aria-hidden": true }),
      h("small", "", `${description} ${counted(count, "time")}.`),
    ),
  );
  return card(
    "What costs you most",
    h("ol", "stack error-kinds", kinds),
    h("div", "row", linkButton(`/practice?game=${game}`, "Practise these")),
  );
}
