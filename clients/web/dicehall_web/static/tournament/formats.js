// The server's description of its formats, from which the pages take every difference between them.

/** @import {Format, Tiebreak} from "../../sdk/types.mjs" */

import { hall } from "../shell/session.js";
import { titled } from "../ui/words.js";

/** The first is the default. @type {Format[]} */
export let formats = [];

/** @type {Tiebreak[]} */
export let tiebreaks = [];

/** A page awaits this before it uses anything else here. */
export async function loadFormats() {
  if (!formats.length) ({ formats, tiebreaks } = await hall.get("/v1/formats"));
}

/** @param {{format?: string}} chosen a tournament, or the values of its form */
export const formatOf = ({ format }) => formats.find(({ id }) => id === format);

/** @type {(chosen: {format?: string}) => Partial<Format["traits"]>} */
export const traitsOf = (chosen) => formatOf(chosen)?.traits ?? {};

/** @param {{format: string}} chosen */
export const formatName = (chosen) => formatOf(chosen)?.name ?? titled(chosen.format);

/** @param {string} tiebreak */
export const tiebreakName = (tiebreak) =>
  tiebreaks.find(({ id }) => id === tiebreak)?.name ?? titled(tiebreak);
