// The server's description of its formats, from which the pages take every difference between them.

import { hall } from "../shell/session.js";
import { titled } from "../ui/words.js";

/** @typedef {Partial<Record<"needs_winner" | "bracket" | "late_entries" | "requested_byes" | "half_point_byes" | "schedules_ahead", boolean>>} Traits */
/** @typedef {{id: string, name: string, summary: string, settings: {properties?: Record<string, any>}, live_settings: string[], max_entries: number, traits: Traits}} Format */

/** The first is the default. @type {Format[]} */
export let formats = [];

/** @type {{id: string, name: string}[]} */
export let tiebreaks = [];

/** A page awaits this before it uses anything else here. */
export async function loadFormats() {
  if (!formats.length) ({ formats, tiebreaks } = await hall.get("/v1/formats"));
}

/** @param {{format?: string}} chosen a tournament, or the values of its form */
export const formatOf = ({ format }) => formats.find(({ id }) => id === format);

/** @type {(chosen: {format?: string}) => Traits} */
export const traitsOf = (chosen) => formatOf(chosen)?.traits ?? {};

/** @param {{format: string}} chosen */
export const formatName = (chosen) => formatOf(chosen)?.name ?? titled(chosen.format);

/** @param {string} tiebreak */
export const tiebreakName = (tiebreak) =>
  tiebreaks.find(({ id }) => id === tiebreak)?.name ?? titled(tiebreak);
