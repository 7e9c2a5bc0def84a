// What things are called. The API's enumerations are open, so every look-up has a fallback.

/** @import {Seat, State} from "../../sdk/types.mjs" */
/** @import {Option} from "./options.js" */

import { findGame } from "../shell/games.js";
import { isUnused, optionsOf } from "./options.js";

/** @type {Record<string, string>} */
export const LEVELS = { casual: "Casual", greedy: "Greedy", expert: "Expert", master: "Master" };

/** @param {string} word such as "round_robin" */
export const titled = (word) => word.charAt(0).toUpperCase() + word.slice(1).replaceAll("_", " ");

/** @param {string} game */
export const gameName = (game) => findGame(game)?.name ?? titled(game);

/** @param {Pick<Seat, "kind" | "name">} seat */
export const seatName = (seat) =>
  seat.name ?? (seat.kind === "open" ? "Open seat" : "Deleted account");

/** Every seat's name, with those that share one, as bots do, numbered. @param {Seat[]} seats */
export function seatNames(seats) {
  const names = seats.map(seatName);
  return names.map((name, at) => {
    const namesakes = [...names.keys()].filter((other) => names[other] === name);
    return namesakes.length > 1 ? `${name} ${namesakes.indexOf(at) + 1}` : name;
  });
}

/** @type {(value: number, digits?: number) => string} */
export const number = (value, digits = 0) =>
  value
    .toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits })
    .replace("-", "−");

/** A small count as a word. @param {number} count */
export const spelled = (count) =>
  ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"][count] ??
  number(count);

/** @type {(fraction: number, digits?: number) => string} */
export const percent = (fraction, digits = 0) => `${number(fraction * 100, digits)}%`;

/** @type {(value: number, show?: (size: number) => string) => string} */
export const signed = (value, show = number) => (value < 0 ? "−" : "+") + show(Math.abs(value));

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) =>
  `${number(count)} ${count === 1 ? one : many}`;

/** What to say while the server cannot advise yet. @param {number} [progress] from 0 to 1 */
export const whileSolving = (progress) =>
  progress === undefined
    ? "Waiting for the server…"
    : `Solving the game under these rules: ${percent(progress)} done.`;

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** @param {string} time */
export const moment = (time) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} time */
export const day = (time) => new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds % 86_400 === 0) return counted(seconds / 86_400, "day");
  if (seconds % 3600 === 0) return counted(seconds / 3600, "hour");
  return seconds % 60 ? counted(seconds, "second") : counted(seconds / 60, "minute");
}

/** @param {number} seconds */
export function countdown(seconds) {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  if (hours) return `${hours}h ${minutes % 60}m`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @type {(option: Option, value: unknown) => string} */
export const optionLabel = (option, value) =>
  option["x-labels"]?.[String(value)] ??
  (typeof value === "number" ? number(value) : titled(String(value)));

/** The options that a game wants in a match's terms, with figures before words. @type {(id: string, chosen: State["options"]) => string[]} */
function optionTerms(id, chosen) {
  const game = findGame(id);
  const isFigure = (/** @type {Option} */ { name }) => Number(typeof chosen[name] === "number");
  return (game ? optionsOf(game) : [])
    .filter((option) => option["x-summary"] && chosen[option.name] && !isUnused(option, chosen))
    .sort((a, b) => isFigure(b) - isFigure(a))
    .map((option) =>
      option["x-summary"].replace("{}", () =>
        optionLabel(option, chosen[option.name]).toLowerCase(),
      ),
    );
}

/** @param {Pick<State, "game" | "options" | "clock"> & {rated?: boolean}} match */
export function terms({ game, options, clock, rated }) {
  const parts = [
    ...optionTerms(game, options),
    clock && `${duration(clock.turn_seconds)} a turn`,
    rated && "rated",
  ];
  return parts.filter(Boolean).join(" · ");
}

/** Who will start a match that waits for its players. @param {Pick<State, "seats" | "first_seat">} match */
export function starter({ seats, first_seat }) {
  if (first_seat == null) return "A lot decides who starts.";
  const seat = seats[first_seat];
  if (seat.kind !== "open") return `${seatName(seat)} starts.`;
  return seats.length > 2 ? `Seat ${first_seat + 1} starts.` : "Whoever sits down starts.";
}
