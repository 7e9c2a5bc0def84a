// What the tournament pages share: the shapes, the words, and staying up to date.

import { account, hall, keepFresh, onAbort } from "../shell/session.js";
import { badge } from "../ui/parts.js";
import { counted, gameName, number, titled } from "../ui/words.js";
import { formatName, loadFormats } from "./formats.js";

/** @typedef {{id: string, name: string, format: string, status: string, round: number} & Record<string, any>} Tournament */
/** @typedef {{id: string, name: string, seed: number, status: string} & Record<string, any>} Entry */
/** @typedef {{winners: string[], forfeits: string[], totals: Record<string, number>}} PairingResult */
/** @typedef {{id: string, round: number, entries: string[], names: string[], matches: string[], result: PairingResult | null} & Record<string, any>} Pairing */
/** @typedef {{organiser: boolean, invited: boolean, entry: Entry | null, pairing: Pairing | null, match: string | null}} Me */

/** @type {Me} */
const STRANGER = { organiser: false, invited: false, entry: null, pairing: null, match: null };

/** @type {(event: {id: string}, rest?: string) => string} */
export const apiPath = ({ id }, rest = "") => `/v1/tournaments/${id}${rest}`;

/** @param {Tournament} event */
export const isOver = ({ status }) => status === "finished" || status === "cancelled";

/** Tournament points, with halves as ½. @param {number} value */
export function points(value) {
  if (value % 1 === 0.5) return `${value > 1 ? number(value - 0.5) : ""}½`;
  return value.toLocaleString("en", { maximumFractionDigits: 2 });
}

/** @param {Tournament} event */
export function statusBadge({ status, paused, round, rounds }) {
  if (status === "open") return badge("Open", "good");
  if (status !== "running") return badge(titled(status));
  return paused
    ? badge("Paused", "bad")
    : badge(`Round ${round}${rounds ? ` of ${rounds}` : ""}`, "gold");
}

/** @param {Tournament} event */
export const outline = ({ game, format, best_of, entry_count, max_entries, online }) =>
  [
    gameName(game),
    formatName({ format }),
    best_of > 1 && `best of ${best_of}`,
    counted(entry_count, "entry", "entries") + (max_entries ? ` of ${number(max_entries)}` : ""),
    !online && "real dice",
  ]
    .filter(Boolean)
    .join(" · ");

/** @param {string} id @returns {Promise<[Tournament, Me]>} */
export async function loadEvent(id) {
  const me = account ? hall.get(apiPath({ id }, "/me")) : STRANGER;
  const [event, part] = await Promise.all([hall.get(apiPath({ id })), me, loadFormats()]);
  return [event, part];
}

/**
 * Draw a tournament now, and again whenever it changes.
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {(event: Tournament, me: Me, refresh: () => Promise<void>) => unknown} draw
 */
export async function live(id, signal, draw) {
  onAbort(signal, hall.watch(`tournament:${id}`));
  const refresh = async () => void (await draw(...(await loadEvent(id)), queued));
  /** @type {Promise<void>} */
  let latest = Promise.resolve();
  // One at a time, so that an older reading never lands on a newer one.
  const queued = () => (latest = latest.then(refresh, refresh));
  keepFresh(signal, ["tournament", "notice"], queued);
  await queued();
}
